"""A result folder: one study's runs, and the record of what they are."""

import hashlib
import json
import os
import shlex
import shutil
from functools import cache
from pathlib import Path
from typing import Any

from rcpsim import __version__
from rcpsim.errors import UserError
from rcpsim.locations import ROOT
from rcpsim.omnet.config import Run
from rcpsim.results.versions import versions
from rcpsim.run.engines import Engine, RunFiles

FORMAT_VERSION = 1
RECORD_NAME = "study.json"
_SUFFIXES = (".sca", ".vec", ".vci", ".flows.csv", ".log")


class ResultFolder:
    """Files appear under their own names only when their run is complete."""

    def __init__(self, path: Path, engine: Engine, *, with_flows: bool) -> None:
        self.path = path
        self.engine = engine
        self.config = engine.config
        self.with_flows = with_flows
        self._partial = path / ".partial"
        # Relative, so that the two can be moved together.
        ini = os.path.relpath(self.config.ini.path.resolve(), path.resolve())
        self._study = {"ini": ini, "config": self.config.name, "engine": engine.name}
        self._runs: dict[str, dict[str, Any]] = self._read_record()
        self._unchecked = [int(number) for number in self._runs]

    def __enter__(self) -> "ResultFolder":
        try:
            self._partial.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise UserError(f"cannot make the folder {self.path}: {error.strerror}") from error
        self._write_record()
        return self

    def __exit__(self, *_exception: object) -> None:
        shutil.rmtree(self._partial, ignore_errors=True)

    def files_to_write(self, run: Run) -> RunFiles:
        scalars, vectors, flows = (self._partial / self._name(run.number, s) for s in (".sca", ".vec", ".flows.csv"))
        return RunFiles(scalars.resolve(), vectors.resolve(), flows.resolve() if self.with_flows else None)

    def file(self, number: int, suffix: str) -> Path:
        return self.path / self._name(number, suffix)

    def keep(self, run: Run) -> None:
        """Moves a finished run into place. Only now do results of an earlier version of the study go."""
        self._drop_outdated()
        self._drop(run.number)
        # The scalar file is what readers look for, so it comes last.
        for suffix in reversed(_SUFFIXES):
            if (written := self._partial / self._name(run.number, suffix)).exists():
                written.replace(self.file(run.number, suffix))
        self._runs[str(run.number)] = {
            "settings": self._digest(run),
            "seedSet": int(run.variables["seedset"]),
            # Kept by run, since a folder can be filled by several commands.
            "command": self._command(),
            "runsOfCommand": len(self.config.runs),
            "versions": versions(self.engine.name),
        }
        self._write_record()

    def run_numbers(self) -> list[int]:
        """Of the complete runs that belong to the study as it now stands."""
        return sorted(n for n in map(int, self._runs) if self._is_current(n) and self.file(n, ".sca").exists())

    def _command(self) -> str:
        """A shipped ini file is named from the project's root, so that the command works in any clone."""
        ini = self.config.ini.path
        if ini.resolve().is_relative_to(ROOT):
            ini = ini.resolve().relative_to(ROOT)
        words = ["rcpsim", "run", str(ini), "-c", self.config.name, "--engine", self.engine.name]
        for entry in reversed(self.config.overrides):
            words += ["--set", f"{entry.key}={entry.value}"]
        return shlex.join([*words, *(["--flows"] if self.with_flows else [])])

    def _name(self, number: int, suffix: str) -> str:
        return f"{self.config.name}-{number}{suffix}"

    def _is_current(self, number: int) -> bool:
        runs = self.config.runs
        return number < len(runs) and self._runs[str(number)].get("settings") == self._digest(runs[number])

    def _drop_outdated(self) -> None:
        for number in self._unchecked:
            if not self._is_current(number):
                self._drop(number)
        self._unchecked = []

    def _drop(self, number: int) -> None:
        self._runs.pop(str(number), None)
        for suffix in _SUFFIXES:
            self.file(number, suffix).unlink(missing_ok=True)

    def _read_record(self) -> dict[str, dict[str, Any]]:
        file = self.path / RECORD_NAME
        if not file.exists():
            if any(self.path.glob("*.sca")) or (self.path / "summary.csv").exists():
                raise UserError(f"{self.path} holds results from elsewhere; choose another folder with --out")
            return {}
        try:
            record = json.loads(file.read_text(encoding="utf-8"))
            version, study, runs = int(record["formatVersion"]), dict(record["study"]), dict(record["runs"])
            runs = {str(int(number)): dict(run) for number, run in runs.items()}
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise UserError(f"{file} is damaged; choose another folder with --out, or remove this one") from error
        if version > FORMAT_VERSION:
            raise UserError(f"{self.path} was written by a newer rcpsim; choose another folder with --out")
        if study != self._study and runs:
            raise UserError(
                f"{self.path} holds another study: [{study.get('config')}] of {study.get('ini')} on the "
                f"{study.get('engine')} engine. Choose another folder with --out, or remove this one."
            )
        return runs

    def _write_record(self) -> None:
        record = {"formatVersion": FORMAT_VERSION, "rcpsim": __version__, "study": self._study, "runs": self._runs}
        written = self._partial / RECORD_NAME
        written.write_text(json.dumps(record, indent=1) + "\n", encoding="utf-8")
        written.replace(self.path / RECORD_NAME)

    def _digest(self, run: Run) -> str:
        settings = [(entry.key, entry.value) for entry in run.entries if entry.key not in ("repeat", "description")]
        inputs = [_digest_of_file(file) for file in self.engine.input_files(run)]
        return hashlib.sha256(
            json.dumps([settings, run.values, run.variables["seedset"], inputs]).encode()
        ).hexdigest()[:16]


@cache
def _digest_of_file(path: Path) -> str:
    digest = hashlib.sha256()
    if path.is_file():
        with path.open("rb") as file:
            while block := file.read(1 << 20):
                digest.update(block)
    return digest.hexdigest()
