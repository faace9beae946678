"""What has become of a folder's runs."""

import shlex
from dataclasses import dataclass
from pathlib import Path

from rcpsim.errors import FailureError
from rcpsim.results.data import RunResults
from rcpsim.run.collect import collect
from rcpsim.run.folder import ResultFolder
from rcpsim.run.resources import ClusterJobs, JobFinder


@dataclass(frozen=True)
class RunState:
    # One of done, running, queued, failed and missing; or unknown, if Slurm does not say.
    name: str
    cause: str = ""
    log: Path | None = None


def run_states(folder: ResultFolder, jobs: ClusterJobs | None) -> dict[int, RunState]:
    """Of the runs that the last command asked for."""
    # Slurm is asked first, so that a run which ends meanwhile is not taken for lost.
    on_cluster = jobs.run_states() if jobs else {}
    states = {}
    for number in folder.wanted:
        files = folder.files(number)
        if files.record():
            states[number] = RunState("done")
        elif (cause := files.failure()) is not None:
            states[number] = RunState("failed", cause, files[".log"])
        else:
            states[number] = RunState(*on_cluster.get(number, ("missing",)))
    return states


def raise_failures(folder: ResultFolder, states: dict[int, RunState]) -> None:
    failed = {number: state for number, state in states.items() if state.name == "failed"}
    lines = [f"{len(failed)} of {len(states)} runs failed:"]
    for number, state in failed.items():
        again = f"{folder.record['command']} -r {number} --out {shlex.quote(str(folder.path))}"
        variables = folder.record["runs"][str(number)].get("variables")
        lines += [f"  run {number} ({variables}): {state.cause}", f"    log: {state.log}", f"    again: {again}"]
    if failed:
        raise FailureError("\n".join(lines))


def finish_on_cluster(folder: ResultFolder, jobs_of: JobFinder) -> list[RunResults]:
    """Waits for the folder's jobs, and collects."""
    while True:
        if awaited := jobs_of(folder):
            awaited.wait()
        with folder.locked():
            # Another command may have submitted more meanwhile.
            if not (jobs := jobs_of(folder)) or (awaited and jobs.ids == awaited.ids):
                return collect(folder)
