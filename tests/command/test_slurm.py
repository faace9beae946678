"""`--slurm`, against a real one."""

import os
import re
import shutil
import signal

import pytest
from cluster import MAX_ARRAY_SIZE, can_start, cancel_all, running_slurm, slurm_says, wait_until_all_have_ended
from networks.testbeds import study
from planning import resources
from support import ENDLESS, SMALL_CLAIMS, TWO_HUNDRED_RUNS, Outcome, wait_for

from rcpsim.claims.command import check_claims
from rcpsim.slurm.submit import Cluster

QUICK = "sim-time-limit = 1s\nrepeat = 3\n*.router[0].datarate = 2Mbps\n**.load = 0.5\n"
TIMES_OUT = "echo 'slurm_load_jobs error: Socket timed out on send/recv operation' >&2; exit 1"
# Run 1 never ends.
ONE_ENDLESS = "sim-time-limit = ${1s, 30d, 1s}\n*.group[0].numFlows = 5\n"


@pytest.fixture(scope="module")
def daemons():
    if not can_start():
        pytest.skip("Slurm is not installed, or this is not root")
    with running_slurm():
        yield


@pytest.fixture
def slurm(daemons):
    """With an empty queue."""
    yield
    cancel_all()


def engine_of_run(lab, number):
    """The process that writes its results."""

    def writer():
        wanted = {str(file) for file in lab.folder.glob(f"out/.partial/*/General-{number}.sca")}
        for process in lab.call("pgrep", "-x", "rcpsim-engine").stdout.split():
            if wanted & set(lab.call("find", f"/proc/{process}/fd", "-printf", "%l\\n").stdout.splitlines()):
                return int(process)
        return None

    return wait_for(writer)


def in_front_of(lab, program, lines):
    """Puts a script in front of one of Slurm's commands, which it ends by calling. Returns the PATH for that."""
    lab.write(f"front/{program}", f'#!/bin/sh\n{lines}\nexec {shutil.which(program)} "$@"\n').chmod(0o755)
    return f"{lab.folder / 'front'}:{os.environ['PATH']}"


def with_submit_limit(lab, most):
    """Real limits need Slurm's database. This counts tasks as they do, and refuses in their words."""
    lines = f"""
last=$(echo "$*" | sed -n 's/.*--array=0-\\([0-9]*\\).*/\\1/p')
if [ $(($(squeue -h -r | wc -l) + ${{last:-0}} + 1)) -gt {most} ]; then
    echo "sbatch: error: QOSMaxSubmitJobPerUserLimit" >&2
    echo "sbatch: error: Batch job submission failed: Job violates accounting/QOS policy (job submit limit)" >&2
    exit 1
fi"""
    return in_front_of(lab, "sbatch", lines)


def release_held_jobs():
    slurm_says("scontrol", "release", ",".join(slurm_says("squeue", "-h", "-o", "%F").split()))
    wait_until_all_have_ended()


