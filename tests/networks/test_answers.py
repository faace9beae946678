"""Answers that arithmetic gives, on each engine."""

import pytest
from engines.scenarios import PROTOCOLS
from networks.testbeds import cable_script, of, run

STAR = "sim-time-limit = 8s\nwarmup-period = 4s\n*.numHosts = 5\n*.hostDatarate = 4Mbps\n*.delay = 5ms\n"
FROM_ONE = '*.group[*].sources = "0"\n'


def test_many_senders_share_their_receivers_link(lab, engine):
    results = run(lab, "Star", '**.destinations = "4"\n**.numFlows = 4\n' + STAR, engine=engine).results()
    assert of(results, "group[0]", "throughput") == pytest.approx(4e6, rel=0.02)
    assert of(results, "group[0]", "maxMinThroughput") == pytest.approx(4e6)
    shortfall = 1 - of(results, "group[0]", "throughput") / 4e6
    assert of(results, "monitor", "maxMinDeviation") == pytest.approx(shortfall, abs=0.005)
    assert of(results, "monitor", "maxMinIndex") > 0.999
    assert [of(results, f"host[{host}].ppp[0]", "utilization") for host in range(4)] == pytest.approx(
        [0.25] * 4, rel=0.02
    )


def test_a_flow_whose_bottleneck_is_its_sender_gets_what_the_others_leave(lab, engine):
    lines = """*.numGroups = 3\n*.group[0..1].sources = "0"\n*.group[2].sources = "3"\n*.group[0].destinations = "1"
*.group[1..2].destinations = "2"\n*.group[*].numFlows = index == 2 ? 3 : 1\n"""
    results = run(lab, "Star", lines + STAR, engine=engine).results()
    rates = [of(results, f"group[{group}]", "throughput") for group in range(3)]
    assert rates == pytest.approx([3e6, 1e6, 3e6], rel=0.04)


@pytest.mark.parametrize("queue", ["DropTailQueue", "RedQueue", "ChokeQueue"])
def test_a_host_drops_nothing_and_its_flows_take_turns(lab, engine, queue):
    lines = f"""**.protocol = "cubic"\n**.numFlows = 12\n*.host[*].ppp[*].queue.typename = "{queue}"
*.switch.ppp[*].queue.typename = "DropTailQueue"\n**.queue.packetCapacity = 5\n"""
    results = run(lab, "Star", lines + FROM_ONE + STAR, engine=engine).results()
    assert of(results, "group[0]", "throughput") == pytest.approx(4e6, rel=0.002)
    assert of(results, "group[0]", "jainIndex") > 0.999
    assert of(results, "group[0]", "packetsLost") == of(results, "host[0].ppp[0]", "lossProbability") == 0
    assert of(results, "host[0].ppp[0]", "maxQueue") == 2 * 12


@pytest.mark.parametrize("protocol", ["sack", "cubic", "fast", "highspeed"])
def test_a_window_that_its_host_holds_back_stops_growing(lab, protocol):
    lines = f'**.protocol = "{protocol}"\n**.numFlows = 1\n**.watchFlows = 1\n**.queue.typename = "DropTailQueue"\n'
    results = run(lab, "Star", lines + FROM_ONE + STAR).results()
    # The path holds 12 packets, and the host two more.
    assert 12 < max(results.vectors["Star.group[0].flow[0]", "window:vector"][1]) < 2 * 14 + 2
    assert of(results, "group[0]", "throughput") == pytest.approx(4e6, rel=0.002)


def test_datagrams_wait_for_a_link_that_is_too_slow_for_them(lab, engine):
    lines = '**.protocol = "cbr"\n**.rate = 3Mbps\n**.numFlows = 2\n'
    results = run(lab, "Star", lines + FROM_ONE + STAR, engine=engine).results()
    assert of(results, "group[0]", "throughput") == pytest.approx(4e6, rel=0.002)
    assert of(results, "host[0].ppp[0]", "maxQueue") == 4


@pytest.mark.parametrize("protocol", PROTOCOLS)
def test_every_protocol_fills_a_link_that_two_hosts_send_to(lab, protocol):
    lines = f"""sim-time-limit = 30s\nwarmup-period = 20s\n**.protocol = "{protocol}"\n**.numFlows = 4
**.sources = "0, 1"\n**.destinations = "2"\n**.ppp[*].queue.typename = "" + queueFor("{protocol}")\n*.delay = 15ms\n"""
    results = run(lab, "Star", lines + STAR.split("\n", 2)[2].replace("*.delay = 5ms\n", "")).results()
    assert 0.8 * 4e6 < of(results, "group[0]", "throughput") <= 4.001e6


