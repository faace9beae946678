"""What the tests share: a scratch folder in which to use rcpsim as a user would."""

import csv
import os
import re
import shutil
import subprocess
import textwrap
import time
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import forked

from rcpsim.locations import ROOT, SIMULATIONS, find_prerequisites
from rcpsim.programs import opp_run_command
from rcpsim.results.reader import read_run

RCPSIM = ROOT / "bin" / "rcpsim"
CHAIN = "[General]\nnetwork = rcpsim.Chain\n"
TIMEOUT = 600


# The study that is killed, resumed and sent to Slurm.
TWO_HUNDRED_RUNS = """
sim-time-limit = 6s
repeat = 20
seed-set = ${repetition}
*.router[0].datarate = 20Mbps
*.group[0].protocol = ${protocol="rcp", "sack"}
*.group[0].load = ${load=0.3..0.7 step 0.1}
"""
ENDLESS = "sim-time-limit = 1d\n*.group[0].numFlows = 5\n"
# A stream of half the link's rate, and a true and a false claim about it.
HALF_A_LINK = """
sim-time-limit = 3s
repeat = 2
*.router[0].datarate = 1Mbps
**.protocol = "cbr"
**.numFlows = 1
**.rate = 500kbps
"""
SMALL_CLAIMS = """
title = "A paper"
summary = "Half of it was reproduced."
[left-open.rate]
what = "the <i>rate"
chosen = "One that fills half of the link"
[study.General]
ini = "study.ini"
repeat = 3
[[claim]]
section = "1"
says = "It is half full"
study = "General"
measure = "utilization"
published = "about 0.5"
tolerance = "10%"
[[claim]]
section = "2"
says = "=<b>It is full</b>"
study = "General"
measure = "utilization"
published = "about 1"
tolerance = "10%"
[[claim.variant]]
with = "doubled"
measure = "2 * utilization"
cause = "it is not doubled"
[[claim]]
section = "3"
says = "It is busy"
study = "General"
measure = "utilization"
published = "at least 0.9"
ours = "busy"
open = "rate"
"""


def wait_for(condition, seconds=120):
    """Returns its first true value."""
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.02)
    return value


def without_progress(errors):
    """Whether a report says how far it is depends on the machine's speed, which no test may."""
    return re.sub(r"(?m)^[A-Z][a-z]+ the [a-z]+: \d+%\n", "", errors)


def succeeds(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def read_csv(path):
    with path.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))


@dataclass
class Outcome:
    """The result folder of one `rcpsim run`."""

    folder: Path
    # The run that the results below are of, unless they name another.
    run: int = 0

    def by_run(self):
        return [Outcome(self.folder, run) for run in sorted({int(row["run"]) for row in self.rows})]

    @property
    def rows(self):
        return read_csv(self.folder / "summary.csv")

    @property
    def flows(self):
        return read_csv(self.folder / "flows.csv")

    def scalar(self, module, name, run=None):
        run = self.run if run is None else run
        (value,) = (r["value"] for r in self.rows if (r["run"], r["module"], r["name"]) == (str(run), module, name))
        return float(value or "nan")

    def group(self, name, index=0, run=None):
        return self.scalar(f"Chain.group[{index}]", name, run)

    def link(self, name, index=0, run=None):
        return self.scalar(f"Chain.router[{index}].forward", name, run)

    def results(self, run=None):
        (file,) = self.folder.glob(f"*-{self.run if run is None else run}.sca")
        return read_run(file, with_vectors=True)

    def vector(self, module, name, start=0, end=float("inf")):
        """The values between two times. `module` is without the leading "Chain."."""
        times, values = self.results().vectors[f"Chain.{module}", f"{name}:vector"]
        return [value for time, value in zip(times, values, strict=True) if start <= time <= end]


class Lab:
    def __init__(self, folder):
        self.folder = folder
        self._numbers = count()

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(textwrap.dedent(text), encoding="utf-8")
        return path

    def chain(self, lines, name="study.ini"):
        """An ini file for the Chain, in which `lines` begin at line 3."""
        return self.write(name, CHAIN + textwrap.dedent(lines).lstrip("\n"))

    def clone(self):
        """A repository with what git knows of in the checkout as it stands, committed or not."""
        listed = succeeds(self.call("git", "-C", ROOT, "ls-files", "--cached", "--others", "--exclude-standard"))
        for name in listed.splitlines():
            if (ROOT / name).is_file():
                shutil.copy(ROOT / name, self.write(f"clone/{name}", ""))
        author = ("-c", "user.name=rcpsim", "-c", "user.email=rcpsim@example.org")
        for words in (("init",), ("add", "."), (*author, "commit", "-m", "Copy the checkout")):
            succeeds(self.call("git", "-C", "clone", *words))
        return self.folder / "clone"

    def ledger(self, claims=SMALL_CLAIMS):
        self.chain(HALF_A_LINK, "paper/study.ini")
        return self.write("paper/claims.toml", claims)

    def call(self, *command, timeout=TIMEOUT, **environment):
        return subprocess.run(
            list(map(str, command)),
            cwd=self.folder,
            env=os.environ | environment,
            capture_output=True,
            text=True,
            timeout=timeout,
            check=False,
        )

    @contextmanager
    def start(self, *arguments):
        command = [RCPSIM, *map(str, arguments)]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True
        ) as process:
            try:
                yield process
            finally:
                process.terminate()

    def rcpsim(self, *arguments, **environment):
        if environment or not forked.is_possible():
            done = self.call(RCPSIM, *arguments, **environment)
        else:
            done = forked.run([str(RCPSIM), *map(str, arguments)], self.folder, TIMEOUT)
        assert "Traceback" not in done.stderr
        done.stderr = without_progress(done.stderr)
        return done

    def run(self, ini, *options, engine="embedded"):
        """`ini` is a file, or the lines of a Chain study."""
        out = self.folder / f"out{next(self._numbers)}"
        done = self.rcpsim(
            "run", ini if isinstance(ini, Path) else self.chain(ini), "--engine", engine, "--out", out, *options
        )
        assert done.returncode == 0, done.stderr
        return Outcome(out)

    def opp_run_command(self, ini, *options):
        return [*opp_run_command(find_prerequisites(), [SIMULATIONS]), "-u", "Cmdenv", "-f", str(ini), *options]

    def opp_run(self, ini, *options):
        return self.call(*self.opp_run_command(ini, *options))
