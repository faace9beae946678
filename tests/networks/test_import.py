"""`rcpsim import`, on small files of each format."""

import re

import pytest
from networks.testbeds import of, short
from support import read_csv

# A degree of the equator is 111.195 km, which light in glass crosses in this long.
DEGREE = 111.195 / 200_000
SITES = {"West": (0, 0), "Middle": (0, 10), "East": (0, 30), "Lost": None, "Alone": (5, 5)}
LINKS = [(0, 1, 1e9), (0, 1, 1e9), (1, 2, 4e9), (2, 3, None), (2, 2, 1e9)]


def graphml(sites=SITES, links=LINKS, kind="undirected"):
    keys = [("node", "label", "string"), ("node", "Latitude", "double"), ("node", "Longitude", "double")]
    keys += [("edge", "LinkSpeedRaw", "double")]
    return "\n".join(
        [
            '<?xml version="1.0" encoding="utf-8"?><graphml xmlns="http://graphml.graphdrawing.org/xmlns">',
            *(
                f'<key attr.name="{name}" attr.type="{type_}" for="{owner}" id="{name}"/>'
                for owner, name, type_ in keys
            ),
            f'<graph edgedefault="{kind}">',
            *(
                f'<node id="{index}"><data key="label"><![CDATA[{label}]]></data>'
                + (f'<data key="Latitude">{at[0]}</data><data key="Longitude">{at[1]}</data>' if at else "")
                + "</node>"
                for index, (label, at) in enumerate(sites.items())
            ),
            *(
                f'<edge source="{a}" target="{b}">' + f'<data key="LinkSpeedRaw">{rate}</data>' * bool(rate) + "</edge>"
                for a, b, rate in links
            ),
            "</graph></graphml>",
        ]
    )


def gml():
    nodes = (
        f'node [ id {index} label "{label}" ' + (f"Latitude {at[0]}.0 Longitude {at[1]}.0" if at else "") + " ]"
        for index, (label, at) in enumerate(SITES.items())
    )
    edges = (f"edge [ source {a} target {b} " + f"LinkSpeedRaw {rate}" * bool(rate) + " ]" for a, b, rate in LINKS)
    return "\n".join(['Creator "a graph [ tool"', "graph [", *nodes, *edges, "]"])


HPCC = """5 2 4
1 3
0 1 100Gbps 1000ns 0
2 1 25Gbps 0.002ms 0
1 3 400Gbps 1us 0.001
4 3 100Gbps 1000ns 0

First line: nodes
"""
HPCC_FLOWS = "2\n0 4 3 100 2000000 2\n2 4 3 100 1000000 2.0001\n4 0 3 100 5000 2.0002\n\nFirst line: # of flows\n"
HTSIM = "Nodes 16\nConnections 2\n0->15 start 0 size 2000000\n7->5 id 2 start 3000000 size 41030"


def imported(lab, text, *flags, name="net.txt", out="study"):
    (lab.folder / name).write_bytes(text if isinstance(text, bytes) else text.encode())
    done = lab.rcpsim("import", name, *flags, "--out", out)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def results_of(lab, *options, engine="embedded"):
    return lab.run(lab.folder / "study" / "omnetpp.ini", *options, engine=engine).results()


def cables(results):
    return sorted((short(k.from_node), short(k.to_node), k.datarate, k.delay) for k in results.links.values())


@pytest.mark.parametrize("text", [graphml(), gml()], ids=["graphml", "gml"])
def test_a_graph_gets_delays_from_its_coordinates_and_says_what_was_assumed(lab, text):
    said = imported(lab, text)
    for words in ("1 of 5 links give no speed. They get 1 Gbit/s", "without coordinates (Lost)", "1 node (Alone)"):
        assert words in said
    assert "1 link from a node to itself" in said
    assert "Several links join 1 pair of nodes" in said
    results = results_of(lab)
    from_middle = [(far, rate, delay) for near, far, rate, delay in cables(results) if near == "Middle"]
    assert from_middle == [
        ("East", 4e9, pytest.approx(20 * DEGREE, rel=1e-5)),
        *[("West", 1e9, pytest.approx(10 * DEGREE, rel=1e-5))] * 2,
        ("host[1]", 6e9, 0),
    ]
    assert ("Lost", "East", 1e9, 0.00556) in cables(results)
    places = {node.label: node.x for node in results.nodes}
    assert (places["East"] - places["West"]) / (places["Middle"] - places["West"]) == pytest.approx(3, rel=1e-3)
    assert of(results, "group[0]", "flowsCompleted") > 1000
    assert of(results, "group[0]", "flowsUnfinished") == 0
    assert of(results_of(lab, "-c", "LongFlows"), "monitor", "maxMinDeviation") < 0.1


