"""A claim's measures and studies, on results that can be worked by hand."""

import math

import pytest

from rcpsim.claims.findings import examine
from rcpsim.claims.ledger import read_paper
from rcpsim.errors import UserError
from rcpsim.results.data import RunResults
from rcpsim.results.load import load_overlaid

NAN = math.nan
GROUP = "Chain.group[0]"
HEADING = """title = "A paper"
[study.Sweep]
ini = "study.ini"
cases.light = "$load == 0.1"
"""
# For each repetition.
AFCT = {("rcp", 0.1): [1, 1], ("rcp", 0.5): [2, 4], ("sack", 0.1): [4, 4], ("sack", 0.5): [6, 8]}


def runs():
    for (protocol, load), values in AFCT.items():
        for repetition, afct in enumerate(values):
            bins = {"binAfct[5]": 1, "binCompleted[5]": 3, "binAfct[10]": 5, "binCompleted[10]": 1}
            yield RunResults(
                attributes={"repetition": str(repetition)},
                variables={"protocol": f'"{protocol}"', "load": str(load)},
                scalars={(GROUP, name): float(value) for name, value in (bins | {"afct": afct}).items()}
                | {("Chain.group[1]", "afct"): 100.0, ("Chain.monitor", "convergenceTime"): [2.0, NAN][repetition]},
                vectors={("Chain.router[0].forward.queue", "fairRate:vector"): ([1, 2, 3, 4, 5], [0, 10, 14, 9.5, 10])},
            )


def finding(lab, lines, published="at least 1", results=None):
    claim = f'[[claim]]\nsection = "1"\nsays = "So"\nstudy = "Sweep"\npublished = "{published}"\n'
    paper = read_paper(lab.write("claims.toml", HEADING + claim + lines), "full")
    return examine(paper.claims[0], paper, {"Sweep": results or list(runs())})


@pytest.mark.parametrize(
    ("measure", "mean"),
    [
        ("light.sack.afct / light.rcp.afct", 4),
        ("light.rcp.group[1].afct", 100),
        ("light.rcp.load", 0.1),
        ("max(light.rcp.afct, 0.5, light.sack.afct)", 4),
        ("mean(light.rcp.binAfct, 5, 11)", 2),
        ("mean(light.rcp.binAfct, 5, 10)", 1),
        ("mean(light.rcp.fairRate, 1, 3)", 12),
        ("peak(light.rcp.fairRate, 0, 5) - least(light.rcp.fairRate, 1, 5)", 4.5),
        ("reaches(light.rcp.fairRate, 12, 0.5)", 2.5),
        ("settles(light.rcp.fairRate, 10, 0.1, 1, 5)", 3),
        ("settles(light.rcp.fairRate, 10, 0.1, 1, 3)", NAN),
        ("reaches(light.rcp.fairRate, 15, 0)", NAN),
        ("light.rcp.afct / least(light.rcp.fairRate, 0, 5)", NAN),
        ("min(1, light.rcp.convergenceTime)", NAN),
    ],
)
def test_a_measure(lab, measure, mean):
    assert finding(lab, f'measure = "{measure}"').reading.estimate.mean == pytest.approx(mean, nan_ok=True)


def test_a_ratio_is_taken_within_each_repetition(lab):
    estimate = finding(lab, 'measure = "sack.afct / rcp.afct"\nwhere = "$load > 0.3"').reading.estimate
    # 6/2 and 8/4. Student's t for one degree of freedom is 12.706.
    assert (estimate.mean, estimate.half_width) == pytest.approx((2.5, 12.706 * 0.5), abs=1e-3)


@pytest.mark.parametrize(
    ("published", "take", "mean", "at"),
    [
        ("at most 1", "worst", 4, "load 0.1"),
        ("at least 1", "worst", 2.5, "load 0.5"),
        ("from 3 to 5", "worst", 2.5, "load 0.5"),
        ("at least 1", "largest", 4, "load 0.1"),
        ("at least 1", "mean", 3.25, ""),
        ("at least 1", "argmin", 0.5, ""),
    ],
)
def test_what_is_taken_of_a_sweep(lab, published, take, mean, at):
    reading = finding(lab, f'measure = "sack.afct / rcp.afct"\neach = "load"\ntake = "{take}"', published).reading
    assert (reading.estimate.mean, reading.at) == (mean, at)


