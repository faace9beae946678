"""Does what `rcpsim run` does before its first run, in this process, which saves starting Python for each case."""

from pathlib import Path

import pytest

from rcpsim.errors import UserError
from rcpsim.omnet.config import load_config
from rcpsim.run.study import Means, plan_study


def plan(lab, ini, engine="embedded", config=None, settings=()):
    """`ini` is a file, or the lines of a Chain study."""
    file = ini if isinstance(ini, Path) else lab.chain(ini)
    return plan_study(load_config(file, config, settings), Means(engine), lab.folder / "out")


def refusal(lab, ini, engine="embedded"):
    with pytest.raises(UserError) as raised:
        plan(lab, ini, engine)
    assert not (lab.folder / "out").exists()
    return str(raised.value)


def warnings(lab, ini, engine="embedded"):
    planned = plan(lab, ini, engine)
    return planned.engine.warnings(planned.runs)
