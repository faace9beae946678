"""Gives the embedded engine a Scenario without the command in between."""

import subprocess

from support import TIMEOUT

from rcpsim.locations import ENGINE
from rcpsim.omnet.config import load_config
from rcpsim.results.reader import read_run
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.description import describe_network, describe_run
from rcpsim.scenario.encoding import to_json

# tests/schemes/main.cc, under the sanitizers.
TEST_ENGINE = ENGINE.parent / "tests" / "cpp" / "rcpsim-test-engine"
FILES = {"scalarFile": "run.sca", "vectorFile": "run.vec", "flowsFile": "flows.txt"}


def scenario_of(lab, lines):
    """Of the first run of a Chain study. It writes where the engine is started."""
    run = load_config(lab.chain(lines), None, ()).runs[0]
    return describe_run(describe_network(Chain(run)), run, *FILES.values())


def call_engine(scenario, folder, *command):
    folder.mkdir(exist_ok=True)
    command = [*map(str, command or [ENGINE])]
    return subprocess.run(command, input=to_json(scenario), cwd=folder, capture_output=True, text=True, timeout=TIMEOUT)


def results_of(scenario, folder, *command):
    done = call_engine(scenario, folder, *command)
    assert done.returncode == 0, done.stderr
    return read_run(folder / FILES["scalarFile"], with_vectors=True)