def test_the_point_is_named_in_the_words_of_ned(lab):
    study = 'sim-time-limit = 1s\n**.numFlows = 1\n**.protocol = ${p="rcp", "sack"}\n**.datarate = ${c=1Mbps, 2Mbps}'
    lines = """measure = "c / 1e6"\neach = "p c"\nwhere = '$p == "sack"'\ntake = "largest\""""
    reading = finding(lab, lines, results=load_overlaid([lab.run(study).folder])).reading
    assert str(reading) == "2 (protocol: TCP (SACK), link rate 2 Mbit/s)"


@pytest.mark.parametrize(
    ("measure", "published", "verdict", "reason"),
    [
        ("rcp.load", "at most 0.6", "holds", ""),
        ("rcp.load", "at most 0.3", "partly", "It holds at 1 of 2 points."),
        ("rcp.load", "at most 0.05", "undecided", "neither a cause nor a witness"),
        # 1 at the light load, and 3 ± 12.7 at the other.
        ("rcp.afct", "at most 5", "undecided", "too wide"),
        ("rcp.afct", "at least 2", "undecided", "neither a cause nor a witness"),
    ],
)
def test_a_sweep_is_judged_at_every_point(lab, measure, published, verdict, reason):
    found = finding(lab, f'measure = "{measure}"\neach = "load"', published).verdict
    assert found.name == verdict
    assert reason in found.reason


def test_a_study_like_another_takes_over_all_but_what_it_changes(lab):
    studies = """
[every-study]
ini = "study.ini"
quick.repeat = 2
[study.Base]
set = ["a = 1"]
cases.light = "$load == 0.1"
quick.config = "BaseSmall"
[study.Other]
like = "Base"
change = ["b = 2"]
"""
    claim = '[[claim]]\nsection = "1"\nsays = "So"\nstudy = "Other"\nmeasure = "1"\npublished = "at least 1"'
    file = lab.write("claims.toml", f'title = "A paper"{studies}{claim}')
    full, quick = (read_paper(file, scale).studies["Other"] for scale in ("full", "quick"))
    assert (full.config, full.settings, full.cases) == ("Base", ["a = 1", "b = 2"], {"light": "$load == 0.1"})
    assert (quick.config, quick.settings, quick.is_scaled_down) == ("BaseSmall", ["b = 2", "repeat = 2"], True)


def test_a_variant_changes_only_what_it_names(lab):
    found = finding(
        lab, 'measure = "rcp.afct"\nwhere = "$load < 0.3"\n[[claim.variant]]\nwith = "x"\nwhere = "$load > 0.3"'
    )
    assert (found.verdict.name, found.variants[0][1].estimate.mean) == ("holds", 3)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        ('measure = "rcp.afct"', "fits 2 runs"),
        ('measure = "light.xcp.afct"', "'xcp' is neither a case"),
        ('measure = "light.rcp.afcd"', "no result 'afcd'"),
        ('measure = "rcp.afct"\nwhere = "$load > 1"', "no run of Sweep"),
        ('measure = "rcp.afct"\neach = "load"\ntake = "best"', "not 'best'"),
        ('measure = "1"\nevery = "load"', "every"),
        ('measure = "1"\n[[claim.variant]]\nwith = "x"\nstudy = "Swep"', "no study 'Swep'"),
        ('measure = "1"\ntolerance = "10%"', "is a limit, which takes no tolerance"),
        ('measure = "1"\nopen = "buffer"', "has no 'buffer'"),
        ('measure = "1"\n[[claim.variant]]\nwith = "x"\nns2 = "a.tcl"', "ns2 and gave go together"),
    ],
)
def test_a_mistake_in_a_claim_is_named(lab, lines, cause):
    with pytest.raises(UserError, match=rf"claims\.toml:5: .*{cause}"):
        finding(lab, lines)
