"""The main results of a config, averaged over its repetitions, for people to read."""

import math
import statistics
import sys
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.table import Table
from rich.text import Text

from rcpsim.results.data import RunResults, plain
from rcpsim.results.idle import warn_of_idle_groups
from rcpsim.results.tables import variable_names

NOTE = "Means over repetitions, ± the 95% interval. PS is processor sharing. Of links, the highest."
_RANGE_NOTE = "[a, b] is the range of the repetitions, where the interval would go below 0 or, for a share, above 1."
_MOST_TERMINAL_ROWS = 40
_SHARES = ("utilization", "loss")

# Takes a run and the path of a group.
Measure = Callable[[RunResults, str], float]


@dataclass(frozen=True)
class Estimate:
    mean: float
    # Of the 95% confidence interval. With one repetition there is none.
    half_width: float
    # The lowest and the highest value, if the interval takes in some that cannot be.
    spread: tuple[float, float] | None = None

    @staticmethod
    def of(values: Sequence[float], least: float = -math.inf, most: float = math.inf) -> "Estimate":
        """`least` and `most` are what the quantity can be."""
        known = [value for value in values if not math.isnan(value)]
        if len(known) <= 1:
            return Estimate(known[0] if known else math.nan, math.nan)
        from scipy.special import stdtrit  # Slow to import, and a single run does not need it.

        error = statistics.stdev(known) / math.sqrt(len(known))
        mean, half_width = statistics.fmean(known), float(stdtrit(len(known) - 1, 0.975)) * error
        is_sound = half_width == 0 or least <= mean - half_width <= mean + half_width <= most
        return Estimate(mean, half_width, None if is_sound else (min(known), max(known)))

    def __str__(self) -> str:
        if math.isnan(self.mean):
            return "-"
        # Three digits of the mean, and its interval to the same decimal place.
        decimals = max(0, 2 - math.floor(math.log10(abs(self.mean)))) if self.mean else 0
        if not self.half_width > 0:
            return f"{self.mean:.{0 if self.mean == int(self.mean) else decimals}f}"
        if self.spread:
            return f"{self.mean:.{decimals}f} [{self.spread[0]:.{decimals}f}, {self.spread[1]:.{decimals}f}]"
        return f"{self.mean:.{decimals}f} ±{max(self.half_width, 10**-decimals):.{decimals}f}"


@dataclass(frozen=True)
class Point:
    """One group at one point of a study."""

    # What tells it from the study's others, by heading: the folder, the iteration variables, the group.
    labels: list[tuple[str, str]]
    group: str
    repetitions: list[RunResults]

    def estimate(self, scalar: str) -> Estimate:
        return Estimate.of([_of_group(scalar)(run, self.group) for run in self.repetitions])

    def __str__(self) -> str:
        return ", ".join(f"{heading} = {value}" for heading, value in self.labels)


def points_of(runs: Sequence[RunResults]) -> list[Point]:
    names = variable_names(runs)
    alike: dict[tuple[str, ...], list[RunResults]] = defaultdict(list)
    for run in runs:
        for group in run.modules_with("afct"):
            alike[(run.folder, *(plain(run.variables.get(name, "")) for name in names), group)].append(run)
    several_groups = len({key[-1] for key in alike}) > 1

    points = []
    for (folder, *values, group), repetitions in alike.items():
        labels = [*([("folder", folder)] if folder else []), *zip(names, values, strict=True)]
        if several_groups:
            protocol = plain(repetitions[0].parameters.get((group, "protocol"), ""))
            labels.append(("group", f"{group.rpartition('.')[2]} {protocol}"))
        points.append(Point(labels, group, repetitions))
    return points


def overview(runs: Sequence[RunResults]) -> tuple[list[str], list[list[str]]]:
    """The headings, and a row for each group at each point of the study."""
    points, columns = points_of(runs), _columns(runs)
    rows = []
    for point in points:
        means = (
            Estimate.of([measure(run, point.group) for run in point.repetitions], 0, 1 if name in _SHARES else math.inf)
            for name, measure in columns.items()
        )
        rows.append([*(value for _, value in point.labels), *map(str, means)])
    return [*(heading for point in points[:1] for heading, _ in point.labels), *columns], rows


def _columns(runs: Sequence[RunResults]) -> dict[str, Measure]:
    """Those that have something to say of these runs."""

    def has(name: str) -> bool:
        return any(value > 0 for run in runs for (_, other), value in run.scalars.items() if other == name)

    columns: dict[str, Measure] = {}
    if has("psAfct"):
        columns["AFCT (s)"] = _of_group("afct")
        columns["PS AFCT (s)"] = _of_group("psAfct")
        columns["unfinished"] = _of_group("flowsUnfinished")
    else:
        columns["Mbit/s per flow"] = _megabits_per_flow
        columns["utilization"] = _highest("utilization")
        columns["queue"] = _highest("meanQueue")
    columns["loss"] = _highest("lossProbability")
    if has("fallbacks"):
        columns["fallbacks"] = _of_group("fallbacks")
    return columns


def _of_group(name: str) -> Measure:
    return lambda run, group: run.scalars.get((group, name), math.nan)


def _megabits_per_flow(run: RunResults, group: str) -> float:
    return _of_group("throughput")(run, group) / 1e6 / (_of_group("meanActiveFlows")(run, group) or math.nan)


def _highest(name: str) -> Measure:
    return lambda run, _group: max((run.scalars[link, name] for link in run.modules_with(name)), default=math.nan)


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
    print(NOTE + (f" {more} more rows are in summary.csv." if more > 0 else ""), flush=True)
    if any(cell.endswith("]") for row in rows[:_MOST_TERMINAL_ROWS] for cell in row):
        print(_RANGE_NOTE, flush=True)
    for warning in warn_of_idle_groups(runs):
        print(f"rcpsim: warning: {warning}", file=sys.stderr)
