"""rcpsim outside its checkout."""

import os
import re
import shutil
import sys
import sysconfig

import pytest
from playing import assert_repeats, play
from support import RCPSIM, Lab, Outcome

from rcpsim.cli import rcpsim
from rcpsim.locations import ROOT, find_prerequisites
from rcpsim.programs import opp_run_command
from rcpsim.results.reader import read_run


def succeeds(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture(scope="module")
def wheel_lab(tmp_path_factory):
    """With the wheel installed in env/."""
    lab = Lab(tmp_path_factory.mktemp("wheel"))
    # Only what git knows of, as pip would get it from a clone.
    for name in succeeds(lab.call("git", "-C", ROOT, "ls-files", "--cached", "--others", "--exclude-standard")).split():
        if (ROOT / name).exists():
            shutil.copy(ROOT / name, lab.write(f"clone/{name}", ""))
    succeeds(lab.call(sys.executable, "-m", "pip", "wheel", "--no-deps", "-q", "./clone"))
    shutil.rmtree(lab.folder / "clone")
    succeeds(lab.call(sys.executable, "-m", "venv", "--without-pip", "env"))
    (wheel,) = lab.folder.glob("*.whl")
    succeeds(lab.call(sys.executable, "-m", "pip", "--python", "env/bin/python", "install", "--no-deps", "-q", wheel))
    # Its dependencies are borrowed. A path that is added so does not bring the checkout's own rcpsim along.
    (packages,) = lab.folder.glob("env/lib/*/site-packages")
    (packages / "borrowed.pth").write_text(sysconfig.get_path("purelib"))
    return lab


@pytest.mark.long
def test_a_wheel_lists_runs_and_reports_the_shipped_studies(wheel_lab):
    lab = wheel_lab
    (packages,) = lab.folder.glob("env/lib/*/site-packages")

    def installed(*arguments):
        return succeeds(lab.call("env/bin/rcpsim", *arguments))

    assert str(packages) in installed("doctor")
    assert "simulations/demos/tour.ini\nConfig " in installed("list")
    installed("run", "simulations/demos/tour.ini", "-c", "JoinAndLeave")
    installed("report", "results/JoinAndLeave")
    assert list(lab.folder.glob("results/JoinAndLeave/figures/*.png"))
    installed("run", "simulations/networks/demo.ini", "-c", "Incast")
    installed("import", lab.write("matrix.cm", "Nodes 2\nConnections 1\n0->1 start 0 size 9000\n"), "--out", "imported")
    assert "1 run done" in installed("run", "imported/omnetpp.ini")


@pytest.mark.long
def test_a_wheel_builds_the_lab(wheel_lab):
    succeeds(wheel_lab.call("env/bin/rcpsim", "lab", "--out", "installed.html", timeout=1800))
    (saved,) = play(wheel_lab, wheel_lab.folder / "installed.html", "lesson=FairShare")
    assert_repeats(wheel_lab, saved)


@pytest.mark.long
@pytest.mark.parametrize("kind", ["sender", "router"])
def test_a_wheel_builds_a_plug_in_without_omnetpp(wheel_lab, kind):
    for command in (
        ("new", f"my-{kind}", f"--{kind}"),
        ("run", f"my-{kind}/study.ini", "--out", kind),
        ("report", kind),
    ):
        succeeds(wheel_lab.call("env/bin/rcpsim", *command, RCPSIM_NO_INET="1"))
    assert str(ROOT) not in next(wheel_lab.folder.glob(f"my-{kind}/build/*.json")).read_text()
    succeeds(wheel_lab.call("env/bin/python", "-m", "unittest", "discover", "-s", f"my-{kind}"))


@pytest.mark.long
@pytest.mark.inet
def test_a_wheel_runs_the_installed_inet_model(wheel_lab):
    lab, prefix = wheel_lab, f"{wheel_lab.folder}/prefix"
    command = ("env/bin/rcpsim", "run", lab.chain("sim-time-limit = 1s\n**.load = 0.01"), "--engine", "inet")
    assert "the INET model is not built" in lab.call(*command, RCPSIM_PREFIX=prefix).stderr
    succeeds(lab.call("make", "-C", ROOT, "-o", "model", "install", f"PREFIX={prefix}"))
    succeeds(lab.call(*command, RCPSIM_PREFIX=prefix))
    assert Outcome(lab.folder / "results" / "General-inet").group("flowsCompleted") > 0
    succeeds(lab.call("env/bin/rcpsim", "new", "mine"))
    own = ("run", "mine/study.ini", "-r", "0", "--engine", "inet", "--out", "own")
    assert "1 run done" in succeeds(lab.call("env/bin/rcpsim", *own, RCPSIM_PREFIX=prefix))


@pytest.mark.inet
def test_another_project_adds_a_protocol_as_the_manual_says(lab):
    page = (ROOT / "docs" / "extending.md").read_text()
    for name, text in re.findall(r"`([\w.]+)`\n\n```\w+\n(.*?)```", page, re.DOTALL):
        lab.write(f"project/{name}", text)
    succeeds(lab.call("make", "-C", ROOT, "-o", "model", "install", f"PREFIX={lab.folder}/prefix"))
    _, script = re.findall(r"```sh\n(.*?)```", page, re.DOTALL)
    path = os.pathsep.join([str(RCPSIM.parent), str(find_prerequisites().omnetpp / "bin"), os.environ["PATH"]])
    succeeds(lab.call("sh", "-ec", f"cd project\n{script}", PATH=path, RCPSIM_PREFIX=f"{lab.folder}/prefix"))
    outcome = Outcome(lab.folder / "project" / "results" / "General-inet")
    assert outcome.link("utilization") > 0.95 > 0.85 > outcome.link("utilization", run=1)


@pytest.mark.inet
def test_a_new_plug_in_runs_as_the_manual_says_and_also_under_plain_opp_run(lab):
    first, second = re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / "extending.md").read_text(), re.DOTALL)
    succeeds(lab.call("make", "-C", ROOT, "-o", "model", "install", f"PREFIX={lab.folder}/prefix"))
    path = os.pathsep.join([str(RCPSIM.parent), str(find_prerequisites().omnetpp / "bin"), os.environ["PATH"]])
    building = second.partition("rcpsim run")[0]
    succeeds(lab.call("sh", "-ec", f"{first}cd mine\n{building}", PATH=path, RCPSIM_PREFIX=f"{lab.folder}/prefix"))
    command = opp_run_command(find_prerequisites(), [lab.folder / "mine"])
    options = ("-l", "mine/scalable", "-u", "Cmdenv", "-f", "mine/study.ini", "-r", "0", "--sim-time-limit=16s")
    succeeds(lab.call(*command, *options))
    (scalars,) = lab.folder.glob("mine/results/*.sca")
    assert read_run(scalars).protocol_of("Chain.group[0]") == "mine"


