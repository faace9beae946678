"""A result folder: one study's runs, and the record of what they are."""

import errno
import fcntl
import json
import os
import re
import shutil
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from rcpsim import __version__
from rcpsim.errors import UserError
from rcpsim.ownership.register import check_replaceable, remove
from rcpsim.ownership.replacing import write_json
from rcpsim.ownership.unregistered import first_line
from rcpsim.run.files import SUFFIXES, RunFiles

FORMAT_VERSION = 1
_RECORD_NAME = "study.json"
_LOCK_NAME = ".lock"
_ANY_SUFFIX = f"(?:{'|'.join(map(re.escape, SUFFIXES))})"


class ResultFolder:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.partial = path / ".partial"
        self.shelf = path / ".outdated"
        self.slurm = path / "slurm"
        self.gathered = [path / "summary.csv", path / "flows.csv"]
        self.record: dict[str, Any] = self._read_record()

    @staticmethod
    def of_study(path: Path) -> "ResultFolder":
        folder = ResultFolder(path)
        if not folder.record:
            raise UserError(f"{path} is not a folder that rcpsim run has written: it has no {_RECORD_NAME}")
        return folder

    @property
    def config(self) -> str:
        return str(self.record["study"]["config"])

    @property
    def wanted(self) -> list[int]:
        """The runs that the last command asked for."""
        return [int(number) for number in self.record["runs"]]

    def files(self, number: int) -> RunFiles:
        return RunFiles(self.path / f"{self.config}-{number}")

    def numbers(self) -> list[int]:
        """Of the runs that have any file here."""
        return self._numbers_of(self.config) if self.record else []

    def _numbers_of(self, config: str) -> list[int]:
        name = _run_file_name(config)
        return sorted({int(found[1]) for file in self.path.glob("*") if (found := name.fullmatch(file.name))})

    def shelved(self) -> list[RunFiles]:
        return [RunFiles(file.with_suffix("")) for file in self.shelf.glob("*.json")]

    def complete(self) -> dict[int, dict[str, Any]]:
        """The record of each complete run."""
        return {number: record for number in self.numbers() if (record := self.files(number).record())}

    def check_holds_no_other(self, study: dict[str, str]) -> None:
        if not self.record:
            if found := min(self.path.glob("*.sca"), default=None):
                raise UserError(
                    f"{self.path} holds results from elsewhere, such as {found}; choose another folder with --out"
                )
        elif (other := self.record["study"]) != study and (self.complete() or any(self.shelf.glob("*.sca"))):
            raise UserError(
                f"{self.path} holds another study: [{self.config}] of {other['ini']} on the {other['engine']} engine. "
                "Choose another folder with --out, or discard that one's results with --fresh."
            )

    def replaceable_files(self) -> list[Path]:
        """Those that a command may delete or replace, if they are its own."""
        runs = [*map(self.files, self.numbers()), *self.shelved()]
        return [*filter(Path.exists, self.gathered), *(file for run in runs for file in run.own_files())]

    def is_reserved(self, name: str, config: str) -> bool:
        fixed = (_RECORD_NAME, _LOCK_NAME, *(file.name for file in self.gathered))
        return name in fixed or bool(_run_file_name(config).fullmatch(name))

    def check_run_files(self, config: str, runs_of_study: int) -> None:
        """Raises UserError if a foreign file has a name of that study's runs, or of those of the study that is here."""
        earlier = [(self.config, max(self.wanted, default=-1) + 1)] if self.record else []
        for name, count in {(config, runs_of_study), *earlier}:
            for number in self._numbers_of(name):
                if number < count:
                    RunFiles(self.path / f"{name}-{number}").check_replaceable()

    def discard_runs(self) -> None:
        for number in self.numbers():
            self.files(number).remove()
        self.clear_shelf()

    def clear_shelf(self) -> None:
        for run in self.shelved():
            run.remove()
        remove_if_empty(self.shelf)

    def clear_partial(self) -> None:
        """A command writes in a folder of a random name there, and renumbers a run under its digest."""
        for entry in self.partial.glob("*"):
            if re.fullmatch("[0-9a-f]{8}", entry.name):
                shutil.rmtree(entry, ignore_errors=True)
            elif re.fullmatch("[0-9a-f]{24}" + _ANY_SUFFIX, entry.name):
                entry.unlink()
        remove_if_empty(self.partial)

    def begin(self, record: dict[str, Any]) -> None:
        """Notes a new command. What the last one gathered would no longer be true."""
        remove(self.gathered)
        self.clear_partial()
        self.record = {"formatVersion": FORMAT_VERSION, "rcpsim": __version__, **record}
        write_json(self.path / _RECORD_NAME, self.record)

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Waits for any other command that works here. The system frees the lock however its holder ends."""
        check_replaceable([self.path / _LOCK_NAME], _is_lock)
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            lock = (self.path / _LOCK_NAME).open("a")
        except OSError as error:
            if error.errno in (errno.ENOSPC, errno.EDQUOT):
                raise
            raise UserError(f"cannot make the folder {self.path}: {error.strerror}") from error
        with lock:
            try:
                fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                print(f"rcpsim: waiting for another command that works in {self.path}", file=sys.stderr)
                fcntl.flock(lock, fcntl.LOCK_EX)
            except OSError:
                print(f"rcpsim: warning: {self.path} has no file locks; run one command at a time", file=sys.stderr)
            lock.truncate(0)
            print(socket.gethostname(), os.getpid(), file=lock, flush=True)
            self.record = self._read_record()
            yield

    def holder(self) -> tuple[str, int] | None:
        """The host and the process of the command that works here, if one does."""
        try:
            with (self.path / _LOCK_NAME).open() as lock:
                try:
                    fcntl.flock(lock, fcntl.LOCK_SH | fcntl.LOCK_NB)
                except BlockingIOError:
                    host, process = lock.read().split()
                    return host, int(process)
        except (OSError, ValueError):
            pass
        return None

    def _read_record(self) -> dict[str, Any]:
        file = self.path / _RECORD_NAME
        if not file.exists():
            return {}
        try:
            record = dict(json.loads(file.read_bytes()))
            if int(record["formatVersion"]) > FORMAT_VERSION:
                raise UserError(f"{self.path} was written by a newer rcpsim; choose another folder with --out")
            record["study"] = {part: str(record["study"][part]) for part in ("ini", "config", "engine")}
            record["runs"] = {str(int(number)): dict(run) for number, run in record["runs"].items()}
            if "/" in record["study"]["config"] or not isinstance(record["command"], str):
                raise ValueError(file)
        except (OSError, ValueError, KeyError, TypeError, AttributeError, OverflowError) as error:
            raise UserError(f"{file} is damaged, or is not rcpsim's; choose another folder with --out") from error
        return record


def remove_if_empty(folder: Path) -> None:
    with suppress(OSError):
        folder.rmdir()


def _run_file_name(config: str) -> re.Pattern[str]:
    return re.compile(re.escape(config) + r"-(0|[1-9][0-9]*)" + _ANY_SUFFIX)


def _is_lock(file: Path) -> bool:
    """It is empty, or names a host and a process."""
    line = first_line(file)
    return file.is_file() and bool(re.fullmatch(rb"(\S+ \d+\n)?", line)) and file.stat().st_size <= 1024
