"""Very many flows, very short and very fast paths, and links that stop."""

from statistics import mean

import pytest
from engines.scenarios import script, using
from planning import warnings

RATE_PROTOCOLS = pytest.mark.parametrize(("protocol", "target"), [("rcp", 1), ("r-tcp", 1), ("piqi", 0.95)])


@RATE_PROTOCOLS
@pytest.mark.parametrize(("delay", "flows"), [("10ms", 1000), ("0.5ms", 1000), ("50ms", 3000)])
def test_flows_slower_than_a_packet_per_rtt_fill_the_link_with_data(lab, protocol, target, delay, flows):
    lines = f"""
sim-time-limit = 100s
warmup-period = 60s
**.datarate = 10Mbps
**.delay = {delay}
**.forward.queue.packetCapacity = 100
**.numFlows = {flows}
**.startSpread = 10s
"""
    outcome = lab.run(lines + using(protocol))
    # There is one probe of 59 B or more for each packet.
    assert outcome.group("throughput") > 0.9 * target * 10e6
    assert outcome.link("lossProbability") < 0.01
    assert outcome.group("fallbacks") == 0


@pytest.mark.inet
def test_slow_flows_do_so_in_inet_too(lab):
    lines = "sim-time-limit = 20s\nwarmup-period = 12s\n**.datarate = 1Mbps\n**.numFlows = 150\n**.startSpread = 2s\n"
    lines += "**.delay = 10ms\n**.forward.queue.packetCapacity = 50\n"
    # So short a run varies by several per cent with the seed, and repetitions are cheap only on the embedded engine.
    embedded = [run.group("throughput") for run in lab.run(lines + "repeat = 8").by_run()]
    assert mean(embedded) > 0.88e6
    assert lab.run(lines, engine="inet").group("throughput") == pytest.approx(embedded[0], rel=0.005)


@pytest.mark.parametrize(("protocol", "most"), [("rcp", 1.4), ("r-tcp", 1.4), ("piqi", 1.6)])
def test_an_overload_passes_nearly_as_under_processor_sharing(lab, protocol, most):
    lines = "sim-time-limit = 100s\n**.datarate = 10Mbps\n**.delay = 10ms\n**.load = 1.4\n**.maxSize = 300\n"
    outcome = lab.run(lines + "**.stopTime = 20s" + using(protocol))
    assert outcome.group("flowsUnfinished") == 0
    assert outcome.group("afct") < most * outcome.group("psAfct")


def test_a_starved_flow_soon_hears_that_the_link_is_free(lab, engine):
    lines = """
sim-time-limit = 12s
*.numGroups = 2
**.datarate = 1Mbps
**.delay = 20ms
**.numFlows = 1
*.group[0].packetLength = 4000B
*.group[1].protocol = "cbr"
*.group[1].rate = 1.5Mbps
*.group[1].stopTime = 6s
**.forward.queue.packetCapacity = 5
**.sampleInterval = 0.5s
**.probes = ${true, false}
"""
    probing, silent = lab.run(lines, engine=engine).by_run()
    assert max(probing.vector("group[0]", "deliveryRate", 4, 6)) < 0.1e6
    assert mean(probing.vector("group[0]", "deliveryRate", 11)) > 0.8e6
    assert mean(silent.vector("group[0]", "deliveryRate", 11)) < 0.1e6


@pytest.mark.parametrize(("protocol", "least"), [("rcp", 0.98), ("xcp", 0.98), ("jetmax", 0.98), ("piqi", 0.93)])
def test_the_defaults_fill_a_path_of_microseconds(lab, protocol, least):
    lines = "sim-time-limit = 20ms\nwarmup-period = 10ms\n**.datarate = 100Gbps\n**.delay = 5us\n**.numFlows = 10\n"
    outcome = lab.run(lines + "**.startSpread = 1ms\n**.synTimeout = 1ms\n**.minRto = 1ms" + using(protocol))
    assert outcome.link("utilization") > least
    assert outcome.link("lossProbability") == 0


