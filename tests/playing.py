"""Plays the lab's page in Chromium, and reads what it saves."""

import math
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from tempfile import mkdtemp

import pytest
from support import TIMEOUT, read_csv

from rcpsim.locations import ROOT

# The page has them, and result files do not.
ONLY_IN_THE_LAB = ("fairShare", "recentQueueingDelay")


def node(lab, *arguments, timeout=TIMEOUT):
    # tools.sh finds the Node.js that `make test` may have installed.
    done = lab.call(
        "bash", "-c", 'cd "$0" && . scripts/tools.sh && "$@"', ROOT, *arguments, timeout=timeout, NO_COLOR="1"
    )
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def page_of(lab, *arguments):
    page = Path(mkdtemp(dir=lab.folder), "lab.html")
    done = lab.rcpsim("lab", *arguments, "--out", page)
    assert done.returncode == 0, done.stderr
    return page


@dataclass
class Saved:
    folder: Path

    @cached_property
    def ini(self):
        for archive in self.folder.glob("*.zip"):
            with zipfile.ZipFile(archive) as opened:
                opened.extractall(self.folder)
        (file,) = self.folder.glob("*.ini")
        return file

    @cached_property
    def rows(self):
        (file,) = self.folder.glob("*.csv")
        return read_csv(file)

    def values(self, module, name, start=0, end=math.inf, config="General"):
        """`module` is without the network's name."""
        rows = (
            r for r in self.rows if (r["config"], r["module"].partition(".")[2], r["name"]) == (config, module, name)
        )
        return [float(row["value"]) for row in rows if start <= float(row["time_s"]) <= end]

    def scalar(self, module, name, config="General"):
        (value,) = self.values(module, name, config=config)
        return value


def play(lab, page, *addresses, seconds=36):
    """An endless lesson is stopped after about so many seconds, and so is a longer one."""
    folder = Path(mkdtemp(dir=lab.folder))
    node(lab, "node", "tests/browser/lab/play.js", page, folder, seconds, *addresses)
    return [Saved(folder / str(number)) for number in range(len(addresses))]


def assert_repeats(lab, saved, config="General", original=None, *options):
    """By its own ini file, or by the study that it was made of. Result files have 14 digits."""
    (outcome,) = lab.run(original or saved.ini, "-c", config, *options).by_run()
    results, side = outcome.results(), "General" if original else config
    rows = [row for row in saved.rows if row["config"] == side and row["name"] not in ONLY_IN_THE_LAB]
    scalars = {(row["module"], row["name"]): float(row["value"]) for row in rows if row["kind"] == "scalar"}
    assert sum(value for (_, name), value in scalars.items() if name == "packetsDelivered") > 0
    assert scalars == pytest.approx({key: results.scalars[key] for key in scalars}, rel=1e-12, abs=0), (
        saved.ini.read_text()
    )
    if original:
        return
    vectors = {}
    for row in (row for row in rows if row["kind"] == "vector"):
        vectors.setdefault((row["module"], f"{row['name']}:vector"), []).append(float(row["value"]))
    assert vectors
    for key, values in vectors.items():
        assert values == pytest.approx(list(results.vectors[key][1]), rel=1e-12, abs=0), key
