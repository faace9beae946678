"""Measures a claim on its study's results."""

import math
import statistics
from collections.abc import Mapping
from dataclasses import dataclass
from functools import partial

from rcpsim.claims.ledger import Claim, Measure, Paper
from rcpsim.claims.scope import Repetition, variables_in
from rcpsim.claims.verdict import Expectation
from rcpsim.errors import UserError, blamed_on
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.iteration import holds
from rcpsim.omnet.values import NotFiniteError, as_quantity
from rcpsim.results.data import RunResults, plain
from rcpsim.results.overview import Estimate
from rcpsim.results.tables import in_base_unit


@dataclass(frozen=True)
class Reading:
    estimate: Estimate
    # Which point of a sweep it is from, if one was picked.
    at: str = ""

    def __str__(self) -> str:
        return ("none" if math.isnan(self.estimate.mean) else str(self.estimate)) + (
            f" at {self.at}" if self.at else ""
        )


@dataclass(frozen=True)
class Finding:
    claim: Claim
    reading: Reading
    variants: dict[str, Reading]
    is_scaled_down: bool

    @property
    def verdict(self) -> str:
        return self.claim.expected.verdict(self.reading.estimate)


def examine(claim: Claim, paper: Paper, results: Mapping[str, list[RunResults]]) -> Finding:
    """`results` are by study."""

    def read(measure: Measure) -> Reading:
        return _read(measure, claim.expected, results[measure.study], paper.studies[measure.study].cases)

    with blamed_on(claim.place):
        variants = {change: read(measure) for change, measure in claim.variants.items()}
        return Finding(claim, read(claim.measure), variants, paper.studies[claim.measure.study].is_scaled_down)


def _read(measure: Measure, expected: Expectation, runs: list[RunResults], cases: Mapping[str, str]) -> Reading:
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
    columns = list(zip(*rows, strict=True))
    estimate_of = partial(_estimate, is_difference="-" in measure.measure)
    if measure.take == "mean":
        return Reading(estimate_of([statistics.fmean(column) for column in columns]))
    if measure.take == "argmin":
        best = (points[column.index(min(column))][swept[0]] for column in columns)
        return Reading(estimate_of([in_base_unit(value)[0] for value in best]))
    if measure.take not in ("worst", "largest"):
        raise UserError(f"take is worst, largest, mean or argmin, not '{measure.take}'")
    # By its mean: the worst point of each repetition would be worse than any point really is.
    rank = expected.excess if measure.take == "worst" else lambda mean: -math.inf if math.isnan(mean) else mean
    estimate, point = max(zip(map(estimate_of, rows), points, strict=True), key=lambda pair: rank(pair[0].mean))
    return Reading(estimate, ", ".join(f"{name} = {plain(point[name])}" for name in swept))


def _value(expression: str, repetition: Repetition) -> float:
    try:
        return as_quantity(evaluate(expression, repetition)).to("")
    except NotFiniteError:
        return math.nan


def _estimate(values: list[float], *, is_difference: bool) -> Estimate:
    """To leave out a repetition in which something never happened would flatter the claim."""
    known = values if all(map(math.isfinite, values)) else []
    return Estimate.of(known, least=-math.inf if is_difference or min(known, default=0) < 0 else 0)
