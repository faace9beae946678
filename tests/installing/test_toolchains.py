"""A fresh clone, built with another compiler or another Python, passes the tests that could tell."""

import os
import subprocess

import pytest
from support import succeeds

from rcpsim.locations import ENGINE, cache_folder

pytestmark = pytest.mark.long
SECONDS = 3600
LIBCXX = "clang++ -stdlib=libc++"
# Every scheme's results to the last packet, all that reads or writes numbers, and what crosses into a plug-in.
OF_THE_ENGINE = [
    *(f"tests/engines/test_{name}.py" for name in ("fingerprints", "rate_law", "packet_trace", "varying_links")),
    "tests/command/test_saved_files.py",
    "tests/networks/test_traffic.py",
    "tests/schemes/test_plug_ins.py",
]
# Each command, and each library that the command uses.
OF_THE_COMMAND = [
    *(f"tests/command/test_{name}.py" for name in ("run", "ini_syntax", "mistakes", "installing", "saved_files")),
    *(f"tests/analysis/test_{name}.py" for name in ("finding", "tables", "page")),
    "tests/claims/test_verdicts.py",
    "tests/lab/test_command.py",
    "tests/networks/test_import.py",
    "tests/promises/test_stored_results.py",
]


def check_clone(lab, tests, *make_words, **environment):
    clone = lab.clone()
    environment |= {"RCPSIM_NO_INET": "1", "PYTEST_ADDOPTS": "", "MAKEFLAGS": ""}
    succeeds(lab.call("make", "-C", clone, *make_words, "all", timeout=SECONDS, **environment))
    succeeds(lab.call(clone / ".venv/bin/pip", "install", "-q", "-e", f"{clone}[test]"))
    done = subprocess.run(
        [".venv/bin/pytest", "-q", "--tb=short", "-m", "not long and not inet", f"--basetemp={lab.folder}/tmp", *tests],
        cwd=clone,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=SECONDS,
        check=False,
    )
    assert " 0 failed" in succeeds(done)
    return clone


def test_with_clang_and_libcxx(lab):
    probe = lab.write("probe.cc", "#include <string>\n")
    if lab.call("sh", "-c", f"{LIBCXX} -E {probe.name}").returncode:
        pytest.skip("Clang with libc++ was not found")
    clone = check_clone(lab, OF_THE_ENGINE, CXX=LIBCXX)
    # libc++ keeps its names in the namespace std::__1.
    assert b"NSt3__1" in (clone / "build" / ENGINE.name).read_bytes()
    succeeds(lab.rcpsim("new", "mine"))
    mixed = lab.call(clone / "bin" / "rcpsim", "run", "mine/study.ini", CXX="clang++ -stdlib=libstdc++")
    assert "the engine's C++ standard library" in mixed.stderr


@pytest.mark.parametrize("age", ["oldest", "newest"])
def test_with_another_python(lab, age):
    python = cache_folder() / f"{age}-python" / "bin" / "python"
    clone = check_clone(lab, OF_THE_COMMAND, f"PYTHON={python}")
    version = succeeds(lab.call(python, "--version")).split()[1]
    assert f"on Python {version}" in succeeds(lab.call(clone / "bin" / "rcpsim", "doctor"))
