"""How much larger one mean is than another, with 95% intervals."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rcpsim.results.estimate import student

Interval = tuple[float, float]


@dataclass(frozen=True)
class Contrast:
    base: float
    other: float
    # Whether each value of one has a value of the other from the same seed set.
    is_paired: bool
    # Of the side that has fewer.
    repetitions: int
    # Of the difference. With one repetition there is none.
    half_width: float = math.nan
    # None also if the base's own interval takes in 0, which leaves the factor without a bound.
    factor_interval: Interval | None = None

    @property
    def difference(self) -> float:
        return self.other - self.base

    @property
    def factor(self) -> float:
        return self.other / self.base if self.base else math.inf

    @property
    def has_interval(self) -> bool:
        return not math.isnan(self.half_width)

    @property
    def tells_apart(self) -> bool:
        """Whether the interval leaves out 0; or if there is none, whether they differ at all."""
        # Result files hold 14 digits.
        return abs(self.difference) > max(self.half_width if self.has_interval else 0, 1e-12 * abs(self.base))


def contrast(base: Mapping[str, float], other: Mapping[str, float]) -> Contrast:
    """Values go by their seed sets. Those that both have are paired, if they are two or more, or all that one has."""
    shared = [seed for seed in base if seed in other]
    is_paired = len(shared) >= min(2, len(base), len(other))
    first, second = ([side[seed] for seed in (shared if is_paired else side)] for side in (base, other))
    means, count = (statistics.fmean(first), statistics.fmean(second)), min(len(first), len(second))
    if count < 2:
        return Contrast(*means, is_paired, count)
    # Of the two means.
    variances = statistics.variance(first) / len(first), statistics.variance(second) / len(second)
    if is_paired:
        spread = statistics.variance([b - a for a, b in zip(first, second, strict=True)]) / count
        reach = student(count - 1)
    else:
        spread, reach = sum(variances), student(_welch(variances, (len(first), len(second))))
    covariance = (sum(variances) - spread) / 2
    return Contrast(*means, is_paired, count, reach * math.sqrt(spread), _fieller(means, variances, covariance, reach))


def _welch(variances: Sequence[float], counts: Sequence[int]) -> float:
    """The degrees of freedom of a difference of independent means."""
    parts = sum(variance**2 / (count - 1) for variance, count in zip(variances, counts, strict=True))
    return sum(variances) ** 2 / parts if parts else 1


def _fieller(means: Interval, variances: Interval, covariance: float, reach: float) -> Interval | None:
    """The factors f for which the interval of (other - f base) takes in 0. So it agrees with the difference's."""
    square = means[0] ** 2 - reach**2 * variances[0]
    middle = means[0] * means[1] - reach**2 * covariance
    constant = means[1] ** 2 - reach**2 * variances[1]
    if square <= 0:
        return None
    root = math.sqrt(max(middle**2 - square * constant, 0))
    return (middle - root) / square, (middle + root) / square
