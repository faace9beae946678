"""Which types the files of a NED folder declare."""

import hashlib
import json
from contextlib import suppress
from dataclasses import asdict, dataclass, field
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.locations import cache_folder
from rcpsim.omnet.ned import read_types, statistics_in

# Parsing all of INET takes seconds, so the index of a folder with more files than this is kept.
_FEW_FILES = 30
_PARSER_FILES = [Path(__file__).with_name(name) for name in ("ned.lark", "ned.py", "ned_index.py")]


@dataclass
class NedIndex:
    # By type: its file, and the types that it extends or is like.
    files: dict[str, str] = field(default_factory=dict)
    ancestors: dict[str, list[str]] = field(default_factory=dict)
    statistics: list[str] = field(default_factory=list)
    # The files that the parser refuses. They matter only if a type is missed.
    unreadable: list[str] = field(default_factory=list)


def index_of(source: Path) -> NedIndex:
    """`source` is a folder or a file."""
    files = sorted(source.rglob("*.ned")) if source.is_dir() else [source]
    if len(files) <= _FEW_FILES:
        return _parse(files)
    states = [(str(file), (status := file.stat()).st_mtime_ns, status.st_size) for file in (*_PARSER_FILES, *files)]
    kept, digest = cache_folder() / "ned" / f"{_digest(str(source.absolute()))}.json", _digest(states)
    with suppress(OSError, ValueError, KeyError, TypeError):
        return NedIndex(**json.loads(kept.read_bytes())[digest])
    index = _parse(files)
    with suppress(OSError):
        kept.parent.mkdir(parents=True, exist_ok=True)
        kept.write_text(json.dumps({digest: asdict(index)}))
    return index


def _digest(content: object) -> str:
    return hashlib.sha256(json.dumps(content).encode()).hexdigest()[:24]


def _parse(files: list[Path]) -> NedIndex:
    index = NedIndex()
    for file in files:
        try:
            types = read_types(file).values()
        except UserError:
            index.unreadable.append(str(file))
            continue
        for found in types:
            index.files.setdefault(found.name, str(file))
            index.ancestors.setdefault(found.name, []).extend([*found.bases, *found.interfaces])
        index.statistics += statistics_in(file)
    return index
