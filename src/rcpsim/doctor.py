"""`rcpsim doctor` and `rcpsim setup`."""

import platform
import shlex
import shutil
import subprocess
from collections.abc import Sequence
from pathlib import Path

from rcpsim import __version__
from rcpsim.errors import FailureError
from rcpsim.locations import (
    ENGINE,
    HOW_TO_GET_MODEL,
    HOW_TO_GET_R,
    R_PACKAGE,
    TESTED_PAIRS,
    Prerequisites,
    find_prerequisites,
    find_rscript,
    model_library,
    why_no_prerequisites,
)
from rcpsim.programs import opp_run_command
from rcpsim.setting_up import run_script

_R_VERSIONS = 'cat("R", format(getRversion()), "with", toString(sapply(c("ggplot2", "data.table", "deSolve"), \
function(name) paste(name, packageVersion(name)))))'


def examine() -> bool:
    """Prints what is there and how to get what is not. Returns whether studies can be run."""
    _say("rcpsim", True, f"{__version__}, on Python {platform.python_version()}")
    _say("embedded engine", ENGINE.exists(), str(ENGINE) if ENGINE.exists() else "Run: make")
    versions = _r_versions()
    _say("figures", bool(versions), versions or f"R or one of its packages is missing. {HOW_TO_GET_R}")
    if versions and (rscript := find_rscript()):
        install = shlex.join([str(rscript.with_name("R")), "CMD", "INSTALL", str(R_PACKAGE)])
        print(f"{'':25} To use rcpsim's functions in your own R scripts, run once: {install}")

    found = find_prerequisites()
    if found:
        _examine_inet(found)
    else:
        _say("OMNeT++ and INET", False, why_no_prerequisites())
    _say("Slurm", bool(shutil.which("sbatch")), shutil.which("sbatch") or "Only --slurm needs it.")
    return ENGINE.exists()


def set_up() -> None:
    if not (run_script("setup.sh", "r") and (versions := _r_versions())):
        raise FailureError("R could not be set up. All but reports, claims and theory works without it")
    print(f"Ready to draw figures: {versions}")


def _r_versions() -> str | None:
    rscript = find_rscript()
    versions = _output([rscript, "--vanilla", "-e", _R_VERSIONS]) if rscript else None
    return versions and f"{versions}, at {rscript}"


def _examine_inet(found: Prerequisites) -> None:
    tested = ", and ".join(f"OMNeT++ {omnetpp} with INET {inet}" for omnetpp, inet in TESTED_PAIRS)
    _say("OMNeT++", True, f"{found.omnetpp_version} in {found.omnetpp}")
    _say("INET", True, f"{found.inet_version} in {found.inet}" + f"; the tested are {tested}" * (not found.is_tested))
    has_qtenv = any((found.omnetpp / "lib").glob("liboppqtenv.*"))
    _say("Qtenv", has_qtenv, "part of this OMNeT++" if has_qtenv else "this OMNeT++ was built without it")
    classes = _output([*opp_run_command(found), "-h", "classes"]) if model_library().exists() else None
    loads = "rcpsim::RcpTcp" in (classes or "")
    _say(
        "INET model", loads, str(model_library()) if loads else f"It is not built, or does not load. {HOW_TO_GET_MODEL}"
    )


def _output(command: Sequence[str | Path]) -> str | None:
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
    except (OSError, subprocess.TimeoutExpired):
        return None
    return done.stdout.strip() if done.returncode == 0 else None


def _say(part: str, is_there: bool, detail: str) -> None:
    print(f"{'ok     ' if is_there else 'missing'} {part:17} {detail}")
