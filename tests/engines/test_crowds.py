"""crowdControl, on the scenarios that docs/evidence/rcp-behaviour.md judges it by."""

import pytest
from engines.scenarios import using
from networks import testbeds

from rcpsim.locations import SIMULATIONS

ON = ("--set", "**.crowdControl=true")
RCP = ("-r", '$protocol == "rcp" && $repetition == 0')


def test_zhangs_crowd_leaves_under_a_tenth_of_the_queue_and_gets_its_share(lab, engine):
    config = "AbruptCrowdSmall" if engine == "inet" else "AbruptCrowd"
    study = (SIMULATIONS / "zhang" / "explicit-feedback.ini", "-c", config, *RCP, "--set", "sim-time-limit=33s")
    stock, controlled = (lab.run(*study, *more, engine=engine).by_run()[0] for more in ((), ON))
    assert controlled.link("maxQueue") < stock.link("maxQueue") / 10
    rates = controlled.vector("router[0].forward.queue", "fairRate", 30.2, 33)
    assert rates == pytest.approx([(10e6 if engine == "inet" else 100e6) / 11] * len(rates), rel=0.2)


def test_an_incast_loses_nothing_and_ends_near_the_ideal(lab, engine):
    study = (SIMULATIONS / "today" / "contest.ini", "-c", "Incast", *RCP, "--set", "sim-time-limit=60ms")
    stock, controlled = (lab.run(*study, *more, engine=engine).by_run()[0].results() for more in ((), ON))
    sending = 32 * 45 * 1500 * 8 / 10e9
    assert testbeds.of(controlled, "group[0]", "packetsLost") == 0 < testbeds.of(stock, "group[0]", "packetsLost")
    assert sending < testbeds.of(controlled, "group[0]", "meanBurstTime") < 1.2 * sending


def test_usual_arrivals_pay_little(lab):
    study = (
        SIMULATIONS / "dukkipati" / "completion-times.ini",
        "-c",
        "AfctBySize",
        *RCP,
        "--set",
        "sim-time-limit=30s",
    )
    stock, controlled = (lab.run(*study, *more).by_run()[0].group("afct") for more in ((), ON))
    assert controlled < 1.1 * stock


@pytest.mark.parametrize(
    "others",
    [
        "**.concurrentFlows = 100",
        "**.concurrentFlows = 200\n**.startSpread = 100ms",
        '**.load = 0.0003\n**.arrivalDistribution = "periodic"',
    ],
)
def test_flows_of_one_packet_in_waves_or_far_apart_leave_a_long_flow_its_rate(lab, others):
    lines = (
        others.replace("**.", "*.group[1].")
        + """
sim-time-limit = 100s
warmup-period = 20s
*.numGroups = 2
**.datarate = 20Mbps
**.startSpread = 1ms
**.sizeDistribution = "constant"
**.meanSize = 1
*.group[0].numFlows = 1
*.group[1].startTime = 10s
"""
    )
    stock, controlled = (lab.run(lines, *more).group("throughput") for more in ((), ON))
    assert controlled > 0.9 * stock


def test_a_new_flow_does_not_empty_a_link_whose_old_flows_have_a_small_share(lab):
    lines = "sim-time-limit = 13s\nwarmup-period = 10s\n*.numGroups = 2\n**.datarate = 20Mbps\n**.oldFlowShare = 0.01\n"
    lines += "*.group[0].numFlows = 2\n*.group[1].numFlows = 1\n*.group[1].startTime = 10s\n"
    stock, controlled = (lab.run(lines, *more).link("utilization") for more in ((), ON))
    assert controlled > stock - 0.03


@pytest.mark.parametrize(
    "lines",
    [
        using("r-tcp"),
        "**.integerArithmetic = true",
        "**.police = true",
        "**.eta = 0.9",
        '**.forward.queue.typename = "CoexistenceQueue"',
        "*.numLinks = 2\n**.lastLink = 1\n*.router[0].datarate = 30Mbps",
    ],
)
def test_it_works_with_the_other_variants(lab, lines):
    crowd = """
sim-time-limit = 12s
warmup-period = 10s
*.numGroups = 2
**.datarate = 20Mbps
**.bufferBdps = -1
**.startSpread = 1ms
*.group[0].numFlows = 2
*.group[1].numFlows = 18
*.group[1].startTime = 10s
"""
    stock, controlled = (lab.run(lines + crowd, *more) for more in ((), ON))
    link = int("numLinks" in lines)
    assert controlled.link("maxQueue", link) < stock.link("maxQueue", link) / 10
    assert controlled.link("utilization", link) > 0.85
