"""Which hosts a group's flows go between, and when."""

from collections import Counter

import pytest
from networks.testbeds import of, refusal, run

STAR = "sim-time-limit = 6s\n*.numHosts = 8\n*.hostDatarate = 10Mbps\n*.delay = 2ms\n**.recordVectors = false\n"
TEN_PACKETS = '**.sizeDistribution = "constant"\n**.meanSize = 10\n'
INCAST = '**.pattern = "incast"\n' + TEN_PACKETS


def pairs(outcome):
    return [(int(flow["source"]), int(flow["destination"])) for flow in outcome.flows]


def test_uniform_traffic_offers_a_share_of_its_sources_links_between_all_pairs(lab):
    outcome = run(lab, "Star", '**.sources = "0, 2..4"\n**.load = 0.5\n' + TEN_PACKETS + STAR, "--flows")
    counts = Counter(pairs(outcome))
    assert set(counts) == {(source, other) for source in (0, 2, 3, 4) for other in range(8) if other != source}
    # Each of the 28 pairs expects 54.
    assert 30 < min(counts.values()) <= max(counts.values()) < 80
    assert of(outcome.results(), "group[0]", "throughput") == pytest.approx(0.5 * 4 * 10e6, rel=0.08)
    assert of(outcome.results(), "group[0]", "offeredLoad") == pytest.approx(0.5, rel=0.08)


def test_a_permutation_gives_each_host_one_partner_that_follows_the_seed(lab):
    lines = '**.pattern = "permutation"\n**.load = 0.2\nrepeat = 2\n' + TEN_PACKETS + STAR
    flows = run(lab, "Star", lines, "--flows").flows
    first, second = ({(f["source"], f["destination"]) for f in flows if f["run"] == number} for number in "01")
    for partners in (first, second):
        assert sorted(source for source, _ in partners) == sorted(other for _, other in partners) == list("01234567")
        assert all(source != other for source, other in partners)
    assert first != second


def test_concurrent_flows_keep_their_sources_and_a_web_session_its_pair(lab):
    concurrent = run(lab, "Star", '**.sources = "5, 1, 3"\n**.concurrentFlows = 2\n' + TEN_PACKETS + STAR, "--flows")
    assert {source for source, _ in pairs(concurrent)} == {5, 1}
    assert len({destination for _, destination in pairs(concurrent)}) == 8
    web = run(lab, "Star", "**.webLoad = 0.02\n**.webObjects = 50\n**.webPages = 1\n" + TEN_PACKETS + STAR, "--flows")
    assert len(web.flows) > 20 * len(set(pairs(web))) > 20


def test_one_burst_takes_until_its_last_flow_is_done(lab, engine):
    lines = '**.destinations = "3"\n**.startTime = 1s\n**.protocol = "sack"\n**.queue.packetCapacity = 100\n'
    outcome = run(lab, "Star", lines + INCAST + STAR, "--flows", engine=engine)
    assert pairs(outcome) == [(source, 3) for source in range(8) if source != 3]
    assert {flow["start_s"] for flow in outcome.flows} == {"1"}
    times = [float(flow["fct_s"]) for flow in outcome.flows]
    results = outcome.results()
    assert of(results, "group[0]", "meanBurstTime") == pytest.approx(max(times)) != min(times)
    # The link is full from the first data on: three trips, and 71 packets.
    assert max(times) == pytest.approx(3 * 4e-3 + 71 * 0.8e-3, rel=0.02)
    assert (of(results, "group[0]", "burstsCompleted"), of(results, "group[0]", "burstsUnfinished")) == (1, 0)


def bursts(outcome):
    found = {}
    for flow, pair in zip(outcome.flows, pairs(outcome), strict=True):
        found.setdefault(float(flow["start_s"]), []).append((*pair, float(flow["fct_s"] or "inf")))
    return found


def test_bursts_repeat_with_sources_and_a_destination_drawn_anew(lab, engine):
    lines = "**.fanIn = 3\n**.burstInterval = 0.5s\n**.startTime = 0.49s\nwarmup-period = 1s\n"
    outcome = run(lab, "Star", lines + INCAST + STAR, "--flows", engine=engine)
    found, results = bursts(outcome), outcome.results()
    assert list(found) == pytest.approx([1.49 + 0.5 * number for number in range(10)])
    for flows in found.values():
        sources, destinations, _ = map(set, zip(*flows, strict=True))
        assert (len(sources), len(destinations), sources & destinations) == (3, 1, set())
    assert len({flows[0][1] for flows in found.values()}) > 2
    times = [max(time for _, _, time in flows) for flows in found.values()]
    assert results.vectors["Star.group[0]", "burstTime:vector"][1] == pytest.approx(times[:9])
    assert of(results, "group[0]", "maxBurstTime") == pytest.approx(max(times[:9]))
    assert (of(results, "group[0]", "burstsCompleted"), of(results, "group[0]", "burstsUnfinished")) == (9, 1)


