"""Scenarios whose answers follow from arithmetic, on each engine."""

import math
import statistics

import pytest


def lone_flow(lab, packets, start=10):
    lab.write("lone.csv", f"start_s,size_packets\n{start},{packets}\n")
    return f'sim-time-limit = {start + 3}s\n*.group[0].traceFile = "lone.csv"\n'


def test_a_lone_flow_has_the_whole_link_in_its_first_round_trip(lab, engine):
    outcome = lab.run(lone_flow(lab, 500), engine=engine)
    assert outcome.group("afct") == pytest.approx(1.5 * 0.1 + 500 * 80e-6, abs=1e-4)
    assert outcome.group("psAfct") == pytest.approx(0.19)


@pytest.mark.parametrize("packets", [2, 3, 14, 15, 100])
def test_tcp_takes_a_round_trip_for_each_doubling(lab, engine, packets):
    outcome = lab.run(lone_flow(lab, packets, 0) + '*.group[0].protocol = "sack"\n', engine=engine)
    rounds = math.ceil(math.log2(packets + 2)) - 1
    assert 0 < outcome.group("afct") - (rounds + 0.5) * 0.1 < 0.01


def test_the_rate_follows_capacity_over_flows(lab, engine):
    outcome = lab.run(
        """
        sim-time-limit = 12s
        *.router[0].datarate = 4Mbps
        *.router[0].delay = 20ms
        **.eta = 0.9
        *.numGroups = 2
        *.group[0].numFlows = 2
        *.group[0].watchFlows = 1
        *.group[1].numFlows = 4
        *.group[1].startTime = 5s
        *.group[1].stopTime = 9s
        """,
        engine=engine,
    )
    for start, flows in ((4.5, 2), (8.5, 6), (11.5, 2)):
        # On so slow a link the odd waiting packet is a queue that the router makes room for.
        share = pytest.approx(3.6e6 / flows, rel=0.05)
        assert statistics.mean(outcome.vector("router[0].forward.queue", "fairRate", start, start + 0.4)) == share
        assert statistics.mean(outcome.vector("group[0].flow[0]", "sendRate", start, start + 0.4)) == share
        assert set(outcome.vector("group[1]", "activeFlows", start, start + 0.4)) == {flows - 2}


def test_two_bottlenecks_are_shared_max_min(lab, engine):
    outcome = lab.run(
        """
        sim-time-limit = 15s
        warmup-period = 10s
        *.numLinks = 2
        *.numGroups = 3
        *.router[0].datarate = 5Mbps
        *.router[1].datarate = 2Mbps
        *.router[*].delay = 20ms
        *.group[*].numFlows = 1
        *.group[1].lastLink = 1
        *.group[2].firstLink = 1
        *.group[2].accessDelay = 60ms
        """,
        engine=engine,
    )
    assert [outcome.group("throughput", j) for j in range(3)] == pytest.approx([4e6, 1e6, 1e6], rel=0.02)


def test_a_reverse_flow_uses_the_reverse_queue(lab, engine):
    lines = '*.group[0].reverse = true\n*.router[1].reverse.queue.typename = "RcpQueue"\n**.reverse.queue.eta = 0.5\n'
    outcome = lab.run(lone_flow(lab, 500) + lines, engine=engine)
    assert outcome.group("afct") == pytest.approx(0.15 + 500 * 160e-6, abs=2e-4)


def test_the_router_counts_ppp_framing_so_a_tiny_buffer_suffices(lab, engine):
    lines = "sim-time-limit = 15s\nwarmup-period = 8s\n**.datarate = 10Mbps\n**.packetCapacity = 8\n**.numFlows = 5\n"
    outcome = lab.run(lines + "**.beta = 0\n**.eta = 0.998\n", engine=engine)
    assert outcome.link("lossProbability") == 0
    assert outcome.link("utilization") == pytest.approx(0.998, abs=0.002)


@pytest.mark.parametrize(
    ("lines", "packets"),
    [
        ("", 25),  # 2 Mbit/s for 100 ms is 25,000 B, and a packet in the queue is 993 B
        ("**.bufferBdps = 0.5", 12),
        ("**.bufferRtt = 40ms", 10),
        ("**.bufferFlows = 4", 12),
        ("**.bufferTime = 60ms", 15),
        ("*.numLinks = 2", 50),
        ("**.queue.packetCapacity = 40", 40),
        ("**.queue.dataCapacity = 29790B", 30),
    ],
)
def test_buffer_sizes(lab, engine, lines, packets):
    tcp = 'sim-time-limit = 3s\n**.datarate = 2Mbps\n**.numFlows = 1\n*.group[0].protocol = "sack"\n'
    assert lab.run(tcp + lines, engine=engine).link("maxQueue") == packets


def test_a_lost_syn_is_resent_after_a_timeout_that_doubles(lab, engine):
    lab.write("three.csv", "start_s,size_packets\n" + "1,1\n" * 5)
    outcome = lab.run(
        """
        sim-time-limit = 20s
        **.forward.queue.packetCapacity = 1
        *.group[0].synTimeout = 3s
        *.group[0].traceFile = "three.csv"
        """,
        "--flows",
        engine=engine,
    )
    # Of SYNs that come together, one takes the link and one the buffer.
    assert sorted(int(float(flow["fct_s"])) for flow in outcome.flows) == [0, 0, 3, 3, 9]


@pytest.mark.parametrize(("alpha", "beta", "is_stable"), [(0.6, 0.2, True), (1.4, 0.8, False)])
def test_gains_outside_the_stable_region_oscillate(lab, alpha, beta, is_stable):
    lines = "sim-time-limit = 60s\nwarmup-period = 45s\n**.datarate = 20Mbps\n**.bufferBdps = -1\n**.numFlows = 10\n"
    assert (lab.run(f"{lines}**.alpha = {alpha}\n**.beta = {beta}\n").link("maxQueue") < 15) == is_stable


def test_the_tcp_sawtooth_over_a_small_buffer(lab):
    lines = 'sim-time-limit = 400s\nwarmup-period = 40s\n**.datarate = 10Mbps\n**.numFlows = 1\n**.protocol = "sack"\n'
    # The window swings between 0.55 and 1.1 pipes, and fills the link only above 1.
    expected = (0.45 * 0.775 + 0.1 * 1.05) / (0.45 + 0.1 * 1.05)
    assert lab.run(lines + "**.bufferBdps = 0.1\n").link("utilization") == pytest.approx(expected, abs=0.02)
