"""A study survives being killed, changed, run twice at once, and running out of disk or memory."""

import json
import os
import shutil
import signal
import subprocess
import time

import pytest
from support import ENDLESS, TWO_HUNDRED_RUNS, Outcome, wait_for

from rcpsim.results.load import load_runs

SWEEP = """
sim-time-limit = 2s
repeat = 2
seed-set = ${repetition}
*.router[0].datarate = 2Mbps
*.group[0].load = ${load=0.3, 0.6}
"""


def summary(folder):
    return (folder / "summary.csv").read_bytes()


def finished(lab, folder="out"):
    return len(list(lab.folder.glob(f"{folder}/*.sca")))


def test_a_study_that_is_killed_three_times_ends_as_if_left_alone(lab):
    ini = lab.chain(TWO_HUNDRED_RUNS)
    for moment in (1, 60, 150):
        with lab.start("run", ini, "--out", "out", "-j", "2") as process:
            wait_for(lambda moment=moment: finished(lab) >= moment)
            process.kill()
        assert moment <= finished(lab) < 200
        assert "missing" in lab.rcpsim("status", "out").stdout
    kept = finished(lab)
    assert f"200 runs done, {kept} of them earlier" in lab.rcpsim("run", ini, "--out", "out").stdout
    assert summary(lab.folder / "out") == summary(lab.run(ini).folder)


def test_more_repetitions_and_values_cost_only_the_new_runs(lab, engine):
    def run(lines):
        return lab.rcpsim("run", lab.chain(lines), "--out", "out", "--flows", "--engine", engine).stdout

    assert "4 runs done." in run(SWEEP)
    larger = SWEEP.replace("repeat = 2", "repeat = 3").replace("0.3, 0.6", "0.1, 0.3, 0.6")
    assert "9 runs done, 4 of them earlier" in run(larger)
    fresh = lab.run(larger, "--flows", engine=engine)
    assert summary(lab.folder / "out") == summary(fresh.folder)
    assert Outcome(lab.folder / "out").flows == fresh.flows
    assert Outcome(lab.folder / "out").results(7).vectors == fresh.results(7).vectors


def test_a_changed_description_reaches_the_runs_that_are_kept(lab, engine):
    def run(lines):
        brief = "sim-time-limit = 1s\nseed-set = ${repetition}\n*.router[0].datarate = 1Mbps\n**.numFlows = ${n=1}\n"
        said = lab.rcpsim("run", lab.chain(brief + lines), "--out", "out", "--engine", engine).stdout
        return said, load_runs(lab.folder / "out")

    _, (old,) = run('description = "Erstwhile"')
    said, (new, added) = run('# A comment.\ndescription = "Née \\"${n}\\""\nrepeat = 2')
    assert 'General: Née "1"\n' in said
    assert "2 runs done, 1 of them earlier" in said
    assert (new.description, new.settings["repeat"]) == (added.description, "2") == ('Née "1"', "2")
    assert (new.vectors, new.parameters, new.attributes) == (old.vectors, old.parameters, old.attributes)
    assert not [file for file in lab.folder.glob("out/General-*") if b"Erstwhile" in file.read_bytes()]
    said, runs = run("repeat = 2")
    assert "2 of them earlier" in said
    assert [run.description for run in runs] == ["", ""]


def test_only_what_changed_or_was_damaged_is_run_again(lab):
    lab.write("a.csv", "start_s,size_packets\n0,5\n")
    lab.write("b.csv", "start_s,size_packets\n0,6\n")
    ini = lab.chain('sim-time-limit = 1s\n**.traceFile = ${"a", "b"} + ".csv"')

    def run(*options):
        return lab.rcpsim("run", ini, "--out", "out", *options).stdout

    run()
    assert "2 of them earlier" in run("--set", "**.alpha=0.4"), "that is the default"
    lab.write("b.csv", "start_s,size_packets\n0,7\n")
    assert "1 of them earlier" in run()
    os.truncate(lab.folder / "out" / "General-0.vec", 100)
    assert "1 of them earlier" in run()
    assert "earlier" not in run("--flows")
    # A slip on the command line loses nothing.
    assert "earlier" not in run("--set", "**.alpha=0.04", "-r", "0")
    assert "2 of them earlier" in run()