def test_a_burst_can_follow_the_last_or_arrive_at_random(lab):
    following = [*bursts(run(lab, "Star", "**.concurrentFlows = 1\n" + INCAST + STAR, "--flows")).items()]
    assert len(following) > 5
    ends = [start + max(time for _, _, time in flows) for start, flows in following[:-1]]
    assert [start for start, _ in following[1:]] == pytest.approx(ends)
    loaded = run(lab, "Star", "**.load = 0.1\n**.fanIn = 4\n" + INCAST + STAR, "--flows")
    assert {len(flows) for flows in bursts(loaded).values()} == {4}
    assert of(loaded.results(), "group[0]", "offeredLoad") == pytest.approx(0.1, rel=0.2)


def test_the_long_lived_flows_of_an_incast_start_at_once_to_one_host(lab):
    results = run(lab, "Star", "**.fanIn = 3\n**.numFlows = 6\n" + INCAST + STAR).results()
    assert of(results, "group[0]", "meanActiveFlows") == 6
    assert sorted(results.routes["Star.group[0]"].values()) == pytest.approx([1 / 3] * 3 + [1])


@pytest.mark.parametrize(
    "trace",
    [
        "start_s,size_packets,source,destination\n1,5,0,7\n2,5,6,1\n",
        "Flows of Monday\n\nDst;Size (packets);SRC;Start (s)\n7;5;0;1,0\n;;;\n1;5;6;2,0\n",
        "start_s\tsize_packets\tfrom\tto\n1\t5\t0.0\t7.0\n2\t5\t6.0\t1.0\n",
    ],
)
def test_a_trace_names_its_hosts(lab, engine, trace):
    lab.write("trace.csv", trace)
    assert pairs(run(lab, "Star", '**.traceFile = "trace.csv"\n' + STAR, "--flows", engine=engine)) == [(0, 7), (6, 1)]


def test_hosts_that_a_trace_leaves_open_are_drawn(lab):
    lab.write("trace.csv", "start_s,size_packets,source,destination\n" + "1,1,2,\n2,1,NA,3\n" * 100)
    found = pairs(run(lab, "Star", '**.traceFile = "trace.csv"\n' + STAR, "--flows"))
    assert set(found[:100]) == {(2, other) for other in range(8) if other != 2}
    assert set(found[100:]) == {(other, 3) for other in range(8) if other != 3}


def test_a_list_of_flows_replays_between_the_same_hosts(lab):
    first = run(lab, "Star", "**.load = 0.1\n" + TEN_PACKETS + STAR, "--flows")
    again = run(lab, "Star", f'**.traceFile = "{first.folder}/flows.csv"\n' + STAR, "--flows")
    assert len(first.flows) > 100
    assert again.flows == first.flows


def test_a_chain_passes_over_the_hosts_of_a_trace(lab):
    lab.write("trace.csv", "start_s,size_packets,source,src,destination\n1,5,10.0.0.1,a,10.0.0.2\n")
    (flow,) = lab.run('sim-time-limit = 3s\n**.traceFile = "trace.csv"', "--flows").flows
    assert (flow["size_packets"], flow["source"], flow["destination"]) == ("5", "", "")


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("1,5,0,8,", "there is no host[8]: the last is host[7]"),
        ("1,5,2,2,", "a host cannot send to itself"),
        ("1,5,0.5,2,", "a whole number"),
        ("1,5,-1,2,", "a whole number"),
        ("1,5,10.0.0.1,2,", "source"),
        ("1,5,6,2,", "not among the group's sources"),
        ("1,5,0,2,1", "an RTT must be from 0.008 s"),
    ],
)
def test_a_bad_row_is_refused_with_its_line(lab, row, cause):
    lab.write("trace.csv", f"start_s,size_packets,source,destination,rtt_ms\n0,5,0,1,\n{row}\n")
    message = refusal(lab, "Star", '**.traceFile = "trace.csv"\n**.sources = "0..5"\n' + STAR.split("\n", 1)[1])
    assert "trace.csv:3:" in message
    assert cause in message