def test_flags_overrule_the_assumptions(lab, engine):
    imported(lab, graphml(), "--datarate", "2.5Gbps", "--delay", "7ms", "--host-datarate", "100Mbps")
    found = cables(results_of(lab, "--set", "sim-time-limit=1ms", "--set", "*.delayScale=2", engine=engine))
    assert {("Lost", "East", 2.5e9, 0.014), ("host[3]", "Lost", 100e6, 0)} <= set(found)
    assert {rate for near, far, rate, _ in found if (near, far) == ("Middle", "East")} == {4e9}


def test_a_directed_graph_has_a_rate_each_way(lab, engine):
    imported(lab, graphml(links=[(0, 1, 1e9), (1, 0, 2e9), (1, 2, 3e9)], kind="directed"))
    rates = {found[:2]: found[2] for found in cables(results_of(lab, "--set", "sim-time-limit=1ms", engine=engine))}
    assert [rates[ends] for ends in (("West", "Middle"), ("Middle", "West"), ("East", "Middle"))] == [1e9, 2e9, 3e9]


def test_names_stay_text(lab, engine):
    names = [
        '"; } evil: Host; //',
        "<script>alert(1)</script>",
        "${x=1,2}\\",
        "=SUM(A1)",
        "Zürich\nnetwork",
        "host",
        "for",
        "北京",
        "東京",
    ]
    said = imported(
        lab,
        graphml({name: (index, index % 3) for index, name in enumerate(names)}, [(i, i + 1, 1e9) for i in range(8)]),
        name='${my} "net".xml',
    )
    assert "Wrote MyNet.ned" in said
    outcome = lab.run(lab.folder / "study" / "omnetpp.ini", "--set", "sim-time-limit=50ms", engine=engine)
    assert sorted(node.label for node in outcome.results().nodes if node.tier) == sorted(
        n.replace("\n", " ") for n in names
    )
    if engine == "embedded":
        assert lab.rcpsim("report", outcome.folder).returncode == 0
        page = (outcome.folder / "index.html").read_text()
        assert "&lt;script&gt;alert(1)" in page
        assert "<script>alert" not in page
        assert "'=SUM(A1)" in {row["label"] for row in read_csv(outcome.folder / "tables" / "nodes.csv")}


def test_hpccs_topology_and_the_flows_that_its_first_line_counts(lab):
    lab.write("flows.txt", HPCC_FLOWS)
    said = imported(lab, HPCC, "--flows", "flows.txt")
    assert "counts 2 flows, and 3 follow" in said
    assert "The first flow starts at 2 s" in said
    assert (lab.folder / "study" / "flows.trace.csv").read_text().splitlines()[1:] == [
        "0,2000000,0,2",
        "0.0001,1000000,1,2",
    ]
    results = results_of(lab)
    assert {("host[1]", "Switch1", 25e9, 2e-6), ("Switch3", "Switch1", 400e9, 1e-6)} <= set(cables(results))
    assert sorted(link.loss for link in results.links.values()) == [0] * 6 + [0.001] * 2
    assert (of(results, "group[0]", "flowsCompleted"), of(results, "group[0]", "packetsDelivered")) == (2, 3000)
    imported(lab, HPCC, "--flows", "flows.txt", "--all-flows", "--keep-starts")
    assert (lab.folder / "study" / "flows.trace.csv").read_text().splitlines()[3:] == ["2.0002,5000,2,0"]


def test_htsims_matrix_gets_a_fat_tree_and_its_starts_are_picoseconds(lab):
    assert "k = 4" in imported(lab, HTSIM, "--datarate", "40Gbps")
    outcome = lab.run(lab.folder / "study" / "omnetpp.ini", "--flows")
    assert [(f["start_s"], f["size_packets"], f["source"], f["destination"]) for f in outcome.flows] == [
        ("0", "488", "0", "15"),
        ("0.000003", "10", "7", "5"),
    ]
    assert all(flow["fct_s"] for flow in outcome.flows)
    assert {(link.datarate, link.delay) for link in outcome.results().links.values()} == {(40e9, 1e-6)}


