"""Makes runs side by side, under a progress bar."""

import re
import subprocess
import threading
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

from rich.console import Console
from rich.markup import escape
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

from rcpsim.omnet.config import Run
from rcpsim.run.engines import Engine
from rcpsim.run.folder import ResultFolder

# Both engines print this.
_PROGRESS = re.compile(r"(\d+)% completed")
_LOG_LINES = 200


@dataclass(frozen=True)
class FailedRun:
    run: Run
    cause: str
    log: Path


class Workers:
    def __init__(self, engine: Engine, folder: ResultFolder) -> None:
        self.engine = engine
        self.folder = folder
        # Guards the folder, the engine's caches and the fields below.
        self._lock = threading.Lock()
        self._processes: set[subprocess.Popen[str]] = set()
        self._stopping = False
        self._finished = 0
        console = Console(stderr=True)
        self._progress = Progress(
            TextColumn(escape(engine.config.name)),
            BarColumn(),
            TaskProgressColumn(),
            TextColumn("{task.fields[finished]}/{task.total:.0f} runs,"),
            TimeRemainingColumn(),
            TextColumn("left"),
            console=console,
            transient=True,
            disable=not console.is_terminal,
        )
        self._bar = self._progress.add_task("", finished=0)

    def run(self, runs: list[Run], jobs: int) -> list[FailedRun]:
        """One run that fails does not stop the rest."""
        self._progress.update(self._bar, total=len(runs))
        with self._progress, ThreadPoolExecutor(jobs) as pool:
            try:
                return [failed for failed in pool.map(self._make, runs) if failed]
            finally:
                with self._lock:
                    self._stopping = True
                    for process in self._processes:
                        process.kill()

    def _make(self, run: Run) -> FailedRun | None:
        with self._lock:
            if self._stopping:
                return None
            command = self.engine.command(run, self.folder.files_to_write(run))
            # In a session of its own, Ctrl-C does not reach it. OMNeT++ would take that for a normal end.
            process = subprocess.Popen(
                command.arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.STDOUT,
                encoding="utf-8",
                errors="surrogateescape",
                start_new_session=True,
            )
            self._processes.add(process)
        output = self._follow(process, command.input)
        with self._lock:
            self._processes.remove(process)
            self._finished += 1
            self._progress.update(self._bar, finished=self._finished)
            if process.returncode == 0:
                self.folder.keep(run)
            if process.returncode == 0 or self._stopping:
                return None
        log = self.folder.file(run.number, ".log")
        log.write_text("".join(output), encoding="utf-8", errors="replace")
        return FailedRun(run, _cause(output, process.returncode), log)

    def _follow(self, process: "subprocess.Popen[str]", description: str) -> list[str]:
        """Returns the last of the output, without the progress lines."""
        output: deque[str] = deque(maxlen=_LOG_LINES)
        done = 0
        with process:
            assert process.stdin
            assert process.stdout
            try:
                with process.stdin:
                    process.stdin.write(description)
            except BrokenPipeError:
                pass  # It has died, and its output says why.
            for line in process.stdout:
                if reported := _PROGRESS.search(line):
                    self._progress.advance(self._bar, (int(reported[1]) - done) / 100)
                    done = int(reported[1])
                else:
                    output.append(line)
        self._progress.advance(self._bar, (100 - done) / 100)
        return list(output)


def _cause(output: list[str], code: int) -> str:
    if code < 0:
        return f"it was killed by signal {-code}"
    lines = [line.strip() for line in output if line.strip()]
    errors = [line.removeprefix("<!> Error: ") for line in lines if line.startswith("<!> Error")]
    return (errors or lines or [f"it exited with {code}"])[-1]
