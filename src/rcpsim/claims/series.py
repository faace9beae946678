"""What a measure can ask of a vector, or of a result that is binned by flow size."""

import math
from collections.abc import Callable
from dataclasses import dataclass


@dataclass(slots=True)
class Point:
    # A time, or a flow size.
    at: float
    value: float
    weight: float = 1


Series = list[Point]


def _between(series: Series, start: float, end: float) -> Series:
    """A sample tells of the interval that it ends."""
    return [point for point in series if start < point.at <= end and point.weight > 0]


def mean(series: Series, start: float, end: float) -> float:
    points = _between(series, start, end)
    return sum(p.value * p.weight for p in points) / sum(p.weight for p in points) if points else math.nan


def peak(series: Series, start: float, end: float) -> float:
    return max((point.value for point in _between(series, start, end)), default=math.nan)


def least(series: Series, start: float, end: float) -> float:
    return min((point.value for point in _between(series, start, end)), default=math.nan)


def reaches(series: Series, level: float, start: float) -> float:
    """The time from the start until it is first at the level."""
    return next((point.at - start for point in _between(series, start, math.inf) if point.value >= level), math.nan)


def settles(series: Series, goal: float, share: float, start: float, end: float) -> float:
    """The time from the start after which it stays within that share of the goal."""
    settled = math.nan
    for point in reversed(_between(series, start, end)):
        if not abs(point.value - goal) <= share * goal:
            break
        settled = point.at - start
    return settled


FUNCTIONS: dict[str, Callable[..., float]] = {f.__name__: f for f in (mean, peak, least, reaches, settles)}
