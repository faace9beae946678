"""What `rcpsim run`, `list` and `doctor` leave behind and say."""

import os
import pty
import signal
import statistics
import subprocess
import time
from contextlib import suppress

import pytest
from support import ENDLESS, RCPSIM, Outcome

from rcpsim.locations import SIMULATIONS
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import IniFile
from rcpsim.run.embedded import EmbeddedEngine

SWEEP = """
    sim-time-limit = 2s
    warmup-period = 0.5s
    repeat = 2
    *.router[0].datarate = ${rate=1Mbps, 2Mbps}
    *.group[0].protocol = ${protocol="rcp", "sack"}
    *.group[0].load = 0.5
    *.group[0].meanSize = 5
"""


def test_the_summary_has_the_fixed_columns_and_names(lab, engine):
    rows = lab.run(SWEEP, "-r", "3,4", engine=engine).rows
    assert list(rows[0]) == ["config", "run", "repetition", "protocol", "rate", "module", "name", "value"]
    assert {tuple(row.values())[:5] for row in rows} == {
        ("General", "3", "1", '"sack"', "1Mbps"),
        ("General", "4", "0", '"rcp"', "2Mbps"),
    }
    delay = {"meanQueueingDelay", "queueingDelayP99"}
    link = {"utilization", "lossProbability", "meanQueue", "maxQueue", *delay}
    fairness = {"jainIndex", "rttWeightedJainIndex", "shortTermJainIndex"}
    group = {
        *(f"{ideal}{kind}" for ideal in ("afct", "psAfct") for kind in ("", "Short", "Long")),
        *(f"{measure}P{rank}" for measure in ("fct", "slowdown") for rank in (50, 90, 99, 999)),
        *(f"fallbacks{reason}" for reason in ("", "NoRate", "Rtt", "Loss")),
        *("srptAfct", "meanDuration", "meanSlowdown", "flowsCompleted", "flowsUnfinished", "offeredLoad", "throughput"),
        *("packetsDelivered", "meanActiveFlows", "psActiveFlows", "packetsLost", "burstLosses", "timeouts"),
    }
    names = {row["module"]: {other["name"] for other in rows if other["module"] == row["module"]} for row in rows}
    assert names == {
        "Chain.group[0]": group | fairness | delay,
        "Chain.monitor": {"convergenceTime", "windowCorrelation", *fairness},
        "Chain.router[0].forward": link,
        "Chain.router[1].reverse": link,
    }


def test_an_unnamed_variable_has_a_column_too(lab, engine):
    rows = lab.run("sim-time-limit = 1s\n**.alpha = ${0.1, 0.4}\n**.beta = ${beta=1}", engine=engine).rows
    assert {(row["0"], row["beta"]) for row in rows} == {("0.1", "1"), ("0.4", "1")}


def test_the_list_of_flows_matches_the_summary(lab, engine):
    outcome = lab.run(SWEEP, "-r", "0", "--flows", "--set", "*.group[0].load=2", engine=engine)
    times = [float(flow["fct_s"]) for flow in outcome.flows if flow["fct_s"]]
    assert ",".join(outcome.flows[0]) == (
        "config,run,group,start_s,size_packets,fct_s,flow_id,protocol,rtt_s,slowdown,resends,source,destination,flow"
    )
    assert statistics.mean(times) == pytest.approx(outcome.group("afct"))
    assert len(times) == outcome.group("flowsCompleted")
    assert len(outcome.flows) - len(times) == outcome.group("flowsUnfinished") > 0


def test_the_number_of_jobs_changes_nothing(lab):
    assert lab.run(SWEEP, "-j", "1").rows == lab.run(SWEEP, "-j", "3").rows


def test_a_folder_collects_one_study_and_refuses_another(lab):
    ini = lab.chain(SWEEP + "    [Other]\n")

    def runs_after(*options):
        assert lab.rcpsim("run", ini, "--out", "out", *options).returncode == 0
        return {row["run"] for row in Outcome(lab.folder / "out").rows}

    assert runs_after("-r", "0") == {"0"}
    assert runs_after("-r", "1") == {"0", "1"}
    assert runs_after("-r", "2", "--set", "**.alpha=0.2") == {"2"}
    before = {file: file.read_bytes() for file in (lab.folder / "out").iterdir() if file.is_file()}
    assert sorted(file.name for file in before) == [
        ".lock",
        "General-2.json",
        "General-2.sca",
        "General-2.vec",
        "study.json",
        "summary.csv",
    ]
    refused = lab.rcpsim("run", ini, "--out", "out", "-c", "Other")
    assert (refused.returncode, "another study" in refused.stderr) == (2, True)
    assert {file: file.read_bytes() for file in (lab.folder / "out").iterdir() if file.is_file()} == before
    assert runs_after("-r", "5", "-c", "Other", "--fresh") == {"5"}
    assert [file.name for file in (lab.folder / "out").rglob("*.sca")] == ["Other-5.sca"]


