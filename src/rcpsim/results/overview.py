"""The main results of a config, averaged over its repetitions, for people to read."""

import math
import statistics
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rcpsim.results.data import RunResults, plain
from rcpsim.results.tables import variable_names

NOTE = "Means over repetitions, ± the 95% interval. PS is processor sharing; loss is at the worst link."
_MOST_TERMINAL_ROWS = 40


@dataclass(frozen=True)
class Estimate:
    mean: float
    # Of the 95% confidence interval. With one repetition there is none.
    half_width: float

    @staticmethod
    def of(values: Sequence[float]) -> "Estimate":
        known = [value for value in values if not math.isnan(value)]
        if len(known) <= 1:
            return Estimate(known[0] if known else math.nan, math.nan)
        from scipy.special import stdtrit  # Slow to import, and a single run does not need it.

        error = statistics.stdev(known) / math.sqrt(len(known))
        return Estimate(statistics.fmean(known), float(stdtrit(len(known) - 1, 0.975)) * error)

    def __str__(self) -> str:
        if math.isnan(self.mean):
            return "-"
        # Three digits of the mean, and its interval to the same decimal place.
        decimals = max(0, 2 - math.floor(math.log10(abs(self.mean)))) if self.mean else 0
        if not self.half_width > 0:
            return f"{self.mean:.{0 if self.mean == int(self.mean) else decimals}f}"
        return f"{self.mean:.{decimals}f} ±{max(self.half_width, 10**-decimals):.{decimals}f}"


def overview(runs: Sequence[RunResults]) -> tuple[list[str], list[list[str]]]:
    """The headings, and a row for each group at each point of the study."""
    names = variable_names(runs)
    points: dict[tuple[str, ...], list[RunResults]] = defaultdict(list)
    for run in runs:
        for group in run.modules_with("afct"):
            points[(*(plain(run.variables.get(name, "")) for name in names), group)].append(run)
    several_groups = len({point[-1] for point in points}) > 1

    rows = []
    for (*values, group), repetitions in points.items():
        label = f"{group.rpartition('.')[2]} {plain(repetitions[0].parameters.get((group, 'protocol'), ''))}"
        columns = [
            [run.scalars.get((group, name), math.nan) * scale for run in repetitions]
            for name, scale in (("afct", 1), ("psAfct", 1), ("flowsUnfinished", 1), ("throughput", 1e-6))
        ]
        columns.append([_highest_loss(run) for run in repetitions])
        rows.append([*values, *([label] if several_groups else []), *(str(Estimate.of(column)) for column in columns)])
    measures = ["AFCT (s)", "PS AFCT (s)", "unfinished", "Mbit/s", "loss"]
    return [*names, *(["group"] if several_groups else []), *measures], rows


def _highest_loss(run: RunResults) -> float:
    return max((run.scalars[link, "lossProbability"] for link in run.modules_with("lossProbability")), default=math.nan)


def print_overview(runs: Sequence[RunResults]) -> None:
    headings, rows = overview(runs)
    if not rows:
        return
    table = Table(box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, collapse_padding=True)
    for heading in headings:
        table.add_column(Text(heading))
    for row in rows[:_MOST_TERMINAL_ROWS]:
        table.add_row(*map(Text, row))
    more = len(rows) - _MOST_TERMINAL_ROWS
    print(f"\n{runs[0].config}: {runs[0].description}".rstrip(": "))
    # Wide enough never to cut a number short.
    Console(width=1000).print(table)
    print(NOTE + (f" {more} more rows are in summary.csv." if more > 0 else ""))
