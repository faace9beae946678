"""Chandrayana's senders, queues and edges, on both engines."""

import math

import pytest

LINK = """
*.router[0].datarate = 0.8Mbps
*.router[0].delay = 30ms
**.forward.queue.typename = "DropTailQueue"
**.forward.queue.packetCapacity = 25
*.group[*].packetLength = 500B
*.group[*].accessDatarate = 8Mbps
*.group[*].numFlows = 1
*.group[*].protocol = "newreno"
"""
SELFISH = f"""
sim-time-limit = 300s
warmup-period = 20s
*.numGroups = 2
**.forward.queue.typename = "RedQueue"
**.minThreshold = 8
**.maxThreshold = 20
*.group[1].protocol = "binomial"
*.group[1].scheme.l = 0.5
{LINK}"""


def lead(outcome, run=0):
    return outcome.group("throughput", 1, run) / outcome.group("throughput", 0, run)


@pytest.mark.parametrize(
    ("signal", "least", "most"),
    [('**.ecn = true\n**.lossEstimator = "wali"', 0.8, 1.25), ('**.signal = "drop"', 0.6, 1)],
)
def test_remarking_takes_a_selfish_flows_lead_away(lab, engine, signal, least, most):
    """Drops cost more than marks, and put TCP ahead, as in Chandrayana's Fig. 5.16."""
    edge = '*.group[1].edge.typename = ${"NoEdge", "RemarkingEdge"}\n**.exponent = 0.5\n'
    outcome = lab.run(edge + signal + SELFISH, engine=engine)
    assert lead(outcome) > 1.6
    assert least < lead(outcome, run=1) < most
    assert outcome.scalar("Chain.group[1].edge", "addedSignals", 1) > 100


def test_the_two_estimators_of_loss_agree_if_both_average_intervals(lab, engine):
    edge = '*.group[1].edge.typename = "RemarkingEdge"\n**.exponent = 0.5\n**.signal = "drop"\n'
    estimators = '**.lossEstimator = ${"wali", "ewma", "ewma-of-rates"}\n**.forward.queue.typename = "DropTailQueue"'
    outcome = lab.run(edge + estimators + SELFISH, engine=engine)
    assert lead(outcome, run=1) == pytest.approx(lead(outcome), rel=0.2)
    assert lead(outcome, run=2) > 1.6 * lead(outcome)


def test_an_edge_that_is_told_of_tcp_changes_nothing(lab):
    outcome = lab.run('seed-set = 0\n**.edge.typename = ${"NoEdge", "RemarkingEdge"}\n**.ecn = true' + SELFISH)
    assert lead(outcome) == lead(outcome, run=1)


def test_choke_holds_back_a_flow_that_heeds_nothing(lab, engine):
    lines = """
sim-time-limit = 40s
warmup-period = 10s
*.numGroups = 2
*.group[1].protocol = "cbr"
*.group[1].rate = 1Mbps
**.forward.queue.typename = ${"RedQueue", "ChokeQueue"}
"""
    outcome = lab.run(lines + LINK, engine=engine)
    assert outcome.group("throughput") < 0.01 * 0.8e6 < 0.1 * 0.8e6 < outcome.group("throughput", run=1)
    dropped = 1 - outcome.group("throughput", 1, 1) / 1e6
    assert outcome.link("lossProbability", run=1) > 0.6 * dropped, "the packets taken from the queue count too"
    assert math.isnan(outcome.group("burstLosses", 1))


@pytest.mark.parametrize("ecn", ["true", "false"])
def test_probes_find_the_capacity_and_virtual_avq_shortens_the_queue(lab, engine, ecn):
    lines = f"""
sim-time-limit = 60s
warmup-period = 20s
*.router[0].datarate = 2Mbps
*.group[0].accessDatarate = 20Mbps
*.group[0].numFlows = 4
**.ecn = {ecn}
**.forward.queue.typename = "ExpeditingQueue"
**.edge.typename = ${{"NoEdge", "VirtualAvqEdge"}}
**.demandFormula = "gap"
**.probeGap = 2ms
**.edge.alpha = 0.5
# The probes themselves take 8% of so slow a link.
**.edge.gamma = 0.75
"""
    outcome = lab.run(lines + LINK, engine=engine)
    assert outcome.scalar("Chain.group[0].edge", "pathCapacity", 1) == pytest.approx(2e6, rel=1e-6)
    assert outcome.link("meanQueue", run=1) < 0.6 * outcome.link("meanQueue")
    assert outcome.link("utilization", run=1) > 0.5


