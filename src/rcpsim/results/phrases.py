"""The parts that a finding's sentences are made of."""

import math
from collections.abc import Iterable, Sequence

from rcpsim.results.contest import Side
from rcpsim.results.contrast import Contrast
from rcpsim.results.goals import RATE, Goal, fairness_in
from rcpsim.results.numbers import listed, percent, rounded


def factors(values: Iterable[float]) -> list[str]:
    """With as many digits as keep each from reading as 1."""
    every = list(values)
    enough = (d for d in range(3, 6) if all(value == 1 or float(f"{value:.{d}g}") != 1 for value in every))
    digits = next(enough, 6)
    return [rounded(value, digits) for value in every]


def margin(contrast: Contrast, goal: Goal) -> str:
    """Such as "2.40 times as long (95% interval 2.10 to 2.70)"."""
    as_much = f"times {goal.as_much}"
    if contrast.factor_interval and contrast.factor_interval[0] > 0:
        factor, low, high = factors([contrast.factor, *contrast.factor_interval])
        return f"{factor} {as_much} ({f'95% interval {low} to {high}' if low != high else 'in every repetition'})"
    more = f"{goal.amount(abs(contrast.difference))} {'more' if contrast.difference > 0 else 'less'}"
    text = f"{factors([contrast.factor])[0]} {as_much}" if math.isfinite(contrast.factor) else more
    return f"{text} (the difference has a {interval_of_difference(contrast, goal)})" if contrast.has_interval else text


def interval_of_difference(contrast: Contrast, goal: Goal) -> str:
    ends = [contrast.difference + sign * contrast.half_width for sign in (-1, 1)]
    low, high = (goal.amount(end, ends) for end in ends)
    return f"95% interval of {low} to {high}"


def price(side: Side) -> str:
    """Such as "queues dropped 1.2% of the packets and held 30.0 on average". Empty if that was not recorded."""
    loss, queue = side.mean(lambda flows: flows.loss), side.mean(lambda flows: flows.queue)
    if math.isnan(loss) or math.isnan(queue):
        return ""
    dropped = f"{percent(loss)} of the packets" if loss else "no packets"
    parts = [f"queues dropped {dropped} and held {rounded(queue) if queue >= 0.01 else 'under 0.01'} on average"]
    if not side.goal.is_time:
        parts.append(f"the busiest link was {percent(side.mean(lambda flows: flows.utilization))} full")
        other = RATE if side.goal.index else fairness_in(side.example.run)
        parts += [f"{other.name} was {other.amount(value)}" for value in [side.mean(other.of)] if value > 0]
    return ", ".join(parts[:-1]) + ", and " * bool(parts[1:]) + parts[-1]


def scores(sides: Sequence[Side]) -> str:
    every = [side.score for side in sides]
    return listed(f"{side.goal.amount(side.score, every)} with {side.name}" for side in sides)


def unfinished(sides: Iterable[Side]) -> str:
    return listed(f"{percent(side.unfinished)} with {side.name}" for side in sides)
