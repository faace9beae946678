"""The versions of the programs that make results."""

import subprocess
from functools import cache

from rcpsim import __version__
from rcpsim.locations import ROOT, find_prerequisites


@cache
def rcpsim_version() -> str:
    """With the commit if this is a clone, since that is what differs before and after a change."""
    commit = ""
    if (ROOT / ".git").exists():
        describe = ["git", "describe", "--always", "--dirty=, modified"]
        try:
            commit = subprocess.run(describe, cwd=ROOT, capture_output=True, text=True, check=False).stdout.strip()
        except OSError:
            commit = ""
    return f"rcpsim {__version__}" + (f" ({commit})" if commit else "")


@cache
def versions(engine: str) -> str:
    parts = [rcpsim_version()]
    if engine == "inet" and (found := find_prerequisites()):
        parts += [f"OMNeT++ {found.omnetpp_version}", f"INET {found.inet_version}"]
    return ", ".join(parts)
