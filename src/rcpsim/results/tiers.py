"""The table of a Testbed's links, taken together by the tiers that they join."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from statistics import fmean

from rcpsim.results.data import RunResults
from rcpsim.results.estimate import Estimate
from rcpsim.results.variables import variables_of

TIER_NOTE = (
    "A switch's tier is the fewest links from it to a host. Each direction counts as a link, also one that carries "
    "only acknowledgements. Means over repetitions, ± the 95% interval."
)
# The result, how the links' values are put together, and the most that it can be.
_COLUMNS: dict[str, tuple[str, Callable[[list[float]], float], float]] = {
    "Mean utilization": ("utilization", fmean, 1),
    "Of the busiest link": ("utilization", max, 1),
    "Mean queue (packets)": ("meanQueue", fmean, float("inf")),
    "Longest queue (packets)": ("maxQueue", max, float("inf")),
    "Highest loss probability": ("lossProbability", max, 1),
}


def by_tier(runs: Sequence[RunResults]) -> tuple[list[str], list[list[str]]]:
    """The headings, and a row for each pair of tiers at each point of the study."""
    variables = variables_of(runs)
    has_folders = any(run.folder for run in runs)
    points: dict[tuple[str, ...], list[tuple[RunResults, list[str]]]] = defaultdict(list)
    for run in runs:
        labels = [*[run.folder] * has_folders, *(variable.shown(run) for variable in variables)]
        for name, interfaces in _interfaces_by_tiers(run).items():
            points[(*labels, name)].append((run, interfaces))
    rows = [
        [*point, f"{len(repetitions[0][1]):,}", *(str(_estimate(repetitions, *column)) for column in _COLUMNS.values())]
        for point, repetitions in points.items()
    ]
    return [
        *["Folder"] * has_folders,
        *(variable.label for variable in variables),
        "From and to",
        "Links",
        *_COLUMNS,
    ], rows


def _interfaces_by_tiers(run: RunResults) -> dict[str, list[str]]:
    """In the order that a packet meets them: upwards, across, and down again."""
    tiers = {node.path: node.tier for node in run.nodes if node.tier >= 0}
    found: dict[tuple[int, int], list[str]] = defaultdict(list)
    for link in run.links.values():
        if link.from_node in tiers and link.to_node in tiers:
            found[tiers[link.from_node], tiers[link.to_node]].append(link.interface)
    order = sorted(found, key=lambda ends: (ends[0] - ends[1], ends[0] if ends[0] <= ends[1] else -ends[0]))
    return {f"{_name(start).capitalize()} to {_name(end)}": found[start, end] for start, end in order}


def _name(tier: int) -> str:
    return f"tier {tier}" if tier else "hosts"


def _estimate(
    repetitions: list[tuple[RunResults, list[str]]], scalar: str, combined: Callable[[list[float]], float], most: float
) -> Estimate:
    known = (
        [run.scalars[key] for port in ports if (key := (port, scalar)) in run.scalars] for run, ports in repetitions
    )
    return Estimate.of([combined(values) for values in known if values], 0, most)
