"""Makes the lab's pages that the browser tests open."""

import sys
from pathlib import Path

from support import RCPSIM, Lab

lab = Lab(Path(sys.argv[1]))
study = lab.chain(
    """
    description = "</script><img src=x onerror=alert(1)> & more"
    sim-time-limit = 5s
    *.group[0].numFlows = 1
    *.router[0].datarate = 1Mbps
    *.display.caption = "<b>bold</b> <!--"
    """,
    "<i>own.ini",
)
busy = lab.chain("sim-time-limit = 20s\n*.group[0].load = 0.3\n*.group[0].meanSize = 4", "busy.ini")
for arguments in (["--out", "lab.html"], [study, "--out", "own.html"], [busy, "--out", "busy.html"]):
    done = lab.call(RCPSIM, "lab", *arguments)
    assert done.returncode == 0, done.stderr