@pytest.mark.parametrize(
    ("clean", "saved"),
    [
        (HPCC, ("My fabric\n\n" + HPCC.replace(" ", "\t").lower().replace("\n", "\r\n")).encode("utf-16")),
        (HPCC, HPCC.replace(" ", ";").encode("utf-8-sig")),
        (HTSIM, ("# made by hand\n" + HTSIM.replace("->", " -> ").upper().replace("\n", "  \n\n")).encode()),
        (gml(), gml().replace("Latitude", "latitude").replace("\n", "\r\n").encode("utf-8-sig")),
    ],
    ids=["utf-16", "semicolons", "typed", "gml"],
)
def test_a_file_as_people_save_it_gives_the_same_study(lab, clean, saved):
    imported(lab, clean, out="clean")
    imported(lab, saved, out="saved")
    clean, saved = (
        {file.name: file.read_text() for file in (lab.folder / out).glob("[!.]*")} for out in ("clean", "saved")
    )
    assert saved == clean


@pytest.mark.parametrize(
    ("text", "line", "cause"),
    [
        (HTSIM + " send_done_trigger 1", 4, "'send_done_trigger' cannot be imported: rcpsim has no triggers"),
        ("Triggers 1\n" + HTSIM, 1, "rcpsim has no triggers"),
        (HTSIM + "\nfailure switch_type AGG switch_id 0 link_id 0", 5, "rcpsim has no failures"),
        (HTSIM + " prio 1", 4, "'prio' cannot be imported"),
        (HTSIM.replace("Connections 2", "Connections 3"), 2, "counts 3 connections, but there are 2"),
        (HTSIM.replace("0->15", "0->16"), 3, "there is no node 16"),
        (HTSIM.replace("0->15", "15->15"), 3, "cannot send to itself"),
        (HTSIM.replace("size 2000000", "size 0"), 3, "never ends"),
        (HPCC.replace("25Gbps", "25"), 4, "'25' is not a rate in bits with its unit"),
        (HPCC.replace("25Gbps", "25GBps"), 4, "'25GBps' is not a rate in bits"),
        (HPCC.replace("4 3 100", "7 3 100"), 6, "there is no node 7"),
        (HPCC.replace("5 2 4", "5 2 9"), 8, "counts 9 links, but only 4 follow"),
        (HPCC.replace("5 2 4", "5000000000 2 4"), 1, "the limit is 20,000"),
        (HPCC_FLOWS.replace("2 4 3", "2 4 4"), 3, "several priority groups"),
        (graphml().replace("</graph>", ""), 17, "not well-formed XML"),
        (gml().replace("target 3", "target 9"), 0, "undefined target 9"),
        (graphml({"A": (0, 0), "B": (95, 0)}, [(0, 1, 1e9)]), 0, "the node 'B' has the latitude"),
        (graphml(links=[(0, 1, -5)]), 0, "the link from 'West' to 'Middle'"),
        (graphml(links=[]), 0, "no link between two nodes"),
        ("start_s,size_packets,source\n1,2,3\n", 0, "A trace needs no import"),
        ("", 0, "the file is empty"),
        ("Minutes of the meeting\n", 0, "neither GraphML nor GML"),
    ],
    ids=lambda value: value[:30] if isinstance(value, str) else value,
)
def test_what_cannot_be_imported_is_refused_by_name_and_nothing_is_written(lab, text, line, cause):
    (lab.folder / "net.txt").write_text(text)
    done = lab.rcpsim("import", "net.txt", "--out", "study")
    assert done.returncode == 2
    assert re.match(rf"rcpsim: net.txt{f':{line}' * bool(line)}: .*{re.escape(cause)}", done.stderr), done.stderr
    assert not (lab.folder / "study").exists()


def test_a_flow_to_a_switch_is_refused(lab):
    lab.write("net.txt", HPCC)
    lab.write("flows.txt", HPCC_FLOWS.replace("2 4 3", "2 3 3"))
    assert (
        "flows.txt:3: node 3 is no host"
        in lab.rcpsim("import", "net.txt", "--flows", "flows.txt", "--out", "study").stderr
    )


def test_a_file_that_was_edited_since_is_not_replaced(lab):
    imported(lab, HTSIM)
    imported(lab, HTSIM, "--delay", "2us")
    ini = lab.folder / "study" / "omnetpp.ini"
    ini.write_text(edited := ini.read_text() + "repeat = 3\n")
    done = lab.rcpsim("import", "net.txt", "--out", "study")
    assert (done.returncode, ini.read_text()) == (2, edited)
    assert "2us" in (lab.folder / "study" / "Net.ned").read_text()