def test_runs_of_an_edited_trace_or_of_a_namesake_are_not_mixed_in(lab):
    lines = 'sim-time-limit = 1s\nrepeat = 2\n**.traceFile = "t.csv"\n'
    for folder in "ab":
        lab.chain(lines, f"{folder}/omnetpp.ini")
        lab.write(f"{folder}/t.csv", "start_s,size_packets\n0,5\n")
    assert lab.rcpsim("run", "a/omnetpp.ini").returncode == 0
    assert "another study" in lab.rcpsim("run", "b/omnetpp.ini").stderr
    lab.write("a/t.csv", "start_s,size_packets\n0,6\n")
    assert lab.rcpsim("run", "a/omnetpp.ini", "-r", "0").returncode == 0
    assert {row["run"] for row in Outcome(lab.folder / "results" / "General").rows} == {"0"}


def test_a_sweep_that_is_overridden_gets_a_warning(lab):
    done = lab.rcpsim("run", lab.chain(SWEEP), "-r", "0", "--set", "*.router[0].datarate=3Mbps")
    assert "study.ini:6: this line is overridden, so $rate" in done.stderr


def test_a_failed_run_exits_with_1_and_spares_the_rest(lab, engine):
    ini = lab.chain('sim-time-limit = 1s\n*.flowsFile = ${file="absent/flows.csv", ""}\n')
    done = lab.rcpsim("run", ini, "--engine", engine, "--out", "out")
    assert done.returncode == 1
    assert "1 of 2 runs failed" in done.stderr
    assert "again: rcpsim run " in done.stderr
    assert lab.rcpsim("status", "out").stdout.startswith("General: 1 of 2 runs done, 1 failed")
    assert "absent/flows.csv" in (lab.folder / "out" / "General-0.log").read_text()
    assert {row["run"] for row in Outcome(lab.folder / "out").rows} == {"1"}


def test_odd_paths_and_text_stay_text(lab, engine):
    lab.write("étude 1; $(x)/my trace.csv", "start_s,size_packets\n0,5\n")
    ini = lab.chain(
        'sim-time-limit = 1s\n*.group[0].traceFile = "my trace.csv"\n**.alpha = 1 ${name=+1-1}\n',
        "étude 1; $(x)/a b.ini",
    )
    out = lab.folder / "résultats #1 'x' \"y\""
    done = lab.rcpsim("run", ini, "--engine", engine, "--out", out)
    assert done.returncode == 0, done.stderr
    assert Outcome(out).group("flowsCompleted") == 1
    assert Outcome(out).rows[0]["$name"] == "'+1-1"


def test_recording_can_be_turned_off(lab, engine):
    lines = f"{SWEEP}    **.vector-recording = false\n    **.afct.scalar-recording = false\n"
    results = lab.run(lines, "-r", "0", engine=engine).results()
    assert not results.vectors
    assert ("Chain.group[0]", "afct") not in results.scalars
    assert ("Chain.group[0]", "throughput") in results.scalars


def test_a_terminal_shows_progress_and_ctrl_c_stops_the_workers(lab):
    terminal, ours = pty.openpty()
    command = [RCPSIM, "run", lab.chain(ENDLESS + "repeat = 4"), "--out", "out", "-j", "2"]
    with subprocess.Popen(
        command,
        cwd=lab.folder,
        stderr=ours,
        env=os.environ | {"TERM": "xterm"},
        # Tests that a script starts in the background ignore Ctrl-C, and rcpsim would inherit that.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        os.close(ours)
        try:
            shown = b""
            while b"0/4 runs" not in shown or len(list(lab.folder.glob("out/.partial/*/*.sca"))) < 2:
                shown += os.read(terminal, 4096)
            workers = lab.call("pgrep", "-P", process.pid).stdout.split()
        finally:
            process.send_signal(signal.SIGINT)
        with suppress(OSError):
            while os.read(terminal, 4096):
                time.sleep(0.01)
    assert b"left" in shown
    assert (len(workers), process.returncode) == (2, 1)
    for worker in workers:
        with pytest.raises(ProcessLookupError):
            os.kill(int(worker), 0)
    assert not list(lab.folder.rglob("*.sca"))


def shipped_configs():
    for file in sorted(SIMULATIONS.glob("*/*.ini")):
        ini = IniFile(file)
        yield from (config for name in ini.sections if not (config := Config(ini, name)).is_abstract)


@pytest.mark.parametrize("config", list(shipped_configs()), ids=lambda config: config.name)
def test_every_shipped_config_is_described_and_sound(config):
    assert config.description
    assert config.runs
    if config.runs[0].variables["network"] == "rcpsim.Chain":
        EmbeddedEngine(config).check(config.runs, with_flows=False)


def test_list_shows_the_shipped_studies(lab):
    assert "Config AfctBySize (15 runs): AFCT and" in lab.rcpsim("list").stdout


def test_doctor_says_how_to_get_what_is_missing(lab):
    done = lab.rcpsim("doctor", RCPSIM_NO_INET="1")
    assert done.returncode == 0
    assert "ok      embedded engine" in done.stdout
    assert "missing OMNeT++ and INET" in done.stdout


@pytest.mark.inet
def test_doctor_finds_the_model(lab):
    assert "ok      INET model" in lab.rcpsim("doctor").stdout
