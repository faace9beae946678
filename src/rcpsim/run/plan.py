"""Which runs of a study a folder lacks, and the tasks that make them."""

import hashlib
import json
import os
import secrets
import shlex
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from rcpsim.errors import UserError
from rcpsim.locations import ROOT, SIMULATIONS
from rcpsim.omnet.config import Run
from rcpsim.results.versions import versions
from rcpsim.run import reuse
from rcpsim.run.building import shown
from rcpsim.run.engines import Engine
from rcpsim.run.files import RunFiles
from rcpsim.run.folder import ResultFolder
from rcpsim.run.task import Task


@dataclass
class Plan:
    engine: Engine
    runs: list[Run]
    folder: ResultFolder
    with_flows: bool

    def __post_init__(self) -> None:
        self.config = self.engine.config
        # Relative, so that the two can be moved together. A shipped study is the same wherever rcpsim is.
        ini = self._shipped_name() or os.path.relpath(self.config.ini.path.resolve(), self.folder.path.resolve())
        self.study = {"ini": ini, "config": self.config.name, "engine": self.engine.name}
        self.command = self._command()

    def missing(self) -> list[Run]:
        """Changes nothing."""
        records = reuse.shelved(self.folder) | {record["digest"]: record for record in self.folder.complete().values()}
        return [run for run in self.runs if not (records and self._suffices(records.get(self._digest(run.number))))]

    def prepare(self, *, fresh: bool) -> list[Run]:
        """Brings the folder up to date, and returns the runs to make. The caller holds its lock."""
        folder = self.folder
        if fresh or folder.record.get("study") != self.study:
            folder.discard_runs()
        runs = {str(run.number): {"variables": str(run), "seedSet": int(run.variables["seedset"])} for run in self.runs}
        folder.begin(
            {
                "study": self.study,
                "command": self.command,
                "versions": versions(self.engine.name),
                "runsOfStudy": len(self.config.runs),
                "runs": runs,
            }
        )
        outdated = reuse.shelve_outdated(folder, self._digest)
        if shelved := reuse.shelved(folder):
            for run in self.config.runs:
                if (record := shelved.pop(self._digest(run.number), None)) and not folder.files(run.number).record():
                    reuse.restore(folder, RunFiles(folder.shelf / record["digest"]), run, record | self._labels(run))
                    outdated -= 1
        for number, record in folder.complete().items():
            run = self.config.runs[number]
            if record.get("entries") != reuse.entries_digest(run):
                reuse.restore(folder, folder.files(number), run, record | self._labels(run))
        missing = [run for run in self.runs if not self._suffices(folder.files(run.number).record())]
        for run in missing:
            if record := (files := folder.files(run.number)).record():
                reuse.shelve(folder, files, record)
        if outdated > 0:
            print(
                f"rcpsim: the parameters, input files or engine of {outdated} earlier runs have changed",
                file=sys.stderr,
            )
        return missing

    def tasks(self, runs: list[Run], memory_bytes: int) -> Iterator[Task]:
        # The engines of a command that was killed may still be writing.
        partial = self.folder.partial.absolute() / secrets.token_hex(4)
        for run in runs:
            stem = self.folder.files(run.number).stem.absolute()
            arguments, description = self.engine.command(run, RunFiles(partial / stem.name), with_flows=self.with_flows)
            record = {
                "digest": self._digest(run.number),
                "seedSet": int(run.variables["seedset"]),
                **self._labels(run),
                "versions": versions(self.engine.name),
            }
            reads = self.engine.identity(run).reads
            yield Task(
                run.number,
                arguments,
                description,
                str(Path.cwd()),
                str(partial / stem.name),
                str(stem),
                record,
                reads,
                self.engine.plain_copies,
                memory_bytes,
                [str(shown(plug_in.source)) for plug_in in self.engine.plug_ins(run)],
            )

    def _labels(self, run: Run) -> dict[str, Any]:
        """The part of a run's record that follows the study, though its results are kept."""
        return {"command": self.command, "runsOfStudy": len(self.config.runs), "entries": reuse.entries_digest(run)}

    def _suffices(self, record: dict[str, Any] | None) -> bool:
        return record is not None and (".flows.csv" in record["sizes"] or not self.with_flows)

    def _digest(self, number: int) -> str:
        """Of all that decides a run's results and labels, but not of its number. Empty if there is no such run."""
        # A run that was not asked for has not been checked.
        with suppress(UserError, IndexError):
            run = self.config.runs[number]
            labels = [run.variables[name] for name in ("seedset", "experiment", "measurement", "replication")]
            return hashlib.sha256(
                json.dumps([self.engine.identity(run).digest, run.values, labels]).encode()
            ).hexdigest()[:24]
        return ""

    def _shipped_name(self) -> str:
        path = self.config.ini.path.resolve()
        return str(path.relative_to(ROOT)) if path.is_relative_to(SIMULATIONS) else ""

    def _command(self) -> str:
        ini = self._shipped_name() or str(self.config.ini.path)
        words = ["rcpsim", "run", ini, "-c", self.config.name, "--engine", self.engine.name]
        for entry in reversed(self.config.overrides):
            words += ["--set", f"{entry.key}={entry.value}"]
        return shlex.join([*words, *(["--flows"] if self.with_flows else [])])
