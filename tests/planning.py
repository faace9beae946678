"""Does what `rcpsim run` does before its first run, in this process, which saves starting Python for each case."""

from pathlib import Path

import pytest

from rcpsim.errors import UserError
from rcpsim.omnet.config import load_config
from rcpsim.run.resources import Resources
from rcpsim.run.study import plan_study
from rcpsim.slurm.jobs import Jobs


def resources(engine="embedded", **others):
    return Resources(Jobs.of, engine, **others)


def plan(lab, ini, engine="embedded", config=None, settings=()):
    """`ini` is a file, or the lines of a Chain study."""
    file = ini if isinstance(ini, Path) else lab.chain(ini)
    return plan_study(load_config(file, config, settings), engine, lab.folder / "out")


def refusal(lab, ini, engine="embedded"):
    with pytest.raises(UserError) as raised:
        plan(lab, ini, engine)
    assert not (lab.folder / "out").exists()
    return str(raised.value)


def warnings(lab, ini, engine="embedded"):
    planned = plan(lab, ini, engine)
    return planned.engine.warnings(planned.runs)
