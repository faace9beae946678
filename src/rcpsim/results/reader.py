"""Reads OMNeT++'s text result files without OMNeT++. A test holds it equal to OMNeT++'s own reader."""

import re
from collections.abc import Iterable
from pathlib import Path

from rcpsim.errors import Place, UserError, blamed_on
from rcpsim.omnet.values import unquote
from rcpsim.results.data import RunResults

_FIELD = re.compile(r'"(?:\\.|[^"\\])*"|\S+')
_OF_SUMMARY_HEADING = re.compile(r"\n((?:attr|itervar|config (?:description|sim-time-limit|warmup-period)) .*)")
_OF_TRAFFIC = "protocol|numFlows|load|webLoad|concurrentFlows|traceFile|startTime|stopTime"
_OF_SUMMARY = re.compile(rf"\n(scalar \S+ (?!bin\w+\[).*|par \S+ (?:{_OF_TRAFFIC}) .*)")
# The lines of histograms and statistics objects, which nothing here uses.
_SKIPPED = ("statistic", "field", "bin", "param")


def read_run(scalar_file: Path, *, with_vectors: bool = False) -> RunResults:
    """Takes the vectors from the .vec file of the same name, if there is one."""
    run = RunResults()
    vector_file = scalar_file.with_suffix(".vec")
    for file in [scalar_file, *([vector_file] if with_vectors and vector_file.exists() else [])]:
        check_whole(file)
        with file.open(encoding="utf-8", errors="replace") as lines:
            _read(run, file, enumerate(lines, 1))
    return run.with_unnamed_variables()


def read_summary(scalar_file: Path) -> RunResults:
    """Quicker and smaller, for a file that is known to be whole: only what summary.csv and the overview need."""
    run = RunResults()
    heading, _, body = scalar_file.read_text(encoding="utf-8", errors="replace").partition("\n\n")
    lines = _OF_SUMMARY_HEADING.findall(heading) + _OF_SUMMARY.findall(f"\n{body}")
    _read(run, scalar_file, ((0, line) for line in lines))
    return run.with_unnamed_variables()


def _read(run: RunResults, file: Path, lines: Iterable[tuple[int, str]]) -> None:
    reader = _FileReader(run)
    for number, line in lines:
        try:
            reader.take(line)
        except (ValueError, IndexError, KeyError, UserError) as error:
            raise UserError(f"this is not a line of a result file: {line[:60]!r}", Place(file, number)) from error


def check_whole(file: Path) -> None:
    """Both engines end a finished run's files with an empty line."""
    with blamed_on(Place(file)), file.open("rb") as content:
        start = content.read(8)
        if not b"version".startswith(start[:7]):
            raise UserError("this is not a result file in OMNeT++'s text format")
        content.seek(-min(4, len(start)), 2)
        if not content.read().replace(b"\r", b"").endswith(b"\n\n"):
            raise UserError("the file is only half written; its run was stopped, or is still going")


class _FileReader:
    def __init__(self, run: RunResults) -> None:
        self.run = run
        self.in_heading = True
        self.seen_run = False
        # By id: where the time stands in a line, and the points.
        self.vectors: dict[str, tuple[int, tuple[str, str]]] = {}

    def take(self, line: str) -> None:
        if line[0].isdigit():
            fields = line.split()
            column, key = self.vectors[fields[0]]
            times, values = self.run.vectors.setdefault(key, ([], []))
            times.append(float(fields[column]))
            values.append(float(fields[column + 1]))
        elif line.strip() and line[0] != "#":
            words = _FIELD.findall(line) if '"' in line else line.split()
            self._take_record(*(unquote(word) if word[0] == '"' else word for word in words))

    def _take_record(self, kind: str, *fields: str) -> None:
        run = self.run
        self.in_heading &= kind in ("version", "run", "attr", "itervar", "config")
        if kind == "run":
            if self.seen_run:
                raise ValueError("a file must hold one run")
            self.seen_run = True
        elif kind == "attr":
            if fields[0] in ("runnumber", "repetition"):
                int(fields[1])
            if self.in_heading:
                run.attributes[fields[0]] = fields[1]
        elif kind == "itervar":
            run.variables[fields[0]] = fields[1]
        elif kind == "config":
            run.settings.setdefault(fields[0], fields[1])
        elif kind == "par":
            run.parameters[fields[0], fields[1]] = fields[2]
        elif kind == "scalar":
            run.scalars[fields[0], fields[1]] = float(fields[2])
        elif kind == "vector":
            columns = fields[3] if fields[3:] else "TV"
            self.vectors[fields[0]] = 1 + columns.index("T"), (fields[1], fields[2])
        elif kind not in ("version", *_SKIPPED):
            raise ValueError(kind)
