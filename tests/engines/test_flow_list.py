"""The columns of flows.csv, and the quantiles that the distribution is drawn from."""

import math

import pytest
from support import read_csv

TWO_GROUPS = """
    sim-time-limit = 5s
    *.numGroups = 2
    *.router[0].datarate = 8Mbps
    *.group[1].protocol = "sack"
    *.group[1].flowDelay = 25ms
"""


def test_a_flow_has_its_id_protocol_rtt_and_slowdown(lab, engine):
    lab.write("t.csv", "group,start_s,size_packets\n1,0.5,10\n0,2,100\n1,4.9,5\n")
    flows = lab.run(TWO_GROUPS + '    **.traceFile = "t.csv"', "--flows", engine=engine).flows
    assert [(flow["flow_id"], flow["protocol"], float(flow["rtt_s"]), flow["resends"]) for flow in flows] == [
        ("0", "sack", 0.15, "0"),
        ("1", "rcp", 0.1, "0"),
        ("2", "sack", 0.15, "0"),
    ]
    # Alone, a flow takes one and a half round trips, and a millisecond for each packet.
    for flow, alone in zip(flows, (0.225 + 0.01, 0.15 + 0.1), strict=False):
        assert float(flow["slowdown"]) == pytest.approx(float(flow["fct_s"]) / alone, rel=1e-5)
    assert (flows[2]["fct_s"], flows[2]["slowdown"]) == ("", "")


def test_each_packet_that_a_queue_drops_is_one_resend(lab, engine):
    lab.write("t.csv", "start_s,size_packets\n0,300\n")
    lines = 'sim-time-limit = 20s\n**.datarate = 2Mbps\n**.protocol = "sack"\n**.traceFile = "t.csv"\n'
    outcome = lab.run(lines + "**.forward.queue.packetCapacity = 8", "--flows", engine=engine)
    # The queue was offered the flow's packets, their resends, and the SYN.
    (flow,) = outcome.flows
    resends = int(flow["resends"])
    assert resends == outcome.group("packetsLost") > 5
    assert outcome.link("lossProbability") == pytest.approx(resends / (300 + resends + 1), rel=0.01)


def test_the_distribution_is_that_of_the_listed_flows(lab, engine):
    lines = (
        'sim-time-limit = 8s\nrepeat = 2\n**.datarate = 4Mbps\n**.protocol = "sack"\n**.load = 0.6\n**.meanSize = 10\n'
    )
    outcome = lab.run(lines + "report-figures = fct-distribution", "--flows", engine=engine)
    done = [flow for flow in outcome.flows if flow["fct_s"]]
    first, scalars = sorted(float(flow["fct_s"]) for flow in done if flow["run"] == "0"), outcome.results().scalars
    for level in (25, 500, 900, 1000):
        exact = first[math.ceil(len(first) * level / 1000) - 1]
        assert scalars["Chain.group[0]", f"binFctQuantile[{level}]"] == pytest.approx(exact, rel=0.005)

    assert lab.rcpsim("report", outcome.folder).returncode == 0
    curve = read_csv(outcome.folder / "figures" / "General-fct-distribution.csv")
    assert [float(curve[end]["share"]) for end in (0, -1)] == [0, 1]
    for point in curve[1:]:
        # Times are good to 0.25%, and the quantiles are 0.025 apart.
        low, high = (sum(float(f["fct_s"]) <= float(point["fct_s"]) * by for f in done) for by in (0.995, 1.005))
        assert low / len(done) - 0.025 <= float(point["share"]) <= high / len(done) + 0.025
