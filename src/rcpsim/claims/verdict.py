"""From a claim's readings to its verdict, by the rules of method.txt."""

import math
from dataclasses import dataclass

from rcpsim.claims.expectation import FAILS, HOLDS, PARTLY, UNDECIDED, Expectation
from rcpsim.claims.ledger import Claim, Variant
from rcpsim.claims.readings import Reading

Variants = list[tuple[Variant, Reading]]


@dataclass(frozen=True)
class Verdict:
    name: str
    reason: str = ""


def judge(claim: Claim, reading: Reading, variants: Variants) -> Verdict:
    deciding = [v.open for v, other in variants if v.open and _overturns(other, reading, claim.expected)]
    if reading.standing != HOLDS and claim.open:
        deciding.append(claim.open)
    if deciding:
        return Verdict(UNDECIDED, f"The paper leaves open {' and '.join(dict.fromkeys(deciding))}.")
    if reading.standing == UNDECIDED:
        return Verdict(UNDECIDED, "The interval is too wide to tell.")
    if reading.standing == HOLDS:
        return Verdict(HOLDS)
    return _judge_miss(claim, reading, variants)


def _judge_miss(claim: Claim, reading: Reading, variants: Variants) -> Verdict:
    witnesses = [(variant, other) for variant, other in variants if variant.ns2]
    if any(_overturns(other, reading, claim.expected) for _, other in witnesses):
        return Verdict(UNDECIDED, "ns-2 does not miss as we do.")
    if reading.standing == PARTLY:
        is_mixed = reading.held or claim.expected.standing(reading.estimate) == FAILS
        return Verdict(PARTLY, _partial_sweep(reading) if is_mixed else "It is within twice the tolerance.")
    if nearer := [v for v, other in variants if (v.open or v.ns2) and other.standing == PARTLY]:
        return Verdict(PARTLY, f"It is nearer {nearer[0].change}.")
    if claim.ours:
        return Verdict(UNDECIDED, f"The number that it misses is ours, for “{claim.ours}”.")
    evidence = [
        f"Cause: {v.cause}." for v, other in variants if v.cause and _closes_gap(other, reading, claim.expected)
    ]
    evidence += ["Witness: ns-2 misses it too."] * bool(witnesses)
    if not evidence:
        return Verdict(UNDECIDED, "It misses, but we have neither a cause nor a witness.")
    return Verdict(FAILS, " ".join(evidence))


def _partial_sweep(reading: Reading) -> str:
    if reading.held:
        return f"It holds at {reading.held} of {reading.points} points."
    return "It is within twice the tolerance at some points."


def _overturns(other: Reading, reading: Reading, expected: Expectation) -> bool:
    if reading.standing == UNDECIDED:
        return False
    if reading.standing == HOLDS:
        return other.standing in (PARTLY, FAILS)
    # Between two settings that miss on opposite sides lies one that does not.
    is_across = expected.is_below(other.estimate.mean) != expected.is_below(reading.estimate.mean)
    is_nearer = expected.excess(other.estimate.mean) < expected.excess(reading.estimate.mean)
    return other.standing == HOLDS or (other.standing == UNDECIDED and is_nearer) or is_across


def _closes_gap(other: Reading, reading: Reading, expected: Expectation) -> bool:
    """At least half of it, with the whole interval."""
    gap = expected.excess(reading.estimate.mean)
    if math.isinf(gap):
        return other.standing != FAILS
    return expected.excess(other.estimate.mean) + other.estimate.half_width <= gap / 2
