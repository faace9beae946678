"""Keeps the results that are still good when a study changes.

One more repetition or value renumbers the runs. So a run is known by its digest, and waits on a shelf for a number.
"""

import hashlib
import json
import re
import shutil
from collections.abc import Callable, Iterator
from itertools import takewhile
from typing import Any

from rcpsim.omnet.config import Run
from rcpsim.run.files import RunFiles
from rcpsim.run.folder import ResultFolder
from rcpsim.scenario.recording import preamble

# On the INET engine, all that can differ between two runs of one digest. Its other lines are not the ini file's alone.
_LABELS = re.compile(
    rb"config (description|report-\w+|repeat|constraint|iteration-nesting-order|seed-set|extends|\w+-label) "
)


def entries_digest(run: Run) -> str:
    """Of the ini entries that a run's files quote. Some, such as the description, change without changing results."""
    return hashlib.sha256(json.dumps([(entry.key, entry.value) for entry in run.entries]).encode()).hexdigest()[:24]


def shelve_outdated(folder: ResultFolder, digest_of: Callable[[int], str]) -> int:
    """Afterwards every run in the folder is complete and current. Returns how many were outdated."""
    count = 0
    for number in folder.numbers():
        files = folder.files(number)
        if (record := files.record()) is None:
            files.remove()
        elif record["digest"] != digest_of(number):
            shelve(folder, files, record)
            count += 1
    return count


def shelve(folder: ResultFolder, files: RunFiles, record: dict[str, Any]) -> None:
    folder.shelf.mkdir(exist_ok=True)
    RunFiles(folder.shelf / record["digest"]).take_over(files, record)


def shelved(folder: ResultFolder) -> dict[str, dict[str, Any]]:
    """The records, by digest."""
    found = (files.record() for files in folder.shelved())
    return {record["digest"]: record for record in found if record}


def restore(folder: ResultFolder, old: RunFiles, run: Run, record: dict[str, Any]) -> None:
    """Makes the results in `old` those of `run`, with its number and its labels. `record` is the new one."""
    folder.partial.mkdir(exist_ok=True)
    new, final = RunFiles(folder.partial / record["digest"]), folder.files(run.number)
    for suffix in record["sizes"].keys() & {".sca", ".vec"}:
        with old[suffix].open("rb") as source, new[suffix].open("wb") as target:
            heading = [*takewhile(bytes.strip, source)]
            target.writelines([*_relabelled(heading, run, record["digest"]), b"\n"])
            shutil.copyfileobj(source, target)
    for suffix in record["sizes"].keys() & {".flows.csv", ".packets.csv"}:
        shutil.copyfile(old[suffix], new[suffix])
    final.take_over(new, record)
    if old != final:
        old.remove()


def _relabelled(heading: list[bytes], run: Run, digest: str) -> Iterator[bytes]:
    is_embedded = b"attr engine embedded\n" in heading

    def can_change(line: bytes) -> bool:
        return line.startswith(b"config ") if is_embedded else bool(_LABELS.match(line))

    for line in heading:
        if line.startswith(b"attr runnumber "):
            yield b"attr runnumber %d\n" % run.number
        elif line.startswith(b"run "):
            # The run's id holds its old number, which another run of the same moment may now have.
            suffix = f"-{digest}".encode()
            yield line.rstrip().removesuffix(suffix) + suffix + b"\n"
        elif not can_change(line):
            yield line
    yield from filter(can_change, preamble(run).encode(errors="surrogateescape").splitlines(keepends=True))
