"""Finds the groups whose results are empty because they made no flow that counts."""

from collections import defaultdict
from collections.abc import Sequence

from rcpsim.results.data import RunResults, in_base_unit, plain

_MOST_WARNINGS = 5
_NO_TRAFFIC = "it has none of numFlows, load, webLoad, concurrentFlows and traceFile"


def warn_of_idle_groups(runs: Sequence[RunResults]) -> list[str]:
    """One warning for each group and cause."""
    groups_of = [{group: _why_idle(run, group) for group in run.modules_with("flowsCompleted")} for run in runs]
    ever_busy = {group for causes in groups_of for group, cause in causes.items() if not cause}
    idle: dict[tuple[str, str], list[RunResults]] = defaultdict(list)
    for run, causes in zip(runs, groups_of, strict=True):
        for group, cause in causes.items():
            # A sweep may well turn one group off, to see the others without it.
            is_turned_off = cause == _NO_TRAFFIC and group in ever_busy and not all(causes.values())
            if cause and not is_turned_off:
                idle[group, cause].append(run)
    warnings = [
        f"{group} made no flow that counts{_where(some, runs)}: {cause}" for (group, cause), some in idle.items()
    ]
    more = len(warnings) - _MOST_WARNINGS
    return warnings[:_MOST_WARNINGS] + [f"there are {more} more such groups or causes"] * (more > 0)


def _why_idle(run: RunResults, group: str) -> str:
    """Empty if it is not, or if the run did not record enough to tell."""

    def number(name: str) -> float:
        return in_base_unit(run.parameters.get((group, name), ""))[0]

    trace = plain(run.parameters.get((group, "traceFile"), ""))
    has_finite_flows = bool(trace) or any(number(name) > 0 for name in ("load", "webLoad", "concurrentFlows"))
    has_bursts = run.is_incast(group) and (number("burstInterval") > 0 or number("numFlows") == 0)
    has_finite_flows |= has_bursts
    # Long-lived flows are in neither count, but they are active.
    names = ["flowsCompleted", "flowsUnfinished", *([] if has_finite_flows else ["meanActiveFlows"])]
    if any(run.scalars.get((group, name)) != 0 for name in names):
        return ""
    if trace:
        return f"no flow of {trace} starts after warmup-period and before sim-time-limit"
    if not has_finite_flows and number("numFlows") == 0:
        return _NO_TRAFFIC
    if number("startTime") >= in_base_unit(run.settings.get("sim-time-limit", ""))[0]:
        return "its startTime is not before sim-time-limit"
    if 0 <= number("stopTime") <= in_base_unit(run.settings.get("warmup-period", "0s"))[0]:
        return "its stopTime is not after warmup-period"
    if number("load") > 0 or number("webLoad") > 0:
        return "at this load none arrived after warmup-period; raise the load or sim-time-limit"
    if has_bursts:
        return "no burst began after warmup-period and before sim-time-limit; a single one begins at startTime"
    return "none started after warmup-period and before sim-time-limit"


def _where(some: Sequence[RunResults], runs: Sequence[RunResults]) -> str:
    if len(some) == len(runs):
        return ""
    first = some[0]
    labels = [*filter(None, [first.folder]), *(f"{name} = {plain(value)}" for name, value in first.variables.items())]
    example = f"run {first.number}" + (f" ({', '.join(labels)})" if labels else "")
    return f" in {example}" if len(some) == 1 else f" in {len(some)} of {len(runs)} runs, such as {example}"
