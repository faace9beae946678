"""Each gets its file, its line and its cause, before any run."""

import pytest
from networks.testbeds import cable_script, refusal, study

CABLE = "Cable { datarate = 1Mbps; delay = 10ms; }"
TO_HUB = f"for i=0..2 {{ host[i].pppg++ <--> {CABLE} <--> hub.pppg++; }}"


def own(submodules="", connections=TO_HUB, before=""):
    """The further submodules are on line 4, and the connections on line 6."""
    return f"""{before} network Own extends Testbed {{
submodules: host[3]: Host; hub: Switch;
{submodules}
connections:
{connections}
}}"""


IN_THE_INI_FILE = [
    ("Star", '**.sources = "0..8"', "there is no host[8]: the last is host[7]"),
    ("Star", '**.destinations = "99999999999999999999"', "there is no host[99999999999999999999]"),
    ("Star", '**.sources = "0, 0"', "names host 0 twice"),
    ("Star", '**.sources = "3..1"', "a range must rise"),
    ("Star", '**.sources = "host[1]"', "indices of host[] are wanted"),
    ("Star", '**.destinations = "2"\n**.sources = "0..3"', "a host cannot send to itself"),
    ("Star", '**.fanIn = 8\n**.pattern = "incast"', "only 7 sources to choose from"),
    ("Star", "**.fanIn = 2", 'no effect without pattern = "incast"'),
    ("Star", '**.pattern = "permutaton"', "Did you mean 'permutation'?"),
    ("Star", '**.webLoad = 0.1\n**.pattern = "incast"', "cannot be an incast"),
    ("Star", '**.pattern = "incast"\n**.protocol = "cbr"\n**.rate = 1Mbps', "must be long-lived"),
    ("Star", '**.edge.typename = "RemarkingEdge"\n**.protocol = "sack"\n**.ecn = true', "looks after one path"),
    ("Star", '**.ppp[*].queue.typename = "DropTailQueue"\n**.numFlows = 1', "no queue on their path gives them a rate"),
    ("Star", "*.delay = 1us\n**.numFlows = 1", "cannot hold one packet"),
    ("Star", "*.host[*].ppp[*].queue.packetCapacity = 5", "the network sets this itself"),
    ("Star", "*.host[8].ppp[0].queue.alpha = 0.1", "The size of host[] is 8"),
    ("Star", "*.switch.ppp[8].queue.alpha = 0.1", "the network has no switch.ppp[8]"),
    ("Star", "*.group[1].numFlows = 1", "The size of group[] is 1"),
    ("Star", "*.group[0].firstLink = 1", "there is no parameter 'firstLink'"),
    ("Star", "*.switch.pppg$o[0].channel.datarate = 0bps", "needs a datarate above 0bps"),
    ("Star", '**.burstInterval = 1ns\n**.pattern = "incast"', "could not end"),
    ("Star", cable_script((1, "src-module='host[0]' dest-module='host[1]'", "down", "true")), "no connection from"),
    ("Star", cable_script((1, "src-module='swich' src-gate='pppg[1]'", "down", "true")), "Did you mean 'switch'?"),
    ("Star", cable_script((1, "src-module='switch' src-gate='pppg[9]'", "down", "true")), "no connected gate"),
    ("FatTree", "*.k = 5", "it must be even"),
    ("FatTree", "*.k = 42", "it must be at most 40"),
    (
        own(connections=TO_HUB.replace("0..2", "0..1")),
        '**.destinations = "2"',
        "there is no path from Own.host[0] to Own.host[2]",
    ),
]


@pytest.mark.parametrize(("network", "lines", "cause"), IN_THE_INI_FILE, ids=[case[2] for case in IN_THE_INI_FILE])
def test_a_mistake_in_the_ini_file(lab, engine, network, lines, cause):
    message = refusal(lab, network, lines, engine)
    assert "study.ini:3: " in message
    assert cause in message


IN_NED = [
    (own(connections=TO_HUB.replace("0..2", "0..3")), 6, "Own has no submodule host[3]"),
    (own(connections=TO_HUB.replace("hub.pppg++", "hub.ppg++")), 6, "Did you mean 'pppg'?"),
    (own(connections=TO_HUB.replace("hub.pppg++", "hub.pppg")), 6, "is a vector: write pppg++"),
    (own(connections=TO_HUB.replace("hub.pppg++", "hub.pppg[i]")), 6, "has no gate pppg[0]"),
    (own(connections=TO_HUB.replace("<-->", "-->")), 6, "needs an output gate at Own.host[0], such as pppg$o"),
    (own(connections=TO_HUB.replace(f"{CABLE} <--> ", "")), 6, "there must be one Cable"),
    (own(connections=TO_HUB.replace("datarate = 1Mbps; ", "")), 6, "needs a datarate above 0bps"),
    (own(connections=TO_HUB.replace("10ms", "-1ms")), 6, "it must be at least 0s"),
    (own(connections=TO_HUB.replace("10ms", "10")), 6, "delay"),
    (own(connections=TO_HUB.replace("host[i]", "host[i / 1]")), 6, "an integer is wanted"),
    (own(connections=f"host[0].pppg$o++ --> {CABLE} --> hub.pppg$i++;"), 3, "is not connected"),
    (own(connections="for i=0..99999, for j=0..99999 { }"), 6, "more than 4,000,000 times"),
    (own("more[1000000000]: Switch;"), 4, "the limit is 20,000"),
    (own("loop: Loop;", before="module Loop { submodules: inner: Loop; }"), 2, "nested more than 40 deep"),
]


