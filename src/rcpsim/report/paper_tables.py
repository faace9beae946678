"""A page's tables, and the same for a paper or a notebook."""

import math
import re
import textwrap
from collections.abc import Sequence
from dataclasses import dataclass

from pylatexenc.latexencode import unicode_to_latex

from rcpsim.results.contest import Comparison, Match, Verdict
from rcpsim.results.data import RunResults, in_base_unit
from rcpsim.results.numbers import rounded
from rcpsim.results.overview import NOTE, RANGE_NOTE, overview
from rcpsim.results.phrases import factors
from rcpsim.results.tiers import TIER_NOTE, by_tier

_NUMBER_CELL = re.compile(r"(-?[0-9][0-9,]*(?:\.[0-9]+)?) ?([A-Za-zµ/]*)(?: (?:±|\[|\(|to ).*)?")
_VERDICTS = {Verdict.LEADS: "yes", Verdict.TIED: "no", Verdict.IN_DOUBT: "no: unfinished flows"}


@dataclass(frozen=True)
class Table:
    name: str
    title: str
    headings: list[str]
    rows: list[list[str]]
    note: str

    def as_markdown(self) -> str:
        def line(cells: Sequence[str]) -> str:
            escaped = (re.sub(r"([\\`*_\[\]<>|~&$])", r"\\\1", " ".join(cell.split())) for cell in cells)
            return f"| {' | '.join(escaped)} |\n"

        rule = "|" + "".join("---:|" if is_numeric else "---|" for is_numeric in self._are_numeric()) + "\n"
        return "".join([line(self.headings), rule, *map(line, self.rows)])

    def as_latex(self) -> str:
        def text(cell: str) -> str:
            plain = str(unicode_to_latex(" ".join(cell.split()), unknown_char_warning=False)).replace(
                "|", r"\textbar{}"
            )
            # After the end of a row, LaTeX would take these for its options.
            return f"{{}}{plain}" if plain.startswith(("[", "*")) else plain

        def heading(cell: str) -> str:
            lines = textwrap.wrap(cell, 14, break_long_words=False, break_on_hyphens=False)
            return r"\shortstack{" + r"\\".join(rf"\strut {text(line)}" for line in lines) + "}"

        return "\n".join(
            [
                r"% Needs \usepackage{booktabs}.",
                f"% {self.note}",
                r"\begin{tabular}{" + "".join("r" if is_numeric else "l" for is_numeric in self._are_numeric()) + "}",
                r"\toprule",
                " & ".join(map(heading, self.headings)) + r" \\",
                r"\midrule",
                *(" & ".join(map(text, row)) + r" \\" for row in self.rows),
                r"\bottomrule",
                "\\end{tabular}\n",
            ]
        )

    def _are_numeric(self) -> list[bool]:
        return [any(sort_key(cell) is not None for cell in column) for column in zip(*self.rows, strict=True)]


def sort_key(cell: str) -> float | None:
    """A cell's mean or value in its base unit, so that 500 kbit/s comes before 2 Mbit/s. None for text."""
    found = _NUMBER_CELL.fullmatch(cell)
    if not found:
        return None
    unit = found[2].replace("bit/s", "bps").replace("µ", "u")
    number = in_base_unit(f"1{unit}")[0] * float(found[1].replace(",", ""))
    return number if math.isfinite(number) else None


def tables_of(runs: Sequence[RunResults], comparison: Comparison) -> list[Table]:
    headings, rows = overview(runs)
    has_range = any(cell.endswith("]") for row in rows for cell in row)
    results = Table("results", "Results", headings, rows, NOTE + f" {RANGE_NOTE}" * has_range)
    tiers = Table("tiers", "Links by tier", *by_tier(runs), TIER_NOTE)
    return [table for table in (_matches(comparison), results, tiers) if table.rows]


def _matches(comparison: Comparison) -> Table:
    conditions, goal = comparison.lineup.conditions, comparison.goal
    unit, scale = {"s": (" (s)", 1), "bps": (" (Mbit/s)", 1e6)}.get(goal.unit, ("", 1))

    def cells(match: Match) -> list[str]:
        found = match.contrast
        ours, theirs = (found.base, found.other) if goal.is_time else (found.other, found.base)
        half_width = f" ±{rounded(found.half_width / scale, 2)}" if found.has_interval else ""
        factor, *ends = factors([found.factor, *(found.factor_interval or ())])
        return [
            *(match.leader.name, match.rival.name, rounded(ours / scale), rounded(theirs / scale)),
            rounded(found.difference / scale) + half_width,
            factor + f" ({' to '.join(ends)})" * bool(ends and found.factor_interval and found.factor_interval[0] > 0),
            _VERDICTS[match.verdict] if found.has_interval else "one repetition",
        ]

    headings = ["Best", "Rival", f"Best's {goal.brief}{unit}", f"Rival's {goal.brief}{unit}", f"Lead{unit}", "Factor"]
    rows = [
        [*(variable.shown(contest.run) for variable in conditions), *cells(match)]
        for contest in comparison.judged
        for match in contest.matches
    ]
    note = (
        f"The {goal.brief} is {goal.name}. The lead and the factor have 95% intervals, from paired differences where "
        "the seeds are the same."
    )
    return Table(
        "comparison", "Comparison", [*(each.label for each in conditions), *headings, "Told apart"], rows, note
    )
