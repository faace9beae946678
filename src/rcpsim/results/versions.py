"""The versions of the programs that make results."""

import subprocess
from functools import cache
from pathlib import Path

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
        parts += [_release("OMNeT++", found.omnetpp), _release("INET", found.inet)]
    return ", ".join(parts)


def _release(name: str, root: Path) -> str:
    try:
        # The file holds a line such as inet-4.5.4.
        return f"{name} {(root / 'Version').read_text(encoding='utf-8').strip().split('-', 1)[-1]}"
    except OSError:
        return f"{name} of unknown version"
