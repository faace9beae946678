"""Writes and removes files by a register, in their folder, of what rcpsim has written there.

A line holds a digest and a name, so a file that somebody has edited is theirs. Lines are only ever added, which
needs no lock and survives a crash. analysis/R/save.R keeps the same register.
"""

import hashlib
import os
import shutil
import tempfile
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.ownership.unregistered import is_known_by_content

_REGISTER = Path(".rcpsim") / "written.md5"


def is_own(file: Path) -> bool:
    if not file.is_file():
        return False
    register = file.parent / _REGISTER
    lines = register.read_text(encoding="utf-8", errors="replace") if register.is_file() else ""
    return _line_of(file) in lines if f"  {file.name}\n" in lines else is_known_by_content(file)


def check_replaceable(files: Iterable[Path], is_ours: Callable[[Path], bool] = is_own) -> None:
    """Raises UserError if any of them is there, and is somebody else's."""
    foreign = [file for file in files if os.path.lexists(file) and not is_ours(file)]
    if foreign:
        others = f" The same goes for {', '.join(map(str, foreign[1:6]))}{' and more' * bool(foreign[6:])}."
        raise UserError(
            f"{foreign[0]} is in the way: rcpsim did not write it, or it has been changed since. "
            f"Move it, or choose another place for the output.{others * bool(foreign[1:])}"
        )


def check_folders(folders: Iterable[Path]) -> None:
    """Raises UserError if something else has the name of one."""
    check_replaceable(folders, Path.is_dir)


def remove(files: Iterable[Path]) -> None:
    """Leaves those that are somebody else's."""
    for file in filter(is_own, files):
        file.unlink()


@contextmanager
def staging(folder: Path) -> Iterator[Path]:
    """A place in which to make the files of `folder`, until `publish` moves them there."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except (FileExistsError, NotADirectoryError, PermissionError) as error:
        raise UserError(f"cannot make the folder {folder}: {error.strerror}") from error
    with tempfile.TemporaryDirectory(prefix=".rcpsim-", dir=folder) as stage:
        yield Path(stage)


def publish(stage: Path, folder: Path) -> None:
    """Moves all the files, or none if anything is in the way of one."""
    names = (file.relative_to(stage) for file in sorted(stage.rglob("*")) if file.is_file())
    moves = {stage / name: folder / name for name in names if _REGISTER.parent.name not in name.parts}
    registers = {target.parent / _REGISTER for target in moves.values()}
    check_folders(sorted({above for register in registers for above in register.parents}))
    check_replaceable(moves.values())
    for source, target in moves.items():
        (target.parent / _REGISTER).parent.mkdir(parents=True, exist_ok=True)
        # What is replaced may have no line yet, and must not pass for edited if this is cut short.
        known = [_line_of(file) for file in (target, source) if file.exists()]
        with (target.parent / _REGISTER).open("a+", encoding="utf-8", errors="replace") as register:
            register.seek(0)
            lines = register.read()
            register.writelines(line for line in dict.fromkeys(known) if line not in lines)
            register.flush()
            os.fsync(register.fileno())
        shutil.move(source, target)


def _line_of(file: Path) -> str:
    # It tells an edit, not a forgery, and is the digest that base R has.
    digest = hashlib.md5(usedforsecurity=False)
    with file.open("rb") as content:
        for block in iter(lambda: content.read(1 << 20), b""):
            digest.update(block)
    return f"{digest.hexdigest()}  {file.name}\n"
