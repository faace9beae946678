"""What a paper says of a number, and where one measured interval stands to it."""

import math
import re
from dataclasses import dataclass

from rcpsim.errors import UserError
from rcpsim.results.estimate import Estimate

HOLDS, PARTLY, FAILS, UNDECIDED = VERDICTS = ("holds", "partly", "fails", "undecided")
_NUMBER = r"-?[0-9]+(?:\.[0-9]+)?"
# Values on the edge of a tolerance, such as 0.2 for 0.15 ± 0.05, must not lose to rounding.
_ROUNDING = 1e-9


@dataclass(frozen=True)
class Expectation:
    text: str
    value: float
    # The claim holds between these.
    low: float
    high: float
    # How far beyond them it holds partly. A limit has no such margin.
    near: float = 0

    @staticmethod
    def read(published: str, tolerance: str = "") -> "Expectation":
        if about := re.fullmatch(rf"about ({_NUMBER})", published):
            return _about(float(about[1]), tolerance)
        if limit := re.fullmatch(rf"at (most|least) ({_NUMBER})", published):
            value = float(limit[2])
            sign, low, high = ("≤", -math.inf, value) if limit[1] == "most" else ("≥", value, math.inf)
            read = Expectation(f"{sign} {value:g}", value, low, high)
        elif (span := re.fullmatch(rf"from ({_NUMBER}) to ({_NUMBER})", published)) and float(span[1]) < float(span[2]):
            low, high = float(span[1]), float(span[2])
            read = Expectation(f"{low:g} to {high:g}", (low + high) / 2, low, high)
        else:
            raise UserError(f"'{published}' is not like 'about 4', 'at most 1.5', 'at least 1' or 'from 10 to 20'")
        if tolerance:
            raise UserError(f"'{published}' is a limit, which takes no tolerance")
        return read

    def excess(self, measured: float) -> float:
        """How far it lies outside of what holds; negative inside. No number at all is furthest."""
        return math.inf if math.isnan(measured) else max(self.low - measured, measured - self.high)

    def is_below(self, measured: float) -> bool:
        """What never happened counts as too late."""
        return measured < self.low

    def standing(self, measured: Estimate) -> str:
        """A verdict by the numbers alone. One repetition has no interval, and so decides nothing."""
        excess = self.excess(measured.mean) - _ROUNDING
        if math.isinf(excess):
            return FAILS
        if excess + measured.half_width <= 0:
            return HOLDS
        if excess - measured.half_width > 0:
            return PARTLY if excess <= self.near else FAILS
        return UNDECIDED

    def __str__(self) -> str:
        return self.text


def _about(value: float, tolerance: str) -> Expectation:
    if not (allowed := re.fullmatch(r"([0-9]+(?:\.[0-9]+)?)(%?)", tolerance)):
        raise UserError(f"the tolerance '{tolerance}' is not like '25%' or '0.1'")
    margin = float(allowed[1]) * (abs(value) / 100 if allowed[2] else 1)
    return Expectation(f"{value:g} ± {tolerance}", value, value - margin, value + margin, margin)
