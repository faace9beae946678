"""Which OMNeT++ and INET are taken, on folders that only look like them."""

import os
import sys

import pytest
from support import succeeds

from rcpsim.locations import ROOT

SCRIPT = ROOT / "src" / "rcpsim" / "locations.py"
SUPPORTED = "OMNeT++ 6.1 with INET 4.5, or OMNeT++ 6.2 with INET 4.6"


def alone(lab):
    return {"XDG_CONFIG_HOME": str(lab.folder / "config"), "INET_ROOT": "", "RCPSIM_NO_INET": ""}


def pair(lab, omnetpp, inet, excluded=""):
    """Returns the environment of their setenv."""
    major, minor, patch = (f"{int(part):02x}" for part in inet.split("."))
    lab.write("opp/bin/opp_run", "").chmod(0o755)
    lab.write("opp/Version", f"omnetpp-{omnetpp}\n")
    lab.write("inet/src/libINET.so", "")
    lab.write("inet/.nedexclusions", excluded)
    defines = f"#define INET_VERSION  0x{major}{minor}\n#define INET_PATCH_LEVEL  0x{patch}\n"
    lab.write("inet/src/inet/common/INETDefs.h", defines)
    path = f"{lab.folder / 'opp' / 'bin'}:{os.environ['PATH']}"
    return alone(lab) | {"INET_ROOT": str(lab.folder / "inet"), "PATH": path}


def locations(lab, environment, *words):
    return lab.call(sys.executable, SCRIPT, *words, **environment)


def test_a_folder_that_is_not_built_is_not_remembered(lab):
    lab.write("opp/bin/opp_run", "").chmod(0o755)
    assert "not an INET" in locations(lab, alone(lab), "remember", "opp", "inet").stderr
    assert locations(lab, alone(lab), "find").stdout == ""


@pytest.mark.parametrize("versions", [("6.1", "4.5.4"), ("6.2.0", "4.6.0"), ("6.1.0", "4.5.2"), ("6.3.0", "4.6.1")])
def test_a_supported_pair_is_found_and_remembered(lab, versions):
    expected = [str(lab.folder / "opp"), str(lab.folder / "inet")]
    on_path = pair(lab, *versions, excluded="inet.transportlayer.tcp_lwip\n")
    assert locations(lab, on_path, "find").stdout.splitlines() == expected
    succeeds(locations(lab, alone(lab), "remember", "opp", "inet"))
    assert locations(lab, alone(lab), "find").stdout.splitlines() == expected
    is_tested = versions in (("6.1", "4.5.4"), ("6.2.0", "4.6.0"))
    assert ("the tested are" in lab.rcpsim("doctor", **on_path).stdout) != is_tested


@pytest.mark.parametrize(
    ("versions", "cause"),
    [
        (("6.4.0", "4.7.0"), "is INET 4.7.0, which rcpsim does not support"),
        (("6.1", "4.4.1"), "is INET 4.4.1, which"),
        (("6.0.3", "4.5.4"), "is OMNeT++ 6.0.3, which"),
        (("7.0.0pre2", "4.6.0"), "is OMNeT++ 7.0.0pre2, which"),
        (("6.2.0", "4.6.0", "inet.linklayer.loopback\ninet.linklayer.ppp\n"), "rcpsim needs: Loopback, Ppp"),
    ],
)
def test_with_any_other_the_model_is_left_out_and_all_say_why(lab, versions, cause):
    environment = pair(lab, *versions)
    study = lab.chain("sim-time-limit = 1s\n**.numFlows = 1\n**.datarate = 1Mbps\n")
    for done, code in (
        (lab.call("make", "-C", ROOT, "model", **environment), 0),
        (lab.rcpsim("doctor", **environment), 0),
        (lab.rcpsim("run", study, "--engine", "inet", **environment), 2),
        (locations(lab, alone(lab), "remember", "opp", "inet"), 1),
    ):
        assert done.returncode == code
        assert cause in done.stdout + done.stderr
        assert SUPPORTED in done.stdout + done.stderr
    assert not (lab.folder / "config").exists()
    assert "1 run done" in succeeds(lab.rcpsim("run", study, **environment))
