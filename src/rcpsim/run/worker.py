"""Makes runs. The same worker serves this machine and a cluster's tasks."""

import errno
import os
import re
import resource
import shutil
import signal
import subprocess
import sys
import threading
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.results.reader import check_whole
from rcpsim.run.files import CAUSE_MARK, RunFiles
from rcpsim.run.mirror import with_plain_copies
from rcpsim.run.task import Task, file_digest

# Both engines print this.
_PROGRESS = re.compile(r"(\d+)% completed")
_OMNETPP_ERROR = "<!> Error"
_CRASHES = (signal.SIGSEGV, signal.SIGBUS, signal.SIGFPE, signal.SIGILL, signal.SIGABRT, signal.SIGTRAP)
_LOG_LINES = 200
_LEAST_FREE_BYTES = 1 << 18


class Worker:
    """Several threads may share one."""

    def __init__(self, advance: Callable[[float], None] = lambda _share: None) -> None:
        """`advance` is told of each further share of a run that is done."""
        self._advance = advance
        self._lock = threading.Lock()
        self._processes: set[subprocess.Popen[str]] = set()
        self._stopped = False

    def stop(self) -> None:
        with self._lock:
            self._stopped = True
            for process in self._processes:
                process.kill()

    def make(self, task: Task) -> None:
        """Leaves the run's results, or else its log. Raises OSError if the disk is full."""
        partial, final = RunFiles(Path(task.partial_stem)), RunFiles(Path(task.stem))
        partial.stem.parent.mkdir(parents=True, exist_ok=True)
        try:
            output, cause = ([], "") if _changed_input(task) else self._run(task)
            if self._stopped:
                return
            cause = _changed_input(task) or cause or _flaw_in(partial)
            if not cause:
                final.take_over(partial, task.record)
            elif shutil.disk_usage(partial.stem.parent).free < _LEAST_FREE_BYTES:
                raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC), final.stem.parent)
            else:
                final.write_log(f"{''.join(output)}{CAUSE_MARK}{' '.join(cause.splitlines())}\n")
        finally:
            partial.discard()

    def _run(self, task: Task) -> tuple[list[str], str]:
        """Returns the last of the output, and why the run failed if it did."""
        with with_plain_copies(task.arguments, task.plain_copies) as arguments:
            with self._lock:
                if self._stopped:
                    return [], ""
                # In a session of its own, Ctrl-C does not reach it. OMNeT++ would write results of a part of the run.
                process = subprocess.Popen(
                    arguments,
                    cwd=task.cwd,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.STDOUT,
                    encoding="utf-8",
                    errors="surrogateescape",
                    start_new_session=True,
                )
                self._processes.add(process)
            with process:
                try:
                    _limit_memory(process.pid, task.memory_bytes)
                    output = self._follow(process, task.input)
                except BaseException:
                    process.kill()
                    raise
        with self._lock:
            self._processes.remove(process)
        return output, _cause(output, process.returncode, task)

    def _follow(self, process: "subprocess.Popen[str]", description: str) -> list[str]:
        assert process.stdin
        assert process.stdout
        # If it has died, its output says why.
        with suppress(BrokenPipeError), process.stdin:
            process.stdin.write(description)
        output: deque[str] = deque(maxlen=_LOG_LINES)
        # What OMNeT++ prints as it takes a network down can push its error out of the last lines.
        errors: deque[str] = deque(maxlen=_LOG_LINES)
        done = 0
        for line in process.stdout:
            if reported := _PROGRESS.search(line):
                self._advance((int(reported[1]) - done) / 100)
                done = int(reported[1])
            else:
                output.append(line)
                if line.startswith(_OMNETPP_ERROR):
                    errors.append(line)
        self._advance((100 - done) / 100)
        return [*(error for error in errors if error not in output), *output]


def _limit_memory(process: int, most: int) -> None:
    # A stricter limit from the shell stays.
    if sys.platform == "linux" and not 0 <= resource.getrlimit(resource.RLIMIT_AS)[0] <= most:
        with suppress(ProcessLookupError):
            resource.prlimit(process, resource.RLIMIT_AS, (most, most))


def _changed_input(task: Task) -> str:
    changed = next((path for path, digest in task.reads.items() if file_digest(Path(path)) != digest), None)
    return f"{changed} has changed since the command began" if changed else ""


def _flaw_in(files: RunFiles) -> str:
    try:
        for file in (files[".sca"], *([files[".vec"]] if files[".vec"].exists() else [])):
            check_whole(file)
    except (UserError, FileNotFoundError):
        return "the engine left no whole result files"
    return ""


def _cause(output: list[str], code: int, task: Task) -> str:
    """Empty if the engine ended well."""
    lines = [line.strip() for line in output if line.strip()]
    errors = [line.removeprefix(f"{_OMNETPP_ERROR}: ") for line in lines if line.startswith(_OMNETPP_ERROR)]
    # OMNeT++ exits with 0 if its handling of an error fails too, as it can when memory is short.
    if code == 0 and not errors:
        return ""
    if any("std::bad_alloc" in line or line.startswith("out of memory") for line in lines):
        where = next((line for line in lines if line.startswith("out of memory")), "out of memory")
        return (
            f"{where}. The bound is {task.memory_bytes / 2**20:.0f} MiB, or less by ulimit. Does a queue without a "
            "limit grow without end? If not, raise --memory."
        )
    if limit := {-signal.SIGPROF: "cpu-time-limit", -signal.SIGALRM: "real-time-limit"}.get(code):
        return f"it reached {limit} before sim-time-limit, so its results would cover only a part of it"
    if task.plug_ins and -code in _CRASHES:
        return _blame_plug_ins(task.plug_ins, f" ({signal.strsignal(-code)})", lines)
    # Clang's sanitizer catches the signal, and exits.
    if task.plug_ins and "UndefinedBehaviorSanitizer:DEADLYSIGNAL" in lines:
        return _blame_plug_ins(task.plug_ins, "", lines)
    if code < 0:
        return f"it was killed by signal {-code}"
    return (errors or lines or [f"it exited with {code}"])[-1]


def _blame_plug_ins(sources: list[str], how: str, lines: list[str]) -> str:
    """A failed assertion and the sanitizer both say where they are."""
    said = next((line for line in lines if re.search(r"runtime error: |Assertion ", line)), "")
    advice = said or "To find the line, repeat the command with CXXFLAGS=-fsanitize=undefined"
    return f"it crashed{how}, most likely in {' or '.join(sources)}. {advice}"
