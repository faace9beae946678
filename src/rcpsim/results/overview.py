"""The table of a study's main results, averaged over its repetitions."""

import math
from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass

from rcpsim.results.data import RunResults
from rcpsim.results.estimate import Estimate
from rcpsim.results.groups import MOST_GROUPS, Flows, by_protocol
from rcpsim.results.numbers import counted
from rcpsim.results.variables import variables_of
from rcpsim.results.words import label_of, module_in_words

NOTE = (
    "Means over repetitions, ± the 95% interval. Queue (in packets), queueing delay and loss (as a share) are summed "
    "along a group's own path."
)
RANGE_NOTE = "[a, b] is the range of the repetitions, where the interval would go below 0 or, for a share, above 1."


@dataclass(frozen=True)
class Column:
    # For a terminal, and for a page.
    brief: str
    heading: str
    measure: Callable[[Flows], float]
    most: float = math.inf


@dataclass(frozen=True)
class Point:
    """One group at one point of a study; or where there are many, the groups of one protocol."""

    # What tells it from the study's others, by heading: the folder, the iteration variables, the group.
    labels: list[tuple[str, str]]
    repetitions: list[Flows]

    def total(self, scalar: str) -> float:
        return Estimate.of([flows.total(scalar) for flows in self.repetitions]).mean

    def __str__(self) -> str:
        return "; ".join(f"{heading}: {value}" for heading, value in self.labels)


def points_of(runs: Sequence[RunResults], *, in_words: bool = True) -> list[Point]:
    """Without `in_words`, labels are the names and the values of the ini file."""
    variables = variables_of(runs)
    is_pooled = any(len(run.groups) > MOST_GROUPS for run in runs)
    alike: dict[tuple[str, ...], list[Flows]] = defaultdict(list)
    for run in runs:
        start = (run.folder, *(variable.value(run) for variable in variables))
        parts = by_protocol(run, run.groups) if is_pooled else {group: [group] for group in run.groups}
        for name, groups in parts.items():
            alike[(*start, name)].append(Flows(run, groups))
    has_several = is_pooled or len({key[-1] for key in alike}) > 1

    points = []
    for first, *others in alike.values():
        run = first.run
        labels = [("Folder" if in_words else "folder", run.folder)] * bool(run.folder)
        labels += [(v.label, v.shown(run)) if in_words else (v.name, v.value(run)) for v in variables]
        labels += [("Flows" if in_words else "group", _name_of(first, is_pooled, in_words))] * has_several
        points.append(Point(labels, [first, *others]))
    return points


def _name_of(flows: Flows, is_pooled: bool, in_words: bool) -> str:
    group, protocol = flows.groups[0], flows.run.protocol_of(flows.groups[0])
    if in_words:
        which = counted(len(flows.groups), "group") if is_pooled else module_in_words(group)
        return f"{label_of('protocol', protocol)}, {which}"
    return f"{counted(len(flows.groups), 'group') if is_pooled else group.rpartition('.')[2]} {protocol}"


def overview(runs: Sequence[RunResults], *, in_words: bool = True) -> tuple[list[str], list[list[str]]]:
    """The headings, and a row for each point."""
    points = points_of(runs, in_words=in_words)
    columns = _columns(points)
    rows = []
    for point in points:
        means = (Estimate.of([*map(column.measure, point.repetitions)], 0, column.most) for column in columns)
        rows.append([*(value for _, value in point.labels), *map(str, means)])
    headings = [column.heading if in_words else column.brief for column in columns]
    return [*(heading for point in points[:1] for heading, _ in point.labels), *headings], rows


def _columns(points: Sequence[Point]) -> list[Column]:
    """Those that have something to say of these points."""
    every = [flows for point in points for flows in point.repetitions]
    have_ends = any(flows.started for flows in every)
    last_long = not have_ends or any(flows.run.number_of(g, "numFlows") > 0 for flows in every for g in flows.groups)
    has_delays = any(flows.delay >= 0 for flows in every)
    wanted = {
        Column("burst (s)", "Burst completion time (s)", lambda flows: flows.burst_time): any(
            flows.burst_time > 0 for flows in every
        ),
        Column("AFCT (s)", "Average completion time (s)", lambda flows: flows.mean("afct")): have_ends,
        Column("PS AFCT (s)", "Under processor sharing (s)", lambda flows: flows.mean("psAfct")): any(
            flows.mean("psAfct") > 0 for flows in every
        ),
        Column("unfinished", "Unfinished flows", lambda flows: flows.total("flowsUnfinished")): have_ends,
        Column("Mbit/s per flow", "Throughput per flow (Mbit/s)", lambda flows: flows.rate_per_flow / 1e6): last_long,
        Column("utilization", "Utilization of the busiest link", lambda flows: flows.utilization, 1): not have_ends,
        Column("queue", "Mean queue (packets)", lambda flows: flows.queue): True,
        Column("delay (ms)", "Mean queueing delay (ms)", lambda flows: 1000 * flows.delay): has_delays,
        Column("P99 (ms)", "Its 99th percentile (ms)", lambda flows: 1000 * flows.tail_delay): has_delays,
        Column("loss", "Loss probability", lambda flows: flows.loss, 1): True,
        Column("fallbacks", "Flows that fell back", lambda flows: flows.total("fallbacks")): any(
            flows.total("fallbacks") > 0 for flows in every
        ),
    }
    return [column for column, is_wanted in wanted.items() if is_wanted]
