"""The two engines as programs."""

import os
import subprocess
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rcpsim.errors import FailureError, UserError
from rcpsim.locations import (
    ENGINE,
    HOW_TO_GET_MODEL,
    Prerequisites,
    find_prerequisites,
    model_library,
    why_no_prerequisites,
)


def embedded_engine() -> Path:
    if not ENGINE.exists():
        raise FailureError("the embedded engine is not built: run make")
    return ENGINE


@cache
def ask_engine(question: str, scenario: str) -> list[str]:
    """For what both engines leave to one piece of C++. The questions are in src/embedded/Program.h."""
    done = subprocess.run([embedded_engine(), question], input=scenario.encode(), capture_output=True, check=False)
    if done.returncode:
        raise UserError(done.stderr.decode(errors="replace").strip())
    return done.stdout.decode(errors="replace").splitlines()


def inet_prerequisites() -> Prerequisites:
    found = find_prerequisites()
    if found is None:
        raise UserError(f"--engine inet cannot run: {why_no_prerequisites()}")
    if not model_library().exists():
        raise UserError(f"the INET model is not built. {HOW_TO_GET_MODEL}")
    return found


def opp_run_command(found: Prerequisites, more_ned_folders: Iterable[Path] = ()) -> list[str]:
    """opp_run with the model loaded."""
    folders = os.pathsep.join(str(folder) for folder in [*found.ned_folders, *more_ned_folders])
    command = [
        str(found.opp_run),
        "-l",
        str(found.inet / "src" / "INET"),
        "-l",
        str(model_library().with_name("rcpsim")),
    ]
    excluded = ";".join(found.excluded_packages)
    return [*command, "-n", folders, *(["-x", excluded] if excluded else [])]