def test_two_commands_on_one_folder_take_turns(lab):
    ini = lab.chain(TWO_HUNDRED_RUNS.replace("repeat = 20", "repeat = 4"))
    with lab.start("run", ini, "--out", "out") as first, lab.start("run", ini, "--out", "out") as second:
        outputs = [process.communicate(timeout=120)[0] for process in (first, second)]
    assert sorted("40 of them earlier" in output for output in outputs) == [False, True]
    assert summary(lab.folder / "out") == summary(lab.run(ini).folder)


def test_the_folder_records_how_it_was_made(lab):
    folder = lab.run(SWEEP, "--set", "**.beta=0.2").folder
    study, run = (json.loads((folder / name).read_text()) for name in ("study.json", "General-3.json"))
    assert (study["formatVersion"], study["runs"]["3"]["seedSet"], run["seedSet"]) == (1, 1, 1)
    assert run["command"].endswith("--set '**.beta=0.2'")
    assert run["versions"].startswith("rcpsim ")


def test_cancel_stops_a_command_on_this_machine(lab):
    with lab.start("run", lab.chain(ENDLESS), "--out", "out") as process:
        wait_for(lambda: list(lab.folder.glob("out/.partial/*/*.sca")))
        assert f"Process {process.pid} " in lab.rcpsim("status", "out").stdout
        assert lab.rcpsim("cancel", "out").returncode == 0
        assert process.wait() == 1
    assert "Nothing is working" in lab.rcpsim("cancel", "out").stdout


def test_a_run_that_is_told_to_end_leaves_no_results(lab, engine):
    with lab.start("run", lab.chain(ENDLESS), "--out", "out", "--engine", engine, "--flows") as process:
        wait_for(lambda: list(lab.folder.glob("out/.partial/*/*.csv")))
        # OMNeT++ takes the signal for a normal end only once the run is under way.
        time.sleep(1)
        os.kill(int(lab.call("pgrep", "-P", process.pid).stdout), signal.SIGTERM)
        assert "1 of 1 runs failed" in process.communicate(timeout=120)[1]
    assert finished(lab) == 0


def test_a_file_that_changes_during_a_study_fails_its_runs(lab):
    trace = lab.write("t.csv", "start_s,size_packets\n0,5\n")
    with lab.start("run", lab.chain(TWO_HUNDRED_RUNS + '**.traceFile = "t.csv"'), "--out", "out") as process:
        wait_for(lambda: finished(lab))
        trace.write_text("start_s,size_packets\n0,6\n")
        assert "t.csv has changed since the command began" in process.communicate(timeout=120)[1]


def test_a_queue_without_end_stops_at_the_memory_bound(lab, engine):
    lines = '**.protocol = "cbr"\n**.rate = 10Mbps\n**.bufferBdps = -1\n*.router[0].datarate = 1Mbps'
    bound = "300M" if engine == "inet" else "100M"
    done = lab.rcpsim("run", lab.chain(ENDLESS + lines), "--memory", bound, "--engine", engine)
    assert done.returncode == 1
    assert f"The bound is {bound[:-1]} MiB" in done.stderr
    assert engine == "inet" or "packets waiting at Chain.router[0].forward" in done.stderr


def test_a_full_disk_is_named_and_loses_no_complete_run(lab, engine):
    disk = lab.folder / "disk"
    disk.mkdir()
    if not shutil.which("mount") or lab.call("mount", "-t", "tmpfs", "-o", "size=600k", "tmpfs", disk).returncode:
        pytest.skip("a small disk cannot be mounted")
    try:
        command = ("run", lab.chain(SWEEP), "--out", disk / "out", "--engine", engine, "-j", "1")
        done = lab.rcpsim(*command)
        assert (done.returncode, "the disk or your quota is full" in done.stderr) == (1, True), done.stderr
        kept = finished(lab, "disk/out")
        lab.call("mount", "-o", "remount,size=20m", disk)
        assert f"4 runs done, {kept} of them earlier" in lab.rcpsim(*command).stdout
    finally:
        subprocess.run(["umount", disk], check=True)
