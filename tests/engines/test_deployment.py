"""R-TCP, coexistence, the router's variants and scripts, on each engine."""

from statistics import mean

import pytest
from engines.scenarios import script

QUEUE = "router[0].forward.queue"


def per_flow(outcome, group):
    return outcome.group("throughput", group) / outcome.group("meanActiveFlows", group)


R_TCP_OVER_TWO_LINKS = """
sim-time-limit = 14s
**.initialRtt = 0.2s
*.numLinks = 2
*.router[0].datarate = 4Mbps
*.router[1].datarate = 8Mbps
*.router[*].delay = 25ms
**.protocol = "r-tcp"
**.numFlows = 2
**.lastLink = 1
"""


@pytest.mark.parametrize(("bdps", "reason"), [(0.1, "fallbacksLoss"), (8, "fallbacksRtt")])
def test_a_flow_falls_back_within_ten_rtts_of_its_bottleneck_losing_rcp(lab, engine, bdps, reason):
    hidden = f'*.router[1].forward.queue.typename = "DropTailQueue"\n*.router[1].forward.bufferBdps = {bdps}\n'
    outcome = lab.run(R_TCP_OVER_TWO_LINKS + hidden + script((10, "router[1]", "datarate", "2Mbps")), engine=engine)
    assert outcome.group(reason) == outcome.group("fallbacks") == 2
    assert len(outcome.vector("group[0]", "fallbackReason", 10, 11)) == 2


@pytest.mark.parametrize("bdps", [0.1, 8])
def test_but_not_if_the_new_bottleneck_has_rcp(lab, engine, bdps):
    lines = R_TCP_OVER_TWO_LINKS + f"**.forward.bufferBdps = {bdps}\n" + script((10, "router[1]", "datarate", "2Mbps"))
    assert lab.run(lines, engine=engine).group("fallbacks") == 0


def test_without_any_rcp_router_r_tcp_is_tcp(lab, engine):
    lines = R_TCP_OVER_TWO_LINKS + '**.forward.queue.typename = "DropTailQueue"\n'
    outcome = lab.run(lines, engine=engine)
    assert outcome.group("fallbacksNoRate") == 2
    assert outcome.link("utilization") > 0.85


@pytest.mark.parametrize("protocol", ["r-tcp", "rcp", "sack"])
def test_every_transfer_completes_through_loss_and_an_outage(lab, engine, protocol):
    lines = f"""
sim-time-limit = 600s
**.datarate = 5Mbps
**.randomLoss = 0.05
**.protocol = "{protocol}"
**.load = 0.3
**.stopTime = 20s
**.sizeDistribution = "constant"
**.meanSize = 30
"""
    outage = script((8, "router[0]", "down", "true"), (12, "router[0]", "down", "false"))
    outcome = lab.run(lines + outage, "--flows", "--set", "**.sampleInterval=0.5s", engine=engine)
    assert outcome.group("flowsUnfinished") == 0
    assert outcome.group("packetsDelivered") == 30 * len(outcome.flows) > 3000
    assert set(outcome.vector("group[0]", "deliveryRate", 9, 12)) == {0}


COEXISTING = """
*.numGroups = 2
*.group[1].protocol = "sack"
**.forward.queue.typename = "CoexistenceQueue"
"""


@pytest.mark.parametrize("scheduler", ["wfq", "drr"])
@pytest.mark.parametrize(("rcp", "tcp"), [(80, 20), (5, 5), (20, 80)])
def test_rcp_and_tcp_flows_get_the_same_rate(lab, scheduler, rcp, tcp):
    flows = f'*.group[0].numFlows = {rcp}\n*.group[1].numFlows = {tcp}\n**.scheduler = "{scheduler}"\n'
    outcome = lab.run(f"sim-time-limit = 200s\nwarmup-period = 60s\n{COEXISTING}{flows}")
    assert per_flow(outcome, 0) == pytest.approx(per_flow(outcome, 1), rel=0.2)
    assert outcome.link("utilization") > 0.9


def test_a_class_alone_gets_the_link_and_one_that_returns_gets_its_share(lab, engine):
    changes = script(
        (20, "group[1]", "numFlows", 0),
        (30, "group[1]", "numFlows", 2),
        (55, "group[0]", "numFlows", 0),
        (65, "group[0]", "numFlows", 6),
    )
    lines = "sim-time-limit = 85s\n**.datarate = 4Mbps\n*.group[0].numFlows = 6\n*.group[1].numFlows = 2\n"
    outcome = lab.run(lines + COEXISTING + changes, engine=engine)
    for start, share in ((25, 1), (50, 0.75), (60, 0), (80, 0.75)):
        assert mean(outcome.vector(QUEUE, "rcpThroughput", start, start + 4.9)) == pytest.approx(share * 4e6, abs=0.3e6)
        assert mean(outcome.vector("router[0].forward", "busyShare", start, start + 4.9)) > 0.9
    assert set(outcome.vector(QUEUE, "rcpTrueFlows", 45, 54)) == {6}
    assert mean(outcome.vector(QUEUE, "otherEstimatedFlows", 45, 54)) == pytest.approx(2, rel=0.2)


