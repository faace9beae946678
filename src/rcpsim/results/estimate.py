"""A mean over repetitions, with its interval."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import dataclass


def student(degrees_of_freedom: float) -> float:
    """How many standard errors a 95% interval reaches to each side."""
    from scipy.special import stdtrit  # Slow to import, and a single run does not need it.

    return float(stdtrit(degrees_of_freedom, 0.975))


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
        error = statistics.stdev(known) / math.sqrt(len(known))
        mean, half_width = statistics.fmean(known), student(len(known) - 1) * error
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
