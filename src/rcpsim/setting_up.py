"""Runs the scripts that make uses, which an installed copy carries too."""

import os
import subprocess
import sys
from pathlib import Path

from rcpsim.locations import ROOT


def run_script(name: str, *arguments: str, root: Path = ROOT) -> bool:
    """Whether it succeeded. What it says goes to standard error."""
    done = subprocess.run(
        ["bash", f"scripts/{name}", *arguments],
        cwd=root,
        env=os.environ | {"RCPSIM_PYTHON": sys.executable},
        stdout=sys.stderr.fileno(),
        check=False,
    )
    return done.returncode == 0
