"""Measures a quantity on a study's results."""

import math
import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from rcpsim.claims.expectation import FAILS, HOLDS, PARTLY, UNDECIDED, Expectation
from rcpsim.claims.ledger import Measure
from rcpsim.claims.scope import Repetition, variables_in
from rcpsim.errors import UserError
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.iteration import holds
from rcpsim.omnet.values import NotFiniteError, as_quantity
from rcpsim.results.data import RunResults, in_base_unit
from rcpsim.results.estimate import Estimate
from rcpsim.results.variables import point_in_words, variables_of

_BEST_FIRST = (HOLDS, UNDECIDED, PARTLY, FAILS)


@dataclass(frozen=True)
class Reading:
    estimate: Estimate
    # The verdict that the numbers alone would give.
    standing: str
    # Which point of a sweep it is from, if one was picked.
    at: str = ""
    # Of a sweep that is judged at every point, how many hold, and how many there are.
    held: int = 0
    points: int = 1

    @staticmethod
    def of(estimate: Estimate, expected: Expectation, at: str = "") -> "Reading":
        return Reading(estimate, expected.standing(estimate), at)

    def __str__(self) -> str:
        return ("none" if math.isnan(self.estimate.mean) else str(self.estimate)) + f" ({self.at})" * bool(self.at)


def read(measure: Measure, expected: Expectation, runs: list[RunResults], cases: Mapping[str, str]) -> Reading:
    swept = measure.each.split()
    names = list(dict.fromkeys([*swept, *variables_in(measure.where)]))
    chosen = [run for run in runs if not measure.where or holds(measure.where, run.variables)]
    points = [
        dict(zip(names, v, strict=True)) for v in dict.fromkeys(tuple(r.variables[n] for n in names) for r in chosen)
    ]
    if not points:
        raise UserError(f"no run of {measure.study} has {measure.where}")
    repetitions = [[run for run in runs if run.repetition == n] for n in sorted({run.repetition for run in runs})]
    # A row for each point, and a column for each repetition.
    rows = [[_value(measure.measure, Repetition(some, point, cases)) for some in repetitions] for point in points]
    estimate_of = partial(estimate, is_difference="-" in measure.measure)
    if measure.take == "mean":
        return Reading.of(estimate_of([statistics.fmean(column) for column in zip(*rows, strict=True)]), expected)
    if measure.take == "argmin":
        best = (points[column.index(min(column))][swept[0]] for column in zip(*rows, strict=True))
        return Reading.of(estimate_of([in_base_unit(value)[0] for value in best]), expected)
    variables = {variable.name: variable for variable in variables_of(runs)}
    examples = [next(run for run in chosen if point.items() <= run.variables.items()) for point in points]
    # A point is picked by its mean: the worst point of each repetition would be worse than any point really is.
    readings = [
        Reading.of(estimate_of(row), expected, point_in_words(example, [variables[name] for name in swept]))
        for row, example in zip(rows, examples, strict=True)
    ]
    if measure.take == "largest":
        return max(readings, key=lambda one: -math.inf if math.isnan(one.estimate.mean) else one.estimate.mean)
    if measure.take != "worst":
        raise UserError(f"take is worst, largest, mean or argmin, not '{measure.take}'")
    return _worst(readings, expected)


def estimate(values: list[float], *, is_difference: bool = False) -> Estimate:
    """To leave out a repetition in which something never happened would flatter the claim."""
    known = values if all(map(math.isfinite, values)) else []
    return Estimate.of(known, least=-math.inf if is_difference or min(known, default=0) < 0 else 0)


def _worst(readings: list[Reading], expected: Expectation) -> Reading:
    worst = max(readings, key=lambda one: (_BEST_FIRST.index(one.standing), expected.excess(one.estimate.mean)))
    held = sum(one.standing == HOLDS for one in readings)
    is_mixed = worst.standing == FAILS and any(one.standing in (HOLDS, PARTLY) for one in readings)
    return Reading(worst.estimate, PARTLY if is_mixed else worst.standing, worst.at, held, len(readings))


def _value(expression: str, repetition: Repetition) -> float:
    try:
        return as_quantity(evaluate(expression, repetition)).to("")
    except NotFiniteError:
        return math.nan