@pytest.mark.parametrize(("network", "line", "cause"), IN_NED, ids=[case[2] for case in IN_NED])
def test_a_mistake_in_ned(lab, engine, network, line, cause):
    message = refusal(lab, network, "", engine)
    assert f"Own.ned:{line}: " in message
    assert cause in message


ONLY_FOR_INET = [
    (own("radio: inet.node.inet.StandardHost;"), 4),
    (own("own: Thing;", before="simple Thing {}"), 4),
    (own("own: Switch { hasOspf = true; }"), 4),
    (own("own: Busy;", before="module Busy extends Host { submodules: more: Host; }"), 4),
    (own(connections=TO_HUB.replace("Cable {", "named: Cable {")), 6),
    (own(connections=TO_HUB.replace("10ms", "uniform(1ms, 2ms)")), 6),
    (own(connections=TO_HUB.replace("Cable {", "Cable { length = 1m;")), 6),
    (own(connections=TO_HUB.replace("pppg", "ethg")), 6),
    (own(connections=TO_HUB.replace("i=0..2", "i=0..2, if bernoulli(0.5) == 1")), 6),
]


@pytest.mark.parametrize(("network", "line"), ONLY_FOR_INET, ids=range(len(ONLY_FOR_INET)))
def test_ned_that_the_embedded_engine_cannot_follow_points_to_inet(lab, network, line):
    message = refusal(lab, network, "")
    assert f"Own.ned:{line}: " in message
    assert "--engine inet" in message


@pytest.mark.inet
def test_inet_runs_such_ned(lab):
    network = own(connections=TO_HUB.replace("Cable {", "named: Cable {").replace("10ms", "uniform(9ms, 11ms)"))
    results = lab.run(study(lab, network, "sim-time-limit = 2s\n**.numFlows = 1"), engine="inet").results()
    assert len({link.delay for link in results.links.values()}) == 6
    assert results.scalars["Own.group[0]", "packetsDelivered"] > 50


def test_a_missing_import_is_named(lab):
    study(lab, own(), "sim-time-limit = 1s")
    lab.write("Own.ned", "import rcpsim.networks.Testbed;\n" + own())
    assert (
        "Own.ned:3: there is no type 'Host' here; add the line: import rcpsim.networks.Host;"
        in lab.rcpsim("run", "study.ini").stderr
    )


@pytest.mark.parametrize(
    ("network", "lines", "cause"),
    [
        ("LeafSpine", "*.numLeaves = 300\n*.numSpines = 300", "the limit is 100,000"),
        ("LeafSpine", "*.numLeaves = 10000\n*.numSpines = 10000\n*.hostsPerLeaf = 1", "more than 20,000"),
        ("LeafSpine", "*.numLeaves = 1\n*.hostsPerLeaf = 1", "at least two hosts"),
        (
            own(
                "far[300]: Switch;",
                TO_HUB.replace("0..2", "0..1") + f" hub.pppg++ <--> {CABLE} <--> far[0].pppg++; "
                f"far[i].pppg++ <--> {CABLE} <--> far[i + 1].pppg++ for i=0..298; "
                f"far[299].pppg++ <--> {CABLE} <--> host[2].pppg++;",
            ),
            "",
            "IP's hop limit allows 255",
        ),
    ],
    ids=["links", "nodes", "hosts", "hops"],
)
def test_a_network_of_the_wrong_size(lab, network, lines, cause):
    assert cause in refusal(lab, network, lines)


@pytest.mark.inet
def test_a_host_cannot_have_two_tcps(lab):
    assert "which has one TCP" in refusal(lab, "Star", '*.group[1].protocol = "inet"\n*.numGroups = 2', "inet")


@pytest.mark.inet
@pytest.mark.parametrize(
    ("network", "lines", "cause"), [IN_THE_INI_FILE[i] for i in (0, 5, 6, 11, 19, 24)], ids=range(6)
)
def test_plain_opp_run_refuses_them_too(lab, network, lines, cause):
    done = lab.opp_run(study(lab, network, lines + "\nsim-time-limit = 1s"))
    assert done.returncode != 0
    assert cause.removeprefix("it ") in done.stdout + done.stderr
