"""A run in steps, with snapshots and with its changes made known late, writes what one in a single go does."""

import pytest
from engines.scenarios import RUNS, write_inputs
from scenario_runs import FILES, TEST_ENGINE, call_engine, scenario_of


@pytest.mark.parametrize("name", RUNS)
def test_the_bytes_are_the_same(lab, name):
    write_inputs(lab)
    scenario = scenario_of(lab, "**.watchFlows = 2\n" + RUNS[name])
    whole = call_engine(scenario, lab.folder / "whole")
    stepped = call_engine(scenario, lab.folder / "stepped", TEST_ENGINE, "--stepped", list(RUNS).index(name))
    assert (whole.returncode, stepped.returncode) == (0, 0), whole.stderr + stepped.stderr
    assert int(stepped.stdout) > 1000
    for file in FILES.values():
        assert (lab.folder / "stepped" / file).read_bytes() == (lab.folder / "whole" / file).read_bytes()
