"""With what runs are made. A cluster's scheduler lies in the layer above, and is known here by these interfaces."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Protocol

from rcpsim.errors import FailureError
from rcpsim.omnet.config import Run
from rcpsim.run.folder import ResultFolder
from rcpsim.run.plan import Plan
from rcpsim.run.task import Task


class SubmitLimitError(FailureError):
    """The cluster takes no more jobs for the moment."""


class ClusterJobs(Protocol):
    """Those that were submitted for a folder."""

    is_cancelled: bool

    @property
    def ids(self) -> list[str]: ...
    def files(self) -> list[Path]: ...
    def remove_files(self) -> None: ...
    def are_active(self) -> bool: ...
    def run_states(self) -> dict[int, tuple[str, str, Path]]: ...
    def wait(self) -> None: ...


class Submission(Protocol):
    def describe(self) -> None: ...
    def submit(self, tasks: Iterator[Task]) -> None: ...


class Cluster(Protocol):
    @property
    def waits(self) -> bool: ...
    @property
    def is_dry_run(self) -> bool: ...
    def waiting(self) -> "Cluster": ...
    def submission(self, plan: Plan, runs: list[Run], resources: "Resources") -> Submission: ...


JobFinder = Callable[[ResultFolder], ClusterJobs | None]


@dataclass(frozen=True)
class Resources:
    # Even runs on this machine must mind the jobs that an earlier command submitted.
    jobs_of: JobFinder
    engine: str = "embedded"
    most_at_once: int | None = None
    memory_bytes: int | None = None
    # None is this machine.
    cluster: Cluster | None = None
