"""The rules by which readings become a verdict."""

import math

import pytest

from rcpsim.claims.expectation import Expectation
from rcpsim.claims.ledger import Claim, Measure, Variant
from rcpsim.claims.readings import Reading
from rcpsim.claims.verdict import judge
from rcpsim.errors import Place, UserError
from rcpsim.results.estimate import Estimate

NAN = math.nan
ANY = Measure("Study", "afct")
OPEN = {"open": "the buffer"}
CAUSE = {"cause": "the queue"}
NS2 = {"ns2": "a.tcl"}


@pytest.mark.parametrize(
    ("published", "tolerance", "mean", "half_width", "standing"),
    [
        ("about 4", "25%", 4.5, 0.5, "holds"),
        ("about 4", "25%", 4.5, 0.6, "undecided"),
        ("about 4", "25%", 4, NAN, "undecided"),
        ("about 4", "25%", 5.9, 0.8, "partly"),
        ("about 4", "25%", 1.9, 0, "fails"),
        ("about 4", "25%", 8, 2.9, "fails"),
        ("about 4", "25%", 8, 3.1, "undecided"),
        ("about 10", "25%", 5.06, 0.18, "partly"),
        ("about 0", "0.1", 0.19, 0, "partly"),
        ("about -0.4", "25%", -0.5, 0, "holds"),
        ("about 0.15", "0.05", 0.2, 0, "holds"),
        ("at most 10", "", -50, 0, "holds"),
        ("at most 10", "", 10.01, 0, "fails"),
        ("at most 10", "", NAN, NAN, "fails"),
        ("at most 0", "", 0, 0, "holds"),
        ("at least 10", "", 11.2, 8.9, "undecided"),
        ("at least 10", "", 5.06, 0.18, "fails"),
        ("at least 0.8", "", 0.788, 0.001, "fails"),
        ("at least 0.8", "", 0.788, 0.059, "undecided"),
        ("from 10 to 20", "", 19, 1, "holds"),
        ("from 10 to 20", "", 21, 0.5, "fails"),
    ],
)
def test_an_interval_against_what_was_published(published, tolerance, mean, half_width, standing):
    assert Expectation.read(published, tolerance).standing(Estimate(mean, half_width)) == standing


@pytest.mark.parametrize(
    ("published", "tolerance", "cause"),
    [
        ("about 4", "", "is not like '25%'"),
        ("at least 4", "0", "takes no tolerance"),
        ("from 2 to 1", "", "is not like 'about 4'"),
        ("4", "", "is not like 'about 4'"),
    ],
)
def test_what_cannot_be_judged_is_refused(published, tolerance, cause):
    with pytest.raises(UserError, match=cause):
        Expectation.read(published, tolerance)


def verdict(mean, *variants, ours="", left_open="", half_width=0.1):
    """Of a claim that holds from 8 to 12, and partly from 6 to 14. `half_width` is that of the variants."""
    expected = Expectation.read("about 10", "20%")
    listed = [
        (Variant("with less", ANY, **role), Reading.of(Estimate(at, half_width), expected)) for role, at in variants
    ]
    claim = Claim("1", "So", ANY, expected, ours, left_open, "", [variant for variant, _ in listed], Place("claims"))
    found = judge(claim, Reading.of(Estimate(mean, 0.1), expected), listed)
    return f"{found.name}: {found.reason}"


@pytest.mark.parametrize(
    ("mean", "variants", "outcome"),
    [
        (10, [], "holds: "),
        (10, [({}, 30), (CAUSE, 30), (OPEN, 12)], "holds: "),
        (10, [(OPEN, 13)], "undecided: The paper leaves open the buffer."),
        (12, [(OPEN, 10)], "undecided: The interval is too wide to tell."),
        (13, [], "partly: It is within twice the tolerance."),
        (13, [(OPEN, 10)], "undecided: The paper leaves open the buffer."),
        (30, [], "undecided: It misses, but we have neither a cause nor a witness."),
        (30, [({}, 10)], "undecided: It misses, but we have neither a cause nor a witness."),
        (30, [(CAUSE, 25)], "undecided: It misses, but we have neither a cause nor a witness."),
        (30, [(CAUSE, 20)], "fails: Cause: the queue."),
        (30, [(CAUSE, 10), (OPEN, 40)], "fails: Cause: the queue."),
        (30, [(CAUSE, 10), (OPEN, 13)], "partly: It is nearer with less."),
        (30, [(CAUSE, 10), (OPEN, 12)], "undecided: The paper leaves open the buffer."),
        (30, [(CAUSE, 10), (OPEN, 1)], "undecided: The paper leaves open the buffer."),
        (30, [(NS2, 28)], "fails: Witness: ns-2 misses it too."),
        (30, [(NS2, 1)], "undecided: ns-2 does not miss as we do."),
        (30, [(CAUSE, 10), (NS2, 10)], "undecided: ns-2 does not miss as we do."),
        (NAN, [(CAUSE, 10)], "fails: Cause: the queue."),
        (NAN, [(CAUSE, NAN)], "undecided: It misses, but we have neither a cause nor a witness."),
    ],
)
def test_variants_decide_what_a_reading_means(mean, variants, outcome):
    assert verdict(mean, *variants) == outcome


def test_a_noisy_variant_excuses_a_miss_only_if_it_lies_nearer():
    assert verdict(13, (OPEN, 12.5), half_width=5) == "undecided: The paper leaves open the buffer."
    assert verdict(13, (OPEN, 15), half_width=5) == "partly: It is within twice the tolerance."


def test_a_number_of_ours_makes_no_claim_fail():
    assert verdict(10, ours="close") == "holds: "
    assert verdict(30, (CAUSE, 10), (NS2, 30), ours="close").startswith("undecided: The number that it misses is ours")


def test_what_cannot_be_varied_excuses_only_a_miss():
    assert verdict(10, left_open="the trace") == "holds: "
    assert verdict(30, (CAUSE, 10), left_open="the trace") == "undecided: The paper leaves open the trace."