def test_the_first_mean_rtt_is_the_flows_own_unless_it_is_given(lab, engine):
    lines = """
sim-time-limit = 0.3s
*.numGroups = 2
*.group[0].numFlows = 1
*.group[0].startSpread = 0s
*.group[1].accessDelay = 50ms
**.datarate = 10Mbps
**.delay = 1ms
**.forward.queue.packetCapacity = 50
**.initialRtt = ${default, 0.2s}
"""
    learnt, given = (run.vector("router[0].forward.queue", "meanRtt") for run in lab.run(lines, engine=engine).by_run())
    assert learnt[0] == pytest.approx(0.102 + 8000 / 10e6 + 8000 / 1e9), "the longest path's, until a packet comes"
    assert 0.002 < learnt[-1] < 0.004
    assert given[-1] > 0.19


@pytest.mark.parametrize("protocol", ["rcp", "r-tcp", "xcp", "jetmax", "piqi", "rapid", "sack", "cubic"])
def test_a_flow_reaches_the_rate_of_a_link_of_1600_gigabits(lab, protocol):
    lines = "sim-time-limit = 2.5ms\nwarmup-period = 2ms\n**.datarate = 1.6Tbps\n**.delay = 1us\n**.numFlows = 1\n"
    outcome = lab.run(lines + "**.startSpread = 0s\n**.minRto = 20us" + using(protocol))
    assert 0.8 * 1.6e12 < outcome.group("throughput") < 1.01 * 1.6e12


@pytest.mark.parametrize("datarate", ["100Gbps", "1.6Tbps"])
def test_one_packet_can_bring_xcp_any_feedback(lab, engine, datarate):
    lab.write("one.csv", "start_s,size_packets\n0,1000\n")
    lines = f'sim-time-limit = 1s\n**.datarate = {datarate}\n**.delay = 5ms\n**.traceFile = "one.csv"'
    # The handshake, two round trips until the router has counted the flow, and half of one for all the rest.
    assert lab.run(lines + using("xcp"), engine=engine).group("afct") == pytest.approx(0.035, abs=0.0002)


def test_a_timeout_can_be_below_a_millisecond(lab, engine):
    lines = """
sim-time-limit = 3ms
**.datarate = 1Gbps
**.delay = 5us
**.forward.queue.packetCapacity = 1000
**.numFlows = 1
**.startSpread = 0s
**.initialThreshold = 2
**.minRto = 200us
"""
    outage = script(("0.2ms", "router[0]", "down", "true"))
    assert lab.run(lines + outage + using("sack"), engine=engine).group("timeouts") == 3, "after 0.2, 0.6 and 1.4 ms"


def test_slow_start_ends_without_a_timeout_though_it_doubles_the_rtt(lab, engine):
    outcome = lab.run("sim-time-limit = 6s\n**.datarate = 10Mbps\n**.numFlows = 1" + using("sack"), engine=engine)
    assert outcome.group("timeouts") == 0
    assert mean(outcome.vector("router[0].forward", "busyShare", 3)) > 0.99


STREAM = """
sim-time-limit = 3s
**.datarate = 1.2Mbps
**.delay = 1ms
**.forward.queue.packetCapacity = 500
**.packetLength = 1500B
**.numFlows = 1
**.startSpread = 0s
"""


@pytest.mark.parametrize(("slow", "share_lost"), [("1bps", 1), ("0bps", 1), ("0.3Mbps", 0.75)])
def test_a_change_of_rate_reaches_the_packet_under_way(lab, engine, slow, share_lost):
    pause = script((1.003, "router[0]", "datarate", slow), (1.503, "router[0]", "datarate", "1.2Mbps"))
    outcome = lab.run(f"{STREAM}**.rate = 2Mbps\n{pause}{using('cbr')}", engine=engine)
    # The last packet that is sent does not arrive in time.
    assert outcome.group("packetsDelivered") == int(100 * (3 - 0.5 * share_lost - 0.0011))
    assert outcome.link("utilization") == pytest.approx(2.5 / 3 if slow == "0bps" else 1, abs=1e-4)
    assert outcome.link("lossProbability") == 0


