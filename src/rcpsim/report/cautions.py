"""Finds where a study's figures would mislead."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from rcpsim.results.data import RunResults
from rcpsim.results.goals import GOAL_WORDS, chosen_goal
from rcpsim.results.groups import MOST_UNFINISHED
from rcpsim.results.idle import warn_of_idle_groups
from rcpsim.results.overview import Point, points_of
from rcpsim.results.packets import warn_of_packet_traces
from rcpsim.results.variables import given_labels

_MOST_LOAD_ERROR = 0.1
_FEWEST_REPETITIONS = 3
_FEWEST_WITH_RANDOM_ARRIVALS = 5
_FEWEST_FOR_P99 = 100


@dataclass(frozen=True)
class Caution:
    title: str
    text: str


def cautions(runs: Sequence[RunResults], *, is_lesson: bool = False) -> list[Caution]:
    """A lesson shows what happens in one run, and estimates nothing."""
    points = points_of(runs)
    checks = (_unfinished,) if is_lesson else (_unfinished, _few_repetitions, _missed_load)
    found = [_not_overlaid(runs), _idle_labels(runs), _unknown_goal(runs)]
    found += [Caution("No flows", f"{warning[0].upper()}{warning[1:]}.") for warning in warn_of_idle_groups(runs)]
    found += [Caution("Packet trace", f"{warning[0].upper()}{warning[1:]}.") for warning in warn_of_packet_traces(runs)]
    found += [check(points) for check in checks if points]
    return [caution for caution in (*found, None if is_lesson else _few_flows(runs), _few_vectors(runs)) if caution]


def _idle_labels(runs: Sequence[RunResults]) -> Caution | None:
    """A config inherits the option, and need not have all the variables that it names."""
    option = runs[0].settings.get("report-labels", '""')
    if option == '""' or not runs[0].variables or given_labels(runs[0]).keys() & runs[0].variables.keys():
        return None
    return Caution(
        "Labels",
        f"report-labels names none of the iteration variables, which are {', '.join(runs[0].variables)}. "
        'Write it as "name: Label; other: Other label".',
    )


def _unknown_goal(runs: Sequence[RunResults]) -> Caution | None:
    if (word := chosen_goal(runs[0])) in ("", *GOAL_WORDS):
        return None
    return Caution("Goal", f"report-goal is '{word}', which is none of {', '.join(GOAL_WORDS)}, and so is ignored.")


def _few_vectors(runs: Sequence[RunResults]) -> Caution | None:
    left_out = sum(run.lacks_vectors for run in runs)
    if not left_out:
        return None
    return Caution(
        "Too many vectors",
        f"Those of {left_out:,} points of the study are not read, so figures that need them rest on the other points.",
    )


def _not_overlaid(runs: Sequence[RunResults]) -> Caution | None:
    if not runs[0].folder or any(run.folder != runs[0].folder for run in runs):
        return None
    return Caution(
        "Not overlaid",
        f"This study is from {runs[0].folder} alone: no other folder has one of its name and iteration variables.",
    )


def _unfinished(points: Sequence[Point]) -> Caution | None:
    def share(point: Point) -> float:
        unfinished = point.total("flowsUnfinished")
        return unfinished / (unfinished + point.total("flowsCompleted")) if unfinished > 0 else 0

    flawed = [point for point in points if share(point) > MOST_UNFINISHED]
    if not flawed:
        return None
    worst = max(flawed, key=share)
    return Caution(
        "Unfinished flows",
        f"{share(worst):.1%} of the flows did not finish{_where(worst, flawed, points)}. Completion times leave them "
        "out, and they are the slow ones. A longer sim-time-limit helps, unless the link is overloaded.",
    )


def _few_repetitions(points: Sequence[Point]) -> Caution | None:
    is_random = any(_asked_load(point) > 0 for point in points)
    enough = _FEWEST_WITH_RANDOM_ARRIVALS if is_random else _FEWEST_REPETITIONS
    # Runs with one seed set are the same run again.
    fewest = min(len({flows.run.seed_set for flows in point.repetitions}) for point in points)
    if fewest >= enough:
        return None
    finding = "one seed set, which says nothing of chance" if fewest == 1 else f"only {fewest} seed sets"
    return Caution("Too few repetitions", f"Results rest on {finding}. Use repeat = {enough} or more.")


def _missed_load(points: Sequence[Point]) -> Caution | None:
    def error(point: Point) -> float:
        asked = _asked_load(point)
        return abs(point.total("offeredLoad") / asked - 1) if asked > 0 else math.nan

    flawed = [point for point in points if error(point) > _MOST_LOAD_ERROR]
    if not flawed:
        return None
    worst = max(flawed, key=error)
    flows = worst.repetitions[0]
    has_web = any(flows.run.number_of(group, "webLoad") > 0 for group in flows.groups)
    return Caution(
        "Offered load",
        f"A load of {worst.total('offeredLoad'):.3g} arrived where {_asked_load(worst):.3g} was asked for"
        f"{_where(worst, flawed, points)}. Heavy-tailed sizes settle slowly: run longer, or set maxSize."
        + " Web sessions also need a warm-up of several of their lives."
        * has_web,
    )


def _few_flows(runs: Sequence[RunResults]) -> Caution | None:
    """A figure says what it leaves out, but one that is left out whole cannot."""

    def has_curve(run: RunResults, flows: int) -> bool:
        bins = Counter(
            group for (group, name), count in run.scalars.items() if name.startswith("binCompleted[") and count >= flows
        )
        return max(bins.values(), default=0) > 1

    if not any(has_curve(run, 1) for run in runs) or any(has_curve(run, _FEWEST_FOR_P99) for run in runs):
        return None
    return Caution(
        "Too few flows",
        f"A 99th percentile takes {_FEWEST_FOR_P99} completed flows in one run, so it is not drawn against flow size, "
        "nor for a run that has fewer in all. A longer sim-time-limit helps.",
    )


def _asked_load(point: Point) -> float:
    flows = point.repetitions[0]
    loads = (flows.run.number_of(group, name) for group in flows.groups for name in ("load", "webLoad"))
    return sum(load for load in loads if load > 0)


def _where(worst: Point, flawed: Sequence[Point], points: Sequence[Point]) -> str:
    others = f". That is the worst case, and {len(flawed)} of the table's {len(points)} rows are affected"
    return f" ({worst}){others if len(flawed) > 1 else ''}" if worst.labels else ""