def test_a_study_on_the_cluster_ends_as_it_does_here(slurm, lab):
    ini = lab.chain(TWO_HUNDRED_RUNS)
    out = lab.folder / "résultats %j; $(touch x) 'a'"
    options = (
        "--partition",
        "other",
        "--time",
        "10",
        "--memory",
        "1G",
        "--sbatch=--comment=a b",
        "--runs-per-task",
        "22",
    )
    done = lab.rcpsim("run", ini, "--slurm", "--out", out, *options)
    assert "200 runs of General as 10 tasks" in done.stdout, done.stderr
    *arrays, collector = re.findall(r"\d+", done.stdout.partition("jobs")[2].partition(".")[0])
    assert len(arrays) == -(-10 // MAX_ARRAY_SIZE)
    assert slurm_says("squeue", "-h", "-j", collector, "-o", "%P %l %m %k") == "other 10:00 1124M a b"
    assert "still working" in lab.rcpsim("run", ini, "--out", out).stderr
    wait_until_all_have_ended()
    assert (out / "summary.csv").read_bytes() == (lab.run(ini).folder / "summary.csv").read_bytes()
    assert lab.rcpsim("status", out).stdout.startswith("General: 200 of 200 runs done\n")
    assert "200 of them earlier" in lab.rcpsim("run", ini, "--slurm", "--out", out).stdout
    assert not list(lab.folder.rglob("x"))


def test_short_runs_share_a_task_and_wait_follows_them(slurm, lab, engine):
    done = lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--wait", "--flows", "--engine", engine, "--out", "out")
    assert "as 1 tasks" in done.stdout, done.stderr
    assert "3 runs done" in done.stdout
    here = lab.run(QUICK, "--flows", engine=engine)
    assert (Outcome(lab.folder / "out").rows, Outcome(lab.folder / "out").flows) == (here.rows, here.flows)


def test_a_testbed_of_the_users_own_runs_on_the_cluster_and_resumes_here(slurm, lab, engine):
    cable = "Cable { datarate = 2Mbps; delay = 5ms; }"
    network = f"""network Own extends Testbed {{ submodules: host[3]: Host; hub: Switch;
        connections: for i=0..2 {{ host[i].pppg++ <--> {cable} <--> hub.pppg++; }} }}"""
    ini = study(lab, network, "sim-time-limit = 2s\nrepeat = 3\n**.load = 0.3\n**.maxSize = 50")
    options = ("--engine", engine, "--out", "out")
    done = lab.rcpsim("run", ini, "--slurm", "--wait", "-r", "0..1", *options)
    assert "as 1 tasks" in done.stdout, done.stderr
    made = {file: file.stat().st_mtime_ns for file in (lab.folder / "out").glob("*.sca")}
    assert lab.rcpsim("run", ini, *options).returncode == 0
    assert [file.stat().st_mtime_ns == when for file, when in made.items()] == [True, True]
    assert Outcome(lab.folder / "out").rows == lab.run(ini, engine=engine).rows


def test_a_plug_in_runs_as_it_was_submitted_though_it_is_edited_meanwhile(slurm, lab, engine):
    lab.rcpsim("new", "mine", "--sender")
    ini = lab.chain(f'ned-path = mine\n**.protocol = "mine"\n**.packetTraceFlows = "0"\n**.numFlows = 1\n{QUICK}')
    options = ("--engine", engine, "--out", "out")
    assert lab.rcpsim("run", ini, "--slurm", "--sbatch=--hold", *options).returncode == 0
    here = lab.run(ini, engine=engine)
    source = lab.folder / "mine" / "Mine.cc"
    source.write_text(source.read_text().replace("(1 - settings_.cut) * used", "1"))
    lab.run(ini, "-r", "0")
    release_held_jobs()
    assert Outcome(lab.folder / "out").rows == here.rows
    assert len(list(lab.folder.glob("out/*.packets.csv"))) == 3
    assert "3 runs done. " in lab.rcpsim("run", ini, *options).stdout


def test_claims_are_judged_on_the_cluster_as_they_are_here_within_a_submit_limit(slurm, lab, monkeypatch, capsys):
    there, here = lab.folder / "there", lab.folder / "here"
    ledger = lab.ledger(SMALL_CLAIMS + '[study.Second]\nini = "study.ini"\nconfig = "General"\n')
    monkeypatch.setenv("PATH", with_submit_limit(lab, 2))
    check_claims([ledger], "quick", resources(cluster=Cluster(flags=("--begin=now+2",))), there)
    assert "Waiting for the earlier studies" in capsys.readouterr().out
    assert (there / "runs" / "paper" / "Second" / "summary.csv").exists()
    check_claims([ledger], "quick", resources(), here)
    assert list(there.glob("runs/paper/General/slurm/*"))
    assert (there / "claims.csv").read_bytes() == (here / "claims.csv").read_bytes()


def test_a_task_that_is_killed_spares_the_others(slurm, lab):
    with lab.start("run", lab.chain(ONE_ENDLESS), "--slurm", "--wait", "--out", "out") as process:
        engine = engine_of_run(lab, 1)
        os.kill(int(lab.call("ps", "-o", "ppid=", engine).stdout), signal.SIGKILL)
        os.kill(engine, signal.SIGKILL)
        errors = process.communicate(timeout=240)[1]
    assert "1 of 3 runs failed" in errors
    assert "its Slurm task was killed" in errors
    assert {row["run"] for row in Outcome(lab.folder / "out").rows} == {"0", "2"}


# Slurm's shortest limit is a minute.
@pytest.mark.long
def test_a_task_that_runs_out_of_time_says_so(slurm, lab):
    with lab.start("run", lab.chain(ONE_ENDLESS), "--slurm", "--wait", "--time", "1", "--out", "out") as process:
        # It need not compute while its minute passes.
        os.kill(engine_of_run(lab, 1), signal.SIGSTOP)
        errors = process.communicate(timeout=240)[1]
    assert re.search(r"1 of 3 runs failed:\n  run 1 .* ran out of time.*\n    log: out/slurm/\d+_1.log", errors), errors


def test_cancel_ends_the_tasks_and_keeps_what_is_done(slurm, lab):
    lab.rcpsim("run", lab.chain(ONE_ENDLESS), "--slurm", "--out", "out", "-j", "1")
    engine_of_run(lab, 1)
    assert lab.rcpsim("status", "out").stdout.startswith("General: 1 of 3 runs done, 1 running, 1 queued")
    assert lab.rcpsim("cancel", "out").returncode == 0
    wait_until_all_have_ended()
    assert lab.rcpsim("status", "out").stdout.startswith("General: 1 of 3 runs done, 2 missing")
    assert {row["run"] for row in Outcome(lab.folder / "out").rows} == {"0"}


def test_jobs_that_slurm_says_nothing_of_are_not_taken_for_dead(slurm, lab):
    lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--sbatch=--hold", "--out", "out")
    before = {file: file.read_bytes() for file in lab.folder.glob("out/slurm/*")}
    for path in ("", in_front_of(lab, "squeue", TIMES_OUT)):
        done = lab.rcpsim("run", "study.ini", "--out", "out", "--fresh", PATH=path)
        assert (done.returncode, "cannot tell whether the Slurm jobs" in done.stderr) == (1, True)
        assert lab.rcpsim("status", "out", PATH=path).stdout == "General: 0 of 3 runs done, 3 unknown\n"
    assert "scancel is not on PATH" in lab.rcpsim("cancel", "out", PATH="").stderr
    assert {file: file.read_bytes() for file in lab.folder.glob("out/slurm/*")} == before
    assert "Cancelled" in lab.rcpsim("cancel", "out", PATH=path).stdout
    release_held_jobs()
    # The collector has ended, and after that Slurm is not needed.
    assert lab.rcpsim("run", "study.ini", "--out", "out", PATH="").returncode == 0
    assert not (lab.folder / "out" / "slurm").exists()


def test_wait_outlasts_an_squeue_that_fails(slurm, lab):
    path = in_front_of(lab, "squeue", f"if mkdir once 2>/dev/null; then {TIMES_OUT}; fi")
    done = lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--wait", "--out", "out", PATH=path)
    assert (done.returncode, "3 runs done" in done.stdout) == (0, True), done.stderr
    assert "no answer from Slurm, so still waiting" in done.stderr


def test_slurms_variables_change_nothing_and_a_pending_job_says_why(slurm, lab):
    shell = {
        "SQUEUE_STATES": "R",
        "SQUEUE_PARTITION": "other",
        "SQUEUE_USERS": "nobody",
        "SQUEUE_FORMAT2": "name",
        "SCANCEL_STATE": "RUNNING",
        "SCANCEL_NAME": "another",
        "SCANCEL_INTERACTIVE": "true",
        "SBATCH_ARRAY_INX": "0-1",
        "SBATCH_WAIT": "1",
        "SBATCH_ERROR": "elsewhere",
        "SBATCH_PARTITION": "brief",
    }
    lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--time", "5", "--out", "out", **shell)
    assert sorted(slurm_says("squeue", "-h", "-r", "-o", "%K %P %m").splitlines()) == [
        "0 brief 4196M",
        "N/A brief 4196M",
    ]
    assert "elsewhere" not in slurm_says("scontrol", "show", "job")
    wait_for(lambda: "PartitionTimeLimit" in slurm_says("squeue", "-h", "-o", "%r"), 30)
    said = lab.rcpsim("status", "out", **shell).stdout
    assert said.startswith("General: 0 of 3 runs done, 3 queued\n")
    assert "1 task is pending (PartitionTimeLimit): --time is more than is allowed" in said
    assert "still working" in lab.rcpsim("run", "study.ini", "--out", "out", **shell).stderr
    # The collector could never start either.
    assert lab.rcpsim("cancel", "out", **shell).returncode == 0
    assert not slurm_says("squeue", "-h")


def test_at_a_submit_limit_what_fits_goes_on_and_the_command_makes_the_rest(slurm, lab):
    command = ("run", lab.chain(QUICK), "--slurm", "--runs-per-task", "1", "--out", "out")
    done = lab.rcpsim(*command, "--wait", PATH=with_submit_limit(lab, 0))
    assert (done.returncode, "limit on submitted jobs is met, so nothing runs" in done.stderr) == (1, True)
    path = with_submit_limit(lab, 2)
    done = lab.rcpsim(*command, "--sbatch=--hold", PATH=path)
    assert (done.returncode, "with 2 of 3 tasks submitted" in done.stderr) == (1, True)
    assert "QOSMaxSubmitJobPerUserLimit" in done.stderr
    assert lab.rcpsim("status", "out").stdout.startswith("General: 0 of 3 runs done, 2 queued, 1 missing")
    release_held_jobs()
    assert "3 runs done, 2 of them earlier" in lab.rcpsim(*command, "--wait", PATH=path).stdout


def test_wait_submits_tasks_as_the_limit_lets_it(slurm, lab):
    ini, path = lab.chain(QUICK), with_submit_limit(lab, 2)
    done = lab.rcpsim("run", ini, "--slurm", "--wait", "--runs-per-task", "1", "--out", "out", PATH=path)
    assert "The rest follows as they end" in done.stdout, done.stderr
    assert Outcome(lab.folder / "out").rows == lab.run(ini).rows


def test_a_cluster_that_lacks_the_default_memory_gives_its_own(slurm, lab):
    path = in_front_of(lab, "sbatch", 'case "$*" in *--mem=4196M*) set -- --mem=1T --wrap=true ;; esac')
    done = lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--wait", "--out", "out", PATH=path)
    assert (done.returncode, "Slurm does not grant 4196M" in done.stderr) == (0, True), done.stderr
    done = lab.rcpsim("run", "study.ini", "--slurm", "--memory", "1T", "--out", "other")
    assert (done.returncode, "Memory specification" in done.stderr) == (2, True)


@pytest.mark.parametrize(
    ("options", "shell", "asked"),
    [
        ((), {}, ["--mem=4196M"]),
        (("--sbatch=--mem-per-cpu=1G",), {}, ["--mem-per-cpu=1G"]),
        ((), {"SBATCH_MEM_PER_CPU": "1G"}, []),
        (("--memory", "1G"), {"SBATCH_MEM_PER_CPU": "2G"}, ["--mem=1124M"]),
    ],
)
def test_memory_is_asked_for_unless_the_user_does(lab, options, shell, asked):
    said = lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--dry-run", *options, PATH="", **shell).stdout
    assert re.findall(r"--mem\S+", said) == asked * 2


def test_jobs_are_looked_for_on_the_cluster_that_took_them(lab):
    # Several clusters need Slurm's database, so scripts play these commands.
    scripts = {"sbatch": "echo '7;far'", "squeue": 'case "$*" in *--clusters=far*) echo "7 0 RUNNING None" ;; esac'}
    for program, line in scripts.items():
        lab.write(f"far/{program}", f"#!/bin/sh\n{line}\n").chmod(0o755)
    lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--out", "out", PATH=f"{lab.folder}/far")
    assert "3 running" in lab.rcpsim("status", "out", PATH=f"{lab.folder}/far").stdout


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("slurmstepd: error: *** JOB 7 ON n CANCELLED AT 2026-01-01T00:00:00 DUE TO TIME LIMIT ***", "raise --time"),
        ("slurmstepd: error: Detected 1 oom_kill event in StepId=7.batch.", "raise --memory"),
    ],
)
def test_the_end_of_a_task_is_explained_from_its_log(lab, line, cause):
    for program, script in {"sbatch": "echo 7", "squeue": "true"}.items():
        lab.write(f"played/{program}", f"#!/bin/sh\n{script}\n").chmod(0o755)
    lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--out", "out", PATH=f"{lab.folder}/played")
    lab.write("out/slurm/7_0.log", line)
    assert cause in lab.rcpsim("status", "out", PATH=f"{lab.folder}/played").stderr


