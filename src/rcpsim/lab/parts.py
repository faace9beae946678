"""The page's engine, script and style sheet, which are built from src/lab when they are first needed."""

import fcntl
import hashlib
import os
import shutil
import sys
from pathlib import Path

from rcpsim.errors import FailureError
from rcpsim.locations import IS_INSTALLED, ROOT, cache_folder
from rcpsim.setting_up import run_script

_NAMES = (
    "src/rcp",
    "src/embedded",
    "src/lab",
    "scripts/build-lab.sh",
    "CMakeLists.txt",
    "package.json",
    "package-lock.json",
)
_SOURCES = [ROOT / name for name in _NAMES]
_BUILT = Path("build", "lab")


def built_parts() -> Path:
    """Their folder. A wheel of `make wheel` brings them. Any other installed copy builds them in the user's cache."""
    digest = digest_of(*_SOURCES)
    if _is_current(ROOT, digest):
        return ROOT / _BUILT
    root = cache_folder() / f"lab-{digest[:12]}" if IS_INSTALLED else ROOT
    (root / _BUILT).mkdir(parents=True, exist_ok=True)
    with (root / _BUILT / ".lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not _is_current(root, digest):
            _build(root)
            (root / _BUILT / "digest").write_text(digest)
    return root / _BUILT


def _files(*paths: Path) -> list[Path]:
    every = (each for path in paths for each in (path, *sorted(path.rglob("*"))))
    return [path for path in every if path.is_file() and path.suffix != ".pyc"]


def digest_of(*paths: Path) -> str:
    digest = hashlib.sha256()
    for file in _files(*paths):
        digest.update(os.fsencode(file.name) + file.read_bytes())
    return digest.hexdigest()


def _is_current(root: Path, digest: str) -> bool:
    stamp = root / _BUILT / "digest"
    return stamp.exists() and stamp.read_text() == digest


def _build(root: Path) -> None:
    print("rcpsim: building the lab; the first time takes a few minutes", file=sys.stderr, flush=True)
    for file in _files(*_SOURCES, ROOT / "scripts") if root != ROOT else []:
        copy = root / file.relative_to(ROOT)
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(file, copy)
    if not run_script("build-lab.sh", str(os.cpu_count() or 1), root=root):
        raise FailureError("the lab could not be built; the cause is above")
