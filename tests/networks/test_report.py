"""What a report says and draws of a Testbed."""

import pytest
from networks.testbeds import of, run
from support import read_csv

FABRIC = """
sim-time-limit = 6s
warmup-period = 3s
*.numLeaves = 2
*.hostsPerLeaf = 2
*.hostDatarate = 40Mbps
*.coreDatarate = 10Mbps
*.delay = 5ms
*.numGroups = 2
*.group[*].sources = string(index)
*.group[*].destinations = string(index + 2)
*.group[*].numFlows = 3 + 2 * index
"""


def reported(lab, outcome):
    done = lab.rcpsim("report", outcome.folder)
    assert (done.returncode, done.stderr) == (0, "")
    return (outcome.folder / "index.html").read_text()


def test_links_are_drawn_by_their_results_and_summarised_by_tier(lab):
    outcome = run(lab, "LeafSpine", '**.protocol = "sack"\n**.queue.typename = "DropTailQueue"' + FABRIC)
    page, results, figures = reported(lab, outcome), outcome.results(), outcome.folder / "figures"
    assert "among 4 hosts, over 8 links of 10 Mbit/s to 40 Mbit/s" in page
    places = {node.path: node for node in results.nodes}
    for name, scalar in (
        ("network", "utilization"),
        ("network-queue", "meanQueue"),
        ("network-loss", "lossProbability"),
    ):
        assert f"General-{name}.pdf" in page
        rows = read_csv(figures / f"General-{name}.csv")
        drawn = {row["module"]: float(row[scalar]) for row in rows}
        assert drawn == pytest.approx(
            {k.interface: results.scalars[k.interface, scalar] for k in results.links.values()}
        )
        assert [float(row["x_to"]) for row in rows] == pytest.approx([places[row["to"]].x for row in rows], abs=0.01)

    upwards = [of(results, f"leaf[{leaf}].ppp[{port}]", "utilization") for leaf in (0, 1) for port in (2, 3)]
    tiers = {row["Links"]: float(row["mean"]) for row in read_csv(figures / "General-tiers.csv")}
    assert tiers["Tier 1 to tier 2"] == pytest.approx(sum(upwards) / 4)
    rows = [line.split(" | ") for line in (outcome.folder / "tables" / "General-tiers.md").read_text().splitlines()[2:]]
    assert [row[0] for row in rows] == [
        "| Hosts to tier 1",
        "| Tier 1 to tier 2",
        "| Tier 2 to tier 1",
        "| Tier 1 to hosts",
    ]
    assert [float(cell) for cell in rows[1][1:4]] == pytest.approx([4, sum(upwards) / 4, max(upwards)], rel=0.01)


def test_groups_are_set_against_their_max_min_rates(lab):
    outcome = run(lab, "LeafSpine", FABRIC)
    page, results = reported(lab, outcome), outcome.results()
    assert "General-network-loss" not in page
    rows = read_csv(outcome.folder / "figures" / "General-max-min.csv")
    assert {row["module"]: 1e6 * float(row["Max-min fair throughput (Mbit/s)"]) for row in rows} == pytest.approx(
        {group: results.scalars[group, "maxMinThroughput"] for group in results.groups}
    )


def test_an_incast_is_judged_by_its_bursts(lab):
    lines = """sim-time-limit = 3s\n*.hostDatarate = 10Mbps\n*.delay = 5ms\n**.pattern = "incast"
**.fanIn = ${fanIn=2, 6}\n**.protocol = ${protocol="rcp", "sack"}
**.burstInterval = 1s\n**.sizeDistribution = "constant"\n"""
    outcome = run(lab, "Star", lines)
    page = reported(lab, outcome)
    assert "bursts of flows from 2 to 6 sources to one destination" in page
    assert "the mean time until the last flow of a burst was done" in page
    drawn = read_csv(outcome.folder / "figures" / "General-meanBurstTime-by-fanIn.csv")
    measured = [outcome.scalar("Star.group[0]", "meanBurstTime", number) for number in range(4)]
    assert sorted(float(row["mean"]) for row in drawn) == pytest.approx(sorted(measured))


def test_fairness_is_judged_against_max_min_rates_and_not_equal_ones(lab):
    # Host 0's own link gives its flow a tenth of what the others get.
    network = """network Own extends Testbed { submodules: host[4]: Host; switch: Switch; connections:
        for i=0..3 { host[i].pppg++ <--> Cable { datarate = i == 0 ? 2Mbps : 42Mbps; delay = i == 1 ? 1ms : 15ms; }
            <--> switch.pppg++; } }"""
    lines = """sim-time-limit = 20s\nwarmup-period = 8s\n*.numGroups = 3\n*.group[*].sources = string(index)
**.destinations = "3"\n**.numFlows = 1\n**.protocol = ${protocol="rcp", "sack"}
**.queue.typename = "" + queueFor(${protocol})\n"""
    outcome = run(lab, network, lines)
    for number in (0, 1):
        rates = [outcome.scalar(f"Own.group[{group}]", "throughput", number) for group in range(3)]
        shares = [rate / fair for rate, fair in zip(rates, (2e6, 20e6, 20e6), strict=True)]
        index = sum(shares) ** 2 / 3 / sum(share**2 for share in shares)
        assert outcome.scalar("Own.monitor", "maxMinIndex", number) == pytest.approx(index)
    page = reported(lab, outcome)
    assert "came closest to max-min fairness with RCP" in page
    assert "most equally" not in page
