"""Shows that a report is under way: as a bar on a terminal, and otherwise as a line now and then."""

import sys
import time

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn

# A log needs no line from a report that is soon done.
_QUIET_SECONDS = 10


class ReportProgress:
    def __init__(self) -> None:
        console = Console(stderr=True)
        columns = TextColumn("{task.description}"), BarColumn(), TaskProgressColumn()
        self._progress = Progress(*columns, console=console, transient=True, disable=not console.is_terminal)
        self._bar = self._progress.add_task("Starting", total=1)
        self._last_line = time.monotonic()

    def __enter__(self) -> "ReportProgress":
        self._progress.start()
        return self

    def __exit__(self, *_exception: object) -> None:
        if not self._progress.disable:
            self._progress.stop()

    def show(self, step: str, share: float) -> None:
        """`share` is how much of this step is done."""
        self._progress.update(self._bar, description=step, completed=share)
        if self._progress.disable and time.monotonic() - self._last_line >= _QUIET_SECONDS:
            self._last_line = time.monotonic()
            print(f"{step}: {share:.0%}", file=sys.stderr, flush=True)
