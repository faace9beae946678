"""What `make wheel` makes, on a machine with nothing else; and what pip makes of a git URL."""

import shutil
import sys
import zipfile

import pytest
from playing import assert_repeats, play
from support import Lab, Outcome, succeeds

from rcpsim.locations import ROOT

pytestmark = pytest.mark.long
BUILD_SECONDS = 1800
# What any system has. R's own start-up script needs most of them.
BASIC_PROGRAMS = "bash sh cat cp cut dirname basename env expr grep ln ls mkdir mv rm sed tail touch tr uname which"


def install(lab, requirement):
    succeeds(lab.call(sys.executable, "-m", "venv", "env"))
    succeeds(lab.call("env/bin/pip", "install", "-q", requirement, timeout=BUILD_SECONDS))


@pytest.fixture(scope="module")
def wheel_lab(tmp_path_factory):
    """With the wheel installed in env/, and the clone that it came from gone."""
    lab = Lab(tmp_path_factory.mktemp("wheel"))
    clone = lab.clone()
    succeeds(lab.call("make", "-C", clone, "wheel", timeout=BUILD_SECONDS))
    (wheel,) = clone.glob("dist/*.whl")
    install(lab, shutil.move(wheel, lab.folder))
    shutil.rmtree(clone)
    return lab


def bare(lab):
    """No compiler, conda, apt, Node.js or R, and an empty home folder."""
    programs, home = lab.folder / "programs", lab.folder / "home"
    if not programs.exists():
        programs.mkdir()
        home.mkdir()
        for name in BASIC_PROGRAMS.split():
            (programs / name).symlink_to(shutil.which(name))
    return {"PATH": str(programs), "HOME": str(home), "XDG_CACHE_HOME": "", "XDG_CONFIG_HOME": "", "INET_ROOT": ""}


def installed(lab, *arguments, **environment):
    return succeeds(lab.call("env/bin/rcpsim", *arguments, timeout=BUILD_SECONDS, **environment))


def check_the_wheel_is_manylinux(lab):
    (wheel,) = lab.folder.glob("*.whl")
    assert "-py3-none-manylinux_" in wheel.name
    assert "rcpsim/data/src/rcp/PlugIn.h" in zipfile.ZipFile(wheel).namelist()


def check_studies_run(lab, **environment):
    assert str(lab.folder / "env") in installed(lab, "doctor", **environment)
    assert "simulations/demos/tour.ini\nConfig " in installed(lab, "list", **environment)
    installed(lab, "run", "simulations/networks/demo.ini", "-c", "Incast", **environment)
    matrix = lab.write("matrix.cm", "Nodes 2\nConnections 1\n0->1 start 0 size 9000\n")
    installed(lab, "import", matrix, "--out", "imported", **environment)
    assert "1 run done" in installed(lab, "run", "imported/omnetpp.ini", **environment)


def check_the_lab_plays(lab, **environment):
    installed(lab, "lab", "--out", "installed.html", **environment)
    (saved,) = play(lab, lab.folder / "installed.html", "lesson=FairShare")
    assert_repeats(lab, saved)


def check_setup_brings_reports(lab):
    environment = bare(lab)
    assert "run: rcpsim setup" in installed(
        lab, "run", "simulations/demos/tour.ini", "-c", "JoinAndLeave", **environment
    )
    assert "run: rcpsim setup" in lab.call("env/bin/rcpsim", "report", "results/JoinAndLeave", **environment).stderr
    assert environment["HOME"] in installed(lab, "setup", **environment)
    installed(lab, "report", "results/JoinAndLeave", **environment)
    assert list(lab.folder.glob("results/JoinAndLeave/figures/*.png"))
    shutil.rmtree(lab.folder / "home" / ".cache")


# One test, so that only one worker builds the wheel for all this.
def test_the_wheel_runs_draws_and_teaches_without_a_compiler(wheel_lab):
    lab = wheel_lab
    check_the_wheel_is_manylinux(lab)
    check_studies_run(lab, **bare(lab))
    (lessons,) = lab.folder.glob("env/lib/*/site-packages/rcpsim/data/build/lab/lessons.json")
    written = lessons.stat().st_mtime_ns
    check_the_lab_plays(lab, **bare(lab))
    assert lessons.stat().st_mtime_ns == written, "the lessons that it brought were worked out again"
    installed(lab, "new", "uncompiled", **bare(lab))
    assert "needs a C++17 compiler" in lab.call("env/bin/rcpsim", "run", "uncompiled/study.ini", **bare(lab)).stderr
    check_setup_brings_reports(lab)


@pytest.mark.parametrize("kind", ["sender", "router"])
def test_the_wheel_builds_a_plug_in_without_omnetpp(wheel_lab, kind):
    installed(wheel_lab, "new", f"my-{kind}", f"--{kind}")
    installed(wheel_lab, "run", f"my-{kind}/study.ini", "--out", kind, RCPSIM_NO_INET="1")
    installed(wheel_lab, "report", kind)
    assert str(ROOT) not in next(wheel_lab.folder.glob(f"my-{kind}/build/*.json")).read_text()
    succeeds(wheel_lab.call("env/bin/python", "-m", "unittest", "discover", "-s", f"my-{kind}"))


@pytest.mark.inet
def test_the_wheel_runs_the_installed_inet_model(wheel_lab):
    lab, prefix = wheel_lab, f"{wheel_lab.folder}/prefix"
    command = ("run", lab.chain("sim-time-limit = 1s\n**.load = 0.01"), "--engine", "inet")
    assert "the INET model is not built" in lab.call("env/bin/rcpsim", *command, RCPSIM_PREFIX=prefix).stderr
    succeeds(lab.call("make", "-C", ROOT, "-o", "model", "install", f"PREFIX={prefix}"))
    installed(lab, *command, RCPSIM_PREFIX=prefix)
    assert Outcome(lab.folder / "results" / "General-inet").group("flowsCompleted") > 0
    installed(lab, "new", "mine")
    own = ("run", "mine/study.ini", "-r", "0", "--engine", "inet", "--out", "own")
    assert "1 run done" in installed(lab, *own, RCPSIM_PREFIX=prefix)


def test_a_copy_from_a_git_url_runs_and_builds_the_lab(lab):
    install(lab, f"git+{lab.clone().as_uri()}")
    shutil.rmtree(lab.folder / "clone")
    check_studies_run(lab)
    check_the_lab_plays(lab)
