"""Calls a function of the R package."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from rcpsim.errors import FailureError, UserError
from rcpsim.locations import HOW_TO_GET_R, R_PACKAGE, find_rscript

_UTF8_LOCALE = "en_US.UTF-8" if sys.platform == "darwin" else "C.UTF-8"


def call_r(
    function: str,
    purpose: str,
    cwd: Path | None = None,
    listener: Callable[[str], None] = lambda _line: None,
    /,
    **arguments: float | str | None,
) -> str:
    """Returns what it prints, of which the listener hears each line at once.

    Arguments travel as data, never as code. `purpose` completes "R could not".
    """
    rscript = find_rscript()
    if rscript is None:
        raise FailureError(f"R is needed to {purpose}, and was not found. {HOW_TO_GET_R}")
    words = [
        f"{'text' if isinstance(v, str) else 'number'}:{name}={v}" for name, v in arguments.items() if v is not None
    ]
    said = []
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as errors:
        with subprocess.Popen(
            [rscript, "--vanilla", R_PACKAGE / "tools" / "call.R", R_PACKAGE, function, *words],
            cwd=cwd,
            env={"LANG": _UTF8_LOCALE} | dict(os.environ),
            stdout=subprocess.PIPE,
            stderr=errors,
            encoding="utf-8",
            errors="replace",
        ) as process:
            try:
                for line in process.stdout or ():
                    said.append(line)
                    listener(line)
            except BaseException:
                process.kill()
                raise
        errors.seek(0)
        complaint = errors.read().strip()
    if process.returncode == 2:
        raise UserError(complaint)
    if process.returncode:
        advice = f"\n{HOW_TO_GET_R}" if "there is no package" in complaint else ""
        raise FailureError(f"R could not {purpose}:\n{complaint}{advice}")
    return "".join(said)
