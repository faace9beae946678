"""A claim with what was measured for it, and its verdict."""

from collections.abc import Mapping
from dataclasses import dataclass

from rcpsim.claims import readings
from rcpsim.claims.ledger import Claim, Measure, Paper, Variant
from rcpsim.claims.readings import Reading
from rcpsim.claims.verdict import Variants, Verdict, judge
from rcpsim.errors import blamed_on
from rcpsim.results.data import RunResults


@dataclass(frozen=True)
class Finding:
    claim: Claim
    reading: Reading
    variants: Variants
    verdict: Verdict
    is_scaled_down: bool


def examine(claim: Claim, paper: Paper, results: Mapping[str, list[RunResults]]) -> Finding:
    """`results` are by study."""

    def read(measure: Measure) -> Reading:
        return readings.read(measure, claim.expected, results[measure.study], paper.studies[measure.study].cases)

    def read_variant(variant: Variant) -> Reading:
        return Reading.of(readings.estimate(variant.gave), claim.expected) if variant.ns2 else read(variant.measure)

    with blamed_on(claim.place):
        reading = read(claim.measure)
        variants = [(variant, read_variant(variant)) for variant in claim.variants]
    is_scaled_down = paper.studies[claim.measure.study].is_scaled_down
    return Finding(claim, reading, variants, judge(claim, reading, variants), is_scaled_down)
