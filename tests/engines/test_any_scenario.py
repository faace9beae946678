"""The embedded engine and the report, on a network that is no Chain."""

import copy
import json

import pytest
from scenario_runs import call_engine, results_of, scenario_of
from support import read_csv

NODES = ["sender", "west", "north", "south", "east", "receiver"]
# Each way, in Mbit/s. The sender's comes first.
CABLES = {
    ("sender", "west"): 400,
    ("west", "north"): 40,
    ("north", "east"): 400,
    ("west", "south"): 80,
    ("south", "east"): 400,
    ("east", "receiver"): 400,
}
NORTH, SOUTH = "Diamond.west.north", "Diamond.west.south"
LINES = "sim-time-limit = 20s\nwarmup-period = 10s\n**.delay = 5ms\n**.packetCapacity = 100\n"


def diamond(lab, lines, cables=CABLES):
    """A Chain's groups and its first link's kind, on other nodes. All groups have the same two hosts."""
    scenario = json.loads(json.dumps(scenario_of(lab, lines + LINES)).replace("Chain", "Diamond"))
    model, record = scenario["links"][0], scenario["record"]
    of_model = [statistic for statistic in record["statistics"] if statistic["module"].startswith(model["module"])]
    scenario["nodes"] = [{"name": f"Diamond.{name}", "forwards": name in NODES[1:-1]} for name in NODES]
    scenario["links"] = []
    for ends, megabits in cables.items():
        for near, far in (ends, ends[::-1]):
            module = f"Diamond.{near}.{far}"
            link = copy.deepcopy(model) | {"from": NODES.index(near), "to": NODES.index(far), "module": module}
            link["parameters"]["datarate"], link["queue"]["path"] = megabits * 1e6, f"{module}.queue"
            scenario["links"].append(link)
            record["statistics"] += [s | {"module": s["module"].replace(model["module"], module)} for s in of_model]
    for group in scenario["groups"]:
        group |= {"source": 0, "destination": 5}
    return scenario


def test_flows_take_both_paths_and_get_their_fair_rates_on_each(lab):
    results = results_of(diamond(lab, "**.numFlows = 20\n"), lab.folder / "out")
    shares = {results.links[link].interface: share for link, share in results.routes["Diamond.group[0]"].items()}
    assert len(shares) == 6
    assert shares["Diamond.sender.west"] == shares["Diamond.east.receiver"] == 1
    assert 0.2 <= shares[NORTH] == shares["Diamond.north.east"] <= 0.8
    assert shares[NORTH] + shares[SOUTH] == pytest.approx(1)
    for link, capacity in ((NORTH, 40e6), (SOUTH, 80e6)):
        assert results.scalars[link, "utilization"] > 0.99
        rate = results.vectors[f"{link}.queue", "fairRate:vector"][1][-1]
        assert rate == pytest.approx(capacity / (20 * shares[link]), rel=0.02)
    # That takes each flow's max-min rate to be worked out over its own path.
    assert results.scalars["Diamond.monitor", "convergenceTime"] < 5


def test_groups_share_their_hosts_link(lab):
    lines = "*.numGroups = 2\n*.group[0].numFlows = 3\n*.group[1].numFlows = 1\n"
    results = results_of(diamond(lab, lines, CABLES | {("sender", "west"): 20}), lab.folder / "out")
    rates = [results.scalars[f"Diamond.group[{index}]", "throughput"] for index in (0, 1)]
    assert rates == pytest.approx([15e6, 5e6], rel=0.02)


def test_hosts_without_a_path_are_refused(lab):
    done = call_engine(diamond(lab, "", dict([*CABLES.items()][:-1])), lab.folder / "out")
    assert (done.returncode, done.stderr) == (2, "there is no path from Diamond.sender to Diamond.receiver\n")


def test_the_report_draws_its_links(lab):
    results = results_of(diamond(lab, "**.numFlows = 20\n"), lab.folder / "out")
    done = lab.rcpsim("report", "out")
    assert (done.returncode, done.stderr) == (0, "")
    drawn = {row["Link"]: float(row["mean"]) for row in read_csv(lab.folder / "out/figures/General-links.csv")}
    utilizations = {f"{near} to {far}": results.scalars[f"Diamond.{near}.{far}", "utilization"] for near, far in CABLES}
    assert drawn == pytest.approx(utilizations, rel=1e-4)
    # Only the four busiest are drawn over time.
    over_time = read_csv(lab.folder / "out/figures/General-time.csv")
    for name, part in (("queueLength", ""), ("fairRate", ".queue")):
        modules = {row["module"] for row in over_time if row["name"] == name}
        assert modules == {link + part for link in (NORTH, SOUTH, "Diamond.sender.west", "Diamond.east.receiver")}
    assert "General-links" in (lab.folder / "out" / "index.html").read_text()