@pytest.mark.parametrize(("spines", "rate"), [(1, 2e6), (3, 6e6)])
def test_flows_spread_over_the_spines(lab, engine, spines, rate):
    lines = f"""
        sim-time-limit = 12s
        warmup-period = 8s
        seed-set = 0
        *.numLeaves = 2
        *.numSpines = {spines}
        *.hostDatarate = 8Mbps
        *.coreDatarate = 2Mbps
        *.delay = 10ms
        **.sources = "0..3"
        **.destinations = "4..7"
        **.numFlows = 16
    """
    results = run(lab, "LeafSpine", lines, engine=engine).results()
    assert of(results, "group[0]", "throughput") == pytest.approx(rate, rel=0.03)


@pytest.mark.parametrize(("destination", "links"), [(1, 2), (2, 4), (15, 6)])
def test_a_lone_flow_in_a_fat_tree_takes_the_time_of_its_path(lab, engine, destination, links):
    lab.write("lone.csv", f"start_s,size_packets,source,destination\n3,200,0,{destination}\n")
    lines = 'sim-time-limit = 3.2s\n*.hostDatarate = 100Mbps\n*.delay = 1ms\n**.traceFile = "lone.csv"\n'
    lines += "**.recordVectors = false"
    results = run(lab, "FatTree", lines, engine=engine).results()
    # The handshake's packets have 71 B, and each link stores the last packet before it sends it on.
    assert of(results, "group[0]", "afct") == pytest.approx(
        links * (3e-3 + 2 * 5.68e-6) + (199 + links) * 80e-6, rel=1e-3
    )
    assert of(results, "group[0]", "psAfct") == pytest.approx(links * 3e-3 + 200 * 80e-6)
    assert len(results.routes["FatTree.group[0]"]) == links


def test_a_flows_own_delay_adds_to_its_round_trip_and_not_to_its_wait_for_a_turn(lab, engine):
    lab.write("lone.csv", "start_s,size_packets,source,destination,rtt_ms\n5,500,1,0,100\n")
    results = run(lab, "Star", '**.traceFile = "lone.csv"\n' + STAR, engine=engine).results()
    assert of(results, "group[0]", "afct") == pytest.approx(0.15 + 501 * 2e-3, rel=0.02)


def test_a_script_changes_cables(lab, engine):
    own, far = "src-module='host[0]' dest-module='switch'", "src-module='switch' src-gate='pppg$o[1]'"
    script = cable_script(
        (2, own, "datarate", "0bps"), (3, own, "datarate", "2Mbps"), (5, far, "down", "true"), (6, far, "down", "false")
    )
    lines = '*.sampleInterval = 0.5s\nwarmup-period = 0s\n**.protocol = "cbr"\n**.rate = 3Mbps\n**.numFlows = 1\n'
    lines += '**.destinations = "1"\n' + script + FROM_ONE + STAR.replace("warmup-period = 4s\n", "")
    rates = run(lab, "Star", lines, engine=engine).results().vectors["Star.group[0]", "deliveryRate:vector"][1]
    assert rates[1::2] == pytest.approx([3e6, 3e6, 0, 2e6, 2e6, 0, 2e6, 2e6], abs=4e4)


def test_rcp_and_tcp_share_a_coexistence_queue(lab, engine):
    lines = """sim-time-limit = 40s\nwarmup-period = 25s\n*.numGroups = 2\n*.group[1].protocol = "sack"
*.group[*].sources = string(index)\n**.destinations = "2"\n*.group[*].numFlows = 2\n*.hostDatarate = 2Mbps
*.switch.ppp[2].queue.typename = "CoexistenceQueue"\n*.delay = 20ms\n**.queue.packetCapacity = 20\n*.numHosts = 3\n"""
    results = run(lab, "Star", lines, engine=engine).results()
    assert [of(results, f"group[{group}]", "throughput") for group in (0, 1)] == pytest.approx([1e6, 1e6], rel=0.25)


@pytest.mark.inet
def test_inets_own_tcp_runs_on_the_hosts_that_no_other_uses(lab):
    lines = """*.numGroups = 2\n*.group[1].protocol = "inet"\n*.group[*].sources = string(index)\n**.numFlows = 1
*.group[*].destinations = string(index + 2)\n**.tcp.advertisedWindow = 30000\n"""
    results = run(lab, "Star", lines + STAR, engine="inet").results()
    assert [of(results, f"group[{group}]", "throughput") for group in (0, 1)] == pytest.approx([4e6, 4e6], rel=0.01)
