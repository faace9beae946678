"""A demonstration's captions and pace, which Qtenv takes from the same two parameters."""

import math
from dataclasses import dataclass

from rcpsim.errors import UserError
from rcpsim.omnet.expression import Scope, evaluate
from rcpsim.omnet.functions import MATH_FUNCTIONS
from rcpsim.omnet.patterns import matches
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import as_quantity, as_text
from rcpsim.results.data import RunResults, in_base_unit

_SAMPLES = 1200


@dataclass(frozen=True)
class Step:
    # In simulated seconds. It lasts until the next begins.
    start: float
    caption: str
    # Simulated seconds in each real one.
    speed: float


class _AtTime(Scope):
    def __init__(self, seconds: float) -> None:
        self.functions = {**MATH_FUNCTIONS, "simTime": lambda: Quantity(seconds, "s")}


def lesson_of(run: RunResults) -> list[Step]:
    """Empty unless the run has a caption that follows from the time alone."""
    end = in_base_unit(run.settings.get("sim-time-limit", ""))[0]
    caption = _parameter(run, "caption", '""')
    steps = lesson_steps(caption, _parameter(run, "speed", "1"), end) if caption != '""' and math.isfinite(end) else []
    return steps if any(step.caption for step in steps) else []


def lesson_steps(caption: str, speed: str, end: float) -> list[Step]:
    """Of two expressions. Empty unless they follow from the time alone."""
    steps: list[Step] = []
    try:
        for index in range(_SAMPLES):
            # The middle of a sample is on no boundary, where < and <= would differ.
            scope = _AtTime(end * (index + 0.5) / _SAMPLES)
            text, pace = as_text(evaluate(caption, scope)), as_quantity(evaluate(speed, scope)).number
            step = Step(end * index / _SAMPLES, text, pace if pace > 0 else 1)
            if not steps or (steps[-1].caption, steps[-1].speed) != (step.caption, step.speed):
                steps.append(step)
    except UserError:
        return []
    return steps


def _parameter(run: RunResults, name: str, default: str) -> str:
    path = f"{run.attributes.get('network', '').rpartition('.')[2]}.display.{name}"
    return next((text for key, text in run.settings.items() if matches(key, path)), default)
