"""How to make a study's results again."""

import shlex
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Any

from rcpsim.results.data import RunResults, natural_order
from rcpsim.run.files import RunFiles

# Entries that say where output goes, and change no result.
_OUTPUT_PREFIXES = ("cmdenv-", "qtenv-", "output-", "fname-", "result-dir")


@dataclass(frozen=True)
class Recipe:
    folder: str
    command: str
    # Otherwise it is pieced together from the result files, which do not say what was on the command line.
    is_recorded: bool
    versions: str
    seed_sets: list[str]
    date: str
    # The ini entries of its first run.
    settings: dict[str, str]


def recipes(runs: Sequence[RunResults]) -> list[Recipe]:
    """One for each command that had a part in these runs."""
    alike: dict[tuple[str, str, str], list[RunResults]] = {}
    for run in runs:
        entry = _entry(run)
        command = str(entry.get("command") or _likely_command(run))
        alike.setdefault((run.folder, command, str(entry.get("versions", "not recorded"))), []).append(run)

    found = []
    for (folder, command, versions), own in alike.items():
        first, entry = own[0], _entry(own[0])
        if len(own) != entry.get("runsOfStudy"):
            command += f" -r {_ranges([run.number for run in own])}"
        seed_sets = sorted({run.seed_set for run in own}, key=natural_order)
        settings = {
            key: value
            for key, value in first.settings.items()
            if not key.startswith(_OUTPUT_PREFIXES) and not key.endswith(("-recording", ".flowsFile"))
        }
        date = first.attributes.get("datetime", "")
        date = f"{date[:4]}-{date[4:6]}-{date[6:8]}" if date else "not recorded"
        found.append(Recipe(folder, command, "command" in entry, versions, seed_sets, date, settings))
    return found


def _likely_command(run: RunResults) -> str:
    ini = run.attributes.get("inifile", "")
    if run.engine == "inet":
        return shlex.join(["opp_run", "-u", "Cmdenv", "-f", ini, "-c", run.config])
    return shlex.join(["rcpsim", "run", ini, "-c", run.config, "--engine", run.engine])


def _entry(run: RunResults) -> dict[str, Any]:
    """What `rcpsim run` noted of this run; nothing if it is another program's."""
    return RunFiles(run.file.with_suffix("")).record() or {}


def _ranges(numbers: Sequence[int]) -> str:
    """As -r takes them: 0,3..5."""
    stretches = groupby(enumerate(sorted(set(numbers))), lambda pair: pair[1] - pair[0])
    spans = ([number for _, number in stretch] for _, stretch in stretches)
    return ",".join(f"{span[0]}..{span[-1]}" if span[1:] else str(span[0]) for span in spans)