def test_an_idle_link_holds_packets_back_while_its_rate_is_zero(lab, engine):
    pause = script((1.05, "router[0]", "datarate", "0bps"), (2.05, "router[0]", "datarate", "1.2Mbps"))
    outcome = lab.run(f"{STREAM}**.rate = 120kbps\n{pause}{using('cbr')}", engine=engine)
    assert (outcome.link("maxQueue"), outcome.group("packetsDelivered")) == (10, 30)
    assert outcome.link("utilization") == pytest.approx(0.1, abs=1e-4)


@pytest.mark.parametrize("slow", ["0bps", "1bps"])
@pytest.mark.parametrize("protocol", ["rcp", "r-tcp", "xcp", "jetmax", "piqi", "rapid", "sack"])
def test_flows_recover_from_a_pause(lab, protocol, slow):
    lines = "sim-time-limit = 30s\n**.datarate = 4Mbps\n**.delay = 20ms\n**.numFlows = 2\n**.load = 0.1\n"
    pause = script((5, "router[0]", "datarate", slow), (6, "router[0]", "datarate", "4Mbps"))
    outcome = lab.run(lines + "**.maxSize = 50\n" + pause + using(protocol))
    assert set(outcome.vector("group[0]", "deliveryRate", 5.1, 6)) == {0}
    assert mean(outcome.vector("group[0]", "deliveryRate", 26)) > 0.7 * 4e6


def test_a_slowdown_is_against_the_rates_that_the_link_had(lab, engine):
    lab.write("one.csv", "start_s,size_packets\n0,100\n")
    lines = 'sim-time-limit = 3s\n**.datarate = 0.8Mbps\n**.traceFile = "one.csv"\n**.rate = 0.8Mbps\n'
    # The flow's last packet is on the wire when the link stops.
    outcome = lab.run(lines + script((1.12, "router[0]", "datarate", "0bps")) + using("fixed"), engine=engine)
    assert outcome.group("meanSlowdown") == pytest.approx(1, abs=0.01)


def test_a_link_cannot_start_without_a_rate(lab, engine):
    done = lab.rcpsim("run", lab.chain("**.datarate = 0bps\nsim-time-limit = 1s\n"), "--engine", engine)
    assert done.returncode == 2
    assert "study.ini:3: " in done.stderr
    assert "only a script" in done.stderr


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (
            "**.integerArithmetic = true\n**.delay = 5us\n**.synTimeout = 1s",
            "study.ini:3: integerArithmetic counts whole milliseconds",
        ),
        ("**.integerArithmetic = true\n**.numFlows = 500\n**.datarate = 1Mbps", "units of 8 kbit/s"),
        ("**.integerArithmetic = true\n**.datarate = 1Tbps\n**.maxUpdateInterval = 50ms", "in 32 bits"),
        ("**.delay = 0.5s", "every SYN is resent"),
        ("**.delay = 5us", "outlasts the run"),
        ("**.startSpread = 2s", "study.ini:3: the flows start at random within startSpread"),
        ('**.delay = 5us\n**.synTimeout = 1s\n**.protocol = "sack"\n**.forward.queue.typename = "PieQueue"', "15 ms"),
        ('**.protocol = "sack"\n**.forward.queue.typename = "PieQueue"', None),
        ("**.integerArithmetic = true", None),
        ("**.delay = 5us\n**.synTimeout = 1s", None),
    ],
)
def test_a_setting_that_does_not_fit_the_path_gets_a_warning(lab, lines, words):
    found = warnings(lab, f"{lines}\nsim-time-limit = 0.5s\n**.numFlows = 1\n**.queue.packetCapacity = 50")
    assert [words in warning for warning in found] == ([True] if words else [])


@pytest.mark.inet
@pytest.mark.parametrize(
    ("lines", "words"),
    [("**.datarate = 100Gbps", "largest window that TCP's header can state"), ("**.sendRawBytes = true", "rounded")],
)
def test_a_headers_own_limit_is_named_before_the_run(lab, lines, words):
    (warning,) = warnings(lab, f"{lines}\nsim-time-limit = 1s\n**.numFlows = 1", engine="inet")
    assert words in warning
