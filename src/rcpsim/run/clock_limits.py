"""Imposes cpu-time-limit and real-time-limit on an engine's process.

OMNeT++ would end the run early and write results that look whole. Here a signal ends it, so it fails and leaves none.
Run as a program, this file sets the timers and then becomes the engine, which inherits them.
"""

import os
import signal
import sys
from collections.abc import Mapping

_TIMERS = {"cpu-time-limit": signal.ITIMER_PROF, "real-time-limit": signal.ITIMER_REAL}
# Three years: every system's timers hold that much.
_LONGEST = 1e8


def limited(arguments: list[str], seconds: Mapping[str, float]) -> list[str]:
    """The command that runs another within these limits, which go by the names of their options."""
    limits = [f"{name}={min(limit, _LONGEST)}" for name, limit in seconds.items()]
    return [sys.executable, "-I", __file__, ",".join(limits), *arguments] if limits else arguments


def _become(limits: str, *arguments: str) -> None:
    # Python ignores some of these, and the shell may have ignored the others.
    for ending in (signal.SIGPIPE, signal.SIGXFSZ, signal.SIGPROF, signal.SIGALRM):
        signal.signal(ending, signal.SIG_DFL)
    for limit in limits.split(","):
        name, seconds = limit.split("=")
        signal.setitimer(_TIMERS[name], float(seconds))
    os.execvp(arguments[0], arguments)


if __name__ == "__main__":
    _become(*sys.argv[1:])
