"""The GoogleTest cases, each as a test of its own."""

import subprocess

import pytest

from rcpsim.locations import ROOT

PROGRAM = ROOT / "build" / "tests" / "cpp" / "rcpsim-tests"


def cases():
    suite = ""
    for line in subprocess.check_output([PROGRAM, "--gtest_list_tests"], text=True).splitlines():
        if line.startswith(" "):
            yield suite + line.split()[0]
        else:
            suite = line.split()[0]


@pytest.mark.parametrize("case", list(cases()))
def test_cpp(lab, case):
    done = lab.call(PROGRAM, f"--gtest_filter={case}", RC_PARAMS="seed=1")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "[  PASSED  ] 1 test" in done.stdout
