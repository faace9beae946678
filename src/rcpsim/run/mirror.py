"""Lets OMNeT++ read ini files that are saved in a form that it does not know.

opp_run reads its ini files as plain bytes before it loads any library, so nothing can decode them for it in there.
"""

import tempfile
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def with_plain_copies(arguments: Sequence[str], copies: Mapping[str, str]) -> Iterator[list[str]]:
    """Gives the arguments with the copies in place of the files, which are named by absolute paths.

    Paths in an ini file are relative to it. So the copies stand in a tree of links to all that is around the originals.
    """
    if not copies:
        yield list(arguments)
        return
    with tempfile.TemporaryDirectory(prefix="rcpsim-") as root:
        for path, text in copies.items():
            Path(root + path).parent.mkdir(parents=True, exist_ok=True)
            Path(root + path).write_text(text, encoding="utf-8")
        for folder in {folder for path in copies for folder in Path(path).parents}:
            for entry in _entries_of(folder):
                if not (link := Path(f"{root}{entry}")).exists():
                    link.symlink_to(entry)
        yield [root + argument if argument in copies else argument for argument in arguments]


def _entries_of(folder: Path) -> list[Path]:
    try:
        return list(folder.iterdir())
    except PermissionError:
        return []
