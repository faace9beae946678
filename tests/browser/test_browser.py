"""Runs the browser tests, so that they count with the others."""

import re

from rcpsim.locations import ROOT


def test_the_report_in_chromium(lab):
    # tools.sh finds the Node.js that `make test` may have installed.
    done = lab.call("bash", "-c", 'cd "$0" && . scripts/tools.sh && npm test', ROOT, NO_COLOR="1")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"\bpass [1-9]", done.stdout), done.stdout
