"""Large networks, and long runs on them."""

import sys

import pytest
from networks.testbeds import built, of, run, study
from scenario_runs import call_engine

from rcpsim.locations import ENGINE
from rcpsim.scenario.description import describe_network, describe_run

LARGE = """
*.k = 16
*.hostDatarate = 100Gbps
*.delay = 1us
*.group[0].packetLength = 4096B
*.group[0].startSpread = 10us
"""


def peak_megabytes(lab, lines):
    network = built(lab, "FatTree", lines)
    scenario = describe_run(describe_network(network), network.run, "run.sca", "run.vec", None)
    # Linux counts the memory of the process that starts a program in that program's peak, so a small one does.
    measuring = "import resource, subprocess, sys; subprocess.run(sys.argv[1], check=True, stdout=sys.stderr); "
    measuring += "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    done = call_engine(scenario, lab.folder / "out", sys.executable, "-c", measuring, ENGINE)
    assert done.returncode == 0, done.stderr
    return int(done.stdout) / 1024


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count memory otherwise")
def test_memory_does_not_grow_with_the_paths_that_flows_have_taken(lab):
    lines = f'**.load = 0.05\n**.sizeDistribution = "constant"\n**.meanSize = 1\n{LARGE}'
    # A flow's timers take room until they are due.
    lines += "**.synTimeout = 50us\n"
    # 16,000 flows, and 160,000, of which nearly each has a path of its own.
    few, many = (peak_megabytes(lab, f"sim-time-limit = {end}\n{lines}") for end in ("0.1ms", "1ms"))
    assert many < few + 5 < 200


def test_a_thousand_hosts_have_few_kinds_of_port_and_record_no_vectors_unless_asked(lab):
    lines = f'sim-time-limit = 0.1ms\n**.pattern = "permutation"\n**.numFlows = 1024\n{LARGE}'
    lines += "*.leaf[3].ppp[8].recordVectors = true"
    assert len(built(lab, "FatTree", lines).interfaces) < 10
    results = run(lab, "FatTree", lines).results()
    assert len(results.links) == 6144
    assert {module for module, _ in results.vectors if ".ppp" in module} == {
        "FatTree.leaf[3].ppp[8]",
        "FatTree.leaf[3].ppp[8].queue",
    }
    assert results.number_of("FatTree.core[63].ppp[15].queue", "dataCapacity") == 100e9 / 8 * 12e-6
    assert all((link.interface, "utilization") in results.scalars for link in results.links.values())


@pytest.mark.parametrize(
    ("lines", "has_ideal"), [("", False), ("*.numHosts = 64", True), ("**.processorSharing = true", True)]
)
def test_the_ideal_is_on_where_it_is_affordable_or_asked_for(lab, lines, has_ideal):
    results = run(
        lab,
        "Star",
        f"{lines}\n" + "*.numHosts = 65\n" * ("numHosts" not in lines) + "sim-time-limit = 5ms\n**.load = 0.1",
    ).results()
    assert (of(results, "group[0]", "psAfct") > 0) == has_ideal


def test_a_request_for_a_vector_that_is_off_says_how_to_get_it(lab):
    ini = study(
        lab,
        "Star",
        "**.queueLength:vector.vector-recording = true\n*.numHosts = 60\nsim-time-limit = 1ms\n**.load = 0.1",
    )
    assert "study.ini:3: this line records nothing: in so large a network" in lab.rcpsim("run", ini).stderr


@pytest.mark.inet
@pytest.mark.parametrize(("network", "size"), [("networks.FatTree", "*.k = 8"), ("Chain", "*.numLinks = 200")])
def test_inet_reserves_little_memory_for_the_vectors_of_many_links(lab, network, size):
    lines = f"network = rcpsim.{network}\nsim-time-limit = 1ms\n**.numFlows = 1\n**.startSpread = 0s\n{size}"
    ini = lab.write("study.ini", f"[General]\n{lines}")
    done = lab.rcpsim("run", ini, "--engine", "inet", "--memory", "700M")
    assert done.returncode == 0, done.stderr