@pytest.mark.parametrize("flows", [10, 100, 1000])
def test_the_zombie_list_counts_real_flows_within_a_fifth(lab, flows):
    outcome = lab.run(f"sim-time-limit = 30s\n**.startSpread = 2s\n*.group[0].numFlows = {flows}\n{COEXISTING}")
    estimates = outcome.vector(QUEUE, "rcpEstimatedFlows", 20)
    assert 0.8 * flows < min(estimates) <= max(estimates) < 1.2 * flows


@pytest.mark.parametrize(("queue", "udp_megabits"), [('"RcpQueue"', 3), ('"CoexistenceQueue"', 1)])
def test_udp_takes_what_it_likes_unless_it_has_its_own_queue(lab, engine, queue, udp_megabits):
    lines = f"""
sim-time-limit = 30s
warmup-period = 20s
**.datarate = 4Mbps
*.numGroups = 2
*.group[0].numFlows = 3
*.group[1].numFlows = 1
*.group[1].protocol = "cbr"
*.group[1].rate = 3Mbps
**.forward.queue.typename = {queue}
**.countsDropped = false
"""
    outcome = lab.run(lines, engine=engine)
    assert outcome.group("throughput", 1) == pytest.approx(udp_megabits * 1e6, rel=0.03)
    assert outcome.link("utilization") > 0.95


TWO_GROUPS = "sim-time-limit = 15s\nwarmup-period = 10s\n**.datarate = 6Mbps\n*.numGroups = 2\n**.numFlows = 1\n"


@pytest.mark.parametrize(
    ("lines", "megabits"),
    [
        ("**.classShare = 0.5\n*.group[1].scheme.trafficClass = 1", [4, 2]),
        ("*.group[1].scheme.cheatRate = 5Mbps", [1, 5]),
        ("*.group[1].scheme.cheatRate = 5Mbps\n**.police = true", [3, 3]),
        ("**.integerArithmetic = true", [3, 3]),
    ],
)
def test_how_two_flows_share_a_link(lab, engine, lines, megabits):
    outcome = lab.run(TWO_GROUPS + lines, engine=engine)
    assert [outcome.group("throughput", j) / 1e6 for j in (0, 1)] == pytest.approx(megabits, abs=0.1)


@pytest.mark.parametrize(("known", "has_queue"), [("current", False), ("initial", True), ("none", False)])
def test_a_step_down_in_capacity(lab, engine, known, has_queue):
    lines = f'{TWO_GROUPS}**.knownCapacity = "{known}"\n' + script((3, "router[0]", "datarate", "3Mbps"))
    outcome = lab.run(lines, engine=engine)
    assert 2.7e6 < outcome.group("throughput", 0) + outcome.group("throughput", 1) < 3.01e6
    assert (outcome.link("meanQueue") > 10) == has_queue


def test_a_script_changes_the_gains_the_buffer_and_the_loss(lab, engine):
    changes = script(
        (4, QUEUE, "eta", 0.5),
        (8, QUEUE, "packetCapacity", 3),
        (8, "group[0]", "numFlows", 8),
        (14, "router[0]", "randomLoss", 0.25),
    )
    outcome = lab.run("sim-time-limit = 20s\n**.datarate = 8Mbps\n**.numFlows = 1\n" + changes, engine=engine)
    assert mean(outcome.vector("group[0]", "deliveryRate", 3, 4)) == pytest.approx(8e6, rel=0.02)
    assert mean(outcome.vector("group[0]", "deliveryRate", 7, 8)) == pytest.approx(4e6, rel=0.02)
    assert max(outcome.vector("router[0].forward", "queueLength", 8)) == 3
    assert mean(outcome.vector("group[0]", "deliveryRate", 16)) == pytest.approx(0.75 * 4e6, rel=0.1)


def test_processor_sharing_follows_a_scripted_capacity(lab, engine):
    lab.write("one.csv", "start_s,size_packets\n0,300\n")
    lines = 'sim-time-limit = 9s\n**.datarate = 0.8Mbps\n**.traceFile = "one.csv"\n'
    outcome = lab.run(lines + script((1, "router[0]", "datarate", "1.6Mbps")), engine=engine)
    assert outcome.group("psAfct") == pytest.approx(1 + 1 + 0.15)