def test_edges_do_not_take_each_others_probes_for_traffic(lab, engine):
    lines = """
sim-time-limit = 5s
*.numGroups = 3
*.router[0].datarate = 100Mbps
**.forward.queue.typename = "ExpeditingQueue"
**.protocol = "fixed"
*.group[*].rate = 100kbps
*.group[*].numFlows = 1
**.edge.typename = "VirtualAvqEdge"
**.demandFormula = "gap"
"""
    outcome = lab.run(lines, engine=engine)
    for group in range(3):
        edge = f"Chain.group[{group}].edge"
        assert outcome.scalar(edge, "pathCapacity") == pytest.approx(1e8, rel=1e-3)
        assert outcome.scalar(edge, "meanPathDemand") < 1e7, "the link is all but idle"


def test_avq_holds_the_link_at_its_target(lab, engine):
    lines = 'sim-time-limit = 80s\nwarmup-period = 40s\n**.forward.queue.typename = "AvqQueue"\n**.gamma = 0.7\n'
    outcome = lab.run(lines + "**.ecn = true\n**.numFlows = 3\n**.virtualBuffer = 10" + LINK, engine=engine)
    assert outcome.link("utilization") == pytest.approx(0.7, abs=0.03)
    assert outcome.link("lossProbability") == 0


def test_an_outage_is_a_timeout_for_each_doubling(lab, engine):
    changes = "".join(
        f"<set-param t='{t}s' module='router[0]' par='down' value='{down}'/>" for t, down in ((5, "true"), (9, "false"))
    )
    lines = f'sim-time-limit = 20s\n**.script = xml("<s>{changes}</s>")\n**.minRto = 1s\n**.initialThreshold = 4\n'
    outcome = lab.run(lines + "**.forward.queue.packetCapacity = 1000" + LINK, engine=engine)
    assert outcome.group("timeouts") == 3, "after 1, 3 and 7 s"


def test_gaps_at_the_receiver_follow_the_links_losses(lab, engine):
    lines = 'sim-time-limit = 100s\n**.protocol = "fixed"\n**.rate = 0.4Mbps\n**.randomLoss = 0.2'
    outcome = lab.run(lines + LINK, engine=engine)
    packets = outcome.group("packetsDelivered")
    assert outcome.group("packetsLost") == pytest.approx(0.2 * packets, rel=0.1)
    assert outcome.group("burstLosses") == pytest.approx(0.8 * 0.2**2 * packets, rel=0.25)


def test_randomization_lessens_the_bias_against_a_long_rtt(lab):
    lines = """
sim-time-limit = 300s
*.numGroups = 2
*.router[0].datarate = 2Mbps
*.group[*].packetLength = 540B
*.group[1].accessDelay = 10ms
*.group[*].protocol = ${"reno", "randomized"}
"""
    outcome = lab.run(lines + LINK)
    assert outcome.scalar("Chain.monitor", "rttWeightedJainIndex") < 0.9
    assert outcome.scalar("Chain.monitor", "rttWeightedJainIndex", 1) > 0.98


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ('**.edge.typename = "RemarkingEdge"', "marks, which needs scheme.ecn = true"),
        ('**.edge.typename = "VirtualAvqEdge"\n**.protocol = "cbr"\n**.rate = 1Mbps', "cannot act on cbr flows"),
        ('**.probeGap = 1s\n**.edge.typename = "VirtualAvqEdge"', "less than half of probeInterval"),
    ],
)
def test_an_edge_that_cannot_work_is_refused(lab, engine, lines, words):
    done = lab.rcpsim("run", lab.chain(f"{lines}\nsim-time-limit = 1s{LINK}"), "--engine", engine)
    assert done.returncode == 2
    assert "study.ini:3: " in done.stderr
    assert words in done.stderr


def test_newreno_does_not_take_its_own_resends_for_losses(lab):
    lines = """
sim-time-limit = 100s
warmup-period = 50s
repeat = 5
*.router[0].datarate = 10Mbps
*.group[*].accessDatarate = 100Mbps
*.group[*].numFlows = index == 0 ? 7 : 3
**.packetCapacity = 150
**.minThreshold = 50
**.maxThreshold = 120
**.ecn = true
"""
    outcome = lab.run(lines + SELFISH)
    for run in range(5):
        assert sum(outcome.group("throughput", group, run) for group in (0, 1)) > 9.8e6