def test_a_refused_submission_leaves_nothing_running(slurm, lab):
    done = lab.rcpsim("run", lab.chain(QUICK), "--slurm", "--partition", "absent", "--out", "out")
    assert (done.returncode, "invalid partition" in done.stderr) == (2, True)
    assert not slurm_says("squeue", "-h")
    assert lab.rcpsim("run", "study.ini", "--out", "out").returncode == 0


def test_a_dry_run_prints_the_script_and_writes_nothing(lab):
    done = lab.rcpsim("run", lab.chain(ENDLESS + "repeat = 1500"), "--slurm", "--dry-run", "--out", "a\nb", PATH="")
    assert done.stdout.startswith("#!/bin/sh\nexec ")
    assert all(line.startswith("#") for line in done.stdout.splitlines()[2:] if line)
    assert re.findall(r"--array=\S+", done.stdout) == ["--array=0-1000", "--array=0-498"]
    assert [file.name for file in lab.folder.iterdir()] == ["study.ini"]


@pytest.mark.parametrize(
    "options", [("--wait",), ("--slurm", "--sbatch=--array=1"), ("--slurm", "--sbatch=x.sh"), ("--memory", "lots")]
)
def test_options_that_cannot_work_are_refused(lab, options):
    assert lab.rcpsim("run", lab.chain(QUICK), *options).returncode == 2
