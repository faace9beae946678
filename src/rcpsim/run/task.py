"""One run, described so fully that a worker needs nothing else, here or on a cluster."""

import hashlib
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

DEFAULT_MEMORY = 4 << 30


@dataclass(frozen=True)
class Task:
    number: int
    arguments: list[str]
    input: str
    cwd: str
    # The files' names without their endings: while they are written, and once they are complete.
    partial_stem: str
    stem: str
    # What to note beside the results.
    record: dict[str, Any]
    # The files that the engine reads, by path, with what `file_digest` gave when the run was planned.
    reads: dict[str, str]
    # The text of ini files that OMNeT++ cannot read as they are, by path.
    plain_copies: dict[str, str]
    memory_bytes: int
    # The C++ files of the plug-ins that it loads, to be named if it crashes.
    plug_ins: list[str] = field(default_factory=list)


def file_digest(path: Path) -> str:
    """Of the content; empty if there is no such file."""
    if not path.is_file():
        return ""
    status = path.stat()
    return _digest(path, status.st_size, status.st_mtime_ns)


@cache
def _digest(path: Path, _size: int, _modified: int) -> str:
    digest = hashlib.sha256()
    with path.open("rb") as file:
        while block := file.read(1 << 20):
            digest.update(block)
    return digest.hexdigest()
