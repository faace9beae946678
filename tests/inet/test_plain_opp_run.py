"""The model under OMNeT++'s own programs, with no rcpsim command."""

import os
import subprocess
from pathlib import Path

import pytest

from rcpsim.locations import SIMULATIONS
from rcpsim.omnet.ini import IniFile
from rcpsim.results.reader import read_run

pytestmark = pytest.mark.inet

FINGERPRINTS = Path(__file__).with_name("fingerprints.ini")


@pytest.mark.parametrize("config", list(IniFile(FINGERPRINTS).sections)[1:])
def test_fingerprint(lab, config):
    done = lab.opp_run(FINGERPRINTS, "-c", config, f"--result-dir={lab.folder}", "--check-signals=true")
    assert "Fingerprint successfully verified" in done.stdout, done.stdout[-500:] + done.stderr


def test_several_runs_in_one_process_give_what_rcpsim_run_gives(lab):
    ini = lab.chain("sim-time-limit = 3s\nrepeat = 2\n**.datarate = 2Mbps\n**.load = 0.5\n")
    done = lab.opp_run(ini, "--output-scalar-file=${runnumber}.sca", "--**.vector-recording=false")
    assert done.returncode == 0, done.stderr
    assert "undisposed" not in done.stdout
    through_rcpsim = lab.run(ini, engine="inet")
    for run in (0, 1):
        assert read_run(lab.folder / f"{run}.sca").scalars["Chain.group[0]", "afct"] == through_rcpsim.group(
            "afct", run=run
        )


def test_a_value_out_of_range_is_refused_with_its_line(lab):
    done = lab.opp_run(lab.chain("**.eta = 2\nsim-time-limit = 1s\n"))
    assert "must be at most 1" in done.stderr
    assert "study.ini:3" in done.stderr


def test_a_flows_file_does_not_replace_a_file_of_the_users(lab):
    mine = lab.write("mine.csv", "start_s,size_packets\n1,5\n")
    done = lab.opp_run(lab.chain('sim-time-limit = 1s\n*.flowsFile = "mine.csv"\n'))
    assert "mine.csv is not a list of flows that rcpsim wrote" in done.stderr
    assert mine.read_text() == "start_s,size_packets\n1,5\n"


def test_the_loss_in_a_compound_queue_of_inets_is_counted(lab):
    lines = 'sim-time-limit = 10s\n**.datarate = 2Mbps\n**.numFlows = 4\n**.protocol = "sack"\n'
    red = '**.forward.queue.typename = "RedDropperQueue"\n**.forward.bufferBdps = -1\n'
    assert 0.005 < lab.run(lines + red, engine="inet").link("lossProbability") < 0.2
    done = lab.rcpsim("run", lab.chain(lines + '**.forward.queue.typename = "PacketQueue"\n'), "--engine", "inet")
    assert done.returncode == 1
    # From 4.6 on, INET notices it first.
    assert "ignores its buffer size" in done.stderr or "overloaded without a packet dropper" in done.stderr


def test_memory_does_not_grow_with_finished_flows(lab):
    def peak_kilobytes(flows):
        ini = lab.chain(f"""
            sim-time-limit = {flows // 1000 + 2}s
            output-scalar-file = {flows}.sca
            **.vector-recording = false
            **.sizeDistribution = "constant"
            **.meanSize = 1
            **.load = 0.08
            include {SIMULATIONS / "recording.ini"}
        """)
        with subprocess.Popen(lab.opp_run_command(ini), cwd=lab.folder, stdout=subprocess.DEVNULL) as process:
            usage = os.wait4(process.pid, 0)[2]
        assert read_run(lab.folder / f"{flows}.sca").scalars["Chain.group[0]", "flowsCompleted"] >= flows
        return usage.ru_maxrss

    # More flows than there are ports, so that ports are reused too.
    few, many = peak_kilobytes(5_000), peak_kilobytes(70_000)
    assert (many - few) * 1024 / 65_000 < 16, "bytes per flow"