def test_init_writes_a_study_that_runs_and_overwrites_nothing(lab):
    succeeds(lab.rcpsim("init", "my study"))
    for config in ("Load", "LongFlows"):
        assert lab.run(lab.folder / "my study" / "study.ini", "-c", config, "-r", "0").group("throughput") > 1e6
    assert lab.rcpsim("init", "my study").returncode == 2


@pytest.mark.parametrize(
    ("words", "offered"),
    [
        ("rcpsim sta", "status"),
        ("rcpsim run simulations/demos/to", "simulations/demos/tour.ini"),
        ("rcpsim run simulations/demos/tour.ini -c Buf", "BufferSweep"),
        ("rcpsim demo Coex", "Coexistence"),
    ],
)
def test_bash_completes(lab, words, offered):
    script = f"""eval "$(rcpsim completion bash)"; COMP_WORDS=({words}); COMP_CWORD={len(words.split()) - 1}
        _rcpsim_completion rcpsim; echo "${{COMPREPLY[@]}}" """
    assert lab.call("bash", "-c", script, PATH=f"{RCPSIM.parent}:{os.environ['PATH']}").stdout.strip() == offered


@pytest.mark.parametrize("command", rcpsim.commands)
def test_help_has_an_example(lab, command):
    assert re.search(rf"Examples?:\s.*rcpsim {command}", succeeds(lab.rcpsim(command, "--help")))
