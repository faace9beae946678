"""`rcpsim status` and `rcpsim cancel`, and what `rcpsim run` says at its end."""

import os
import shlex
import signal
import socket
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from rcpsim.errors import FailureError, UserError
from rcpsim.results.data import RunResults
from rcpsim.run.collect import collect, warn_of_lacking_flows
from rcpsim.run.folder import ResultFolder
from rcpsim.slurm.commands import NoAnswerError
from rcpsim.slurm.jobs import Jobs


@dataclass(frozen=True)
class RunState:
    # One of done, running, queued, failed and missing; or unknown, if Slurm does not say.
    name: str
    cause: str = ""
    log: Path | None = None


def run_states(folder: ResultFolder) -> dict[int, RunState]:
    """Of the runs that the last command asked for."""
    # Slurm is asked first, so that a run which ends meanwhile is not taken for lost.
    on_cluster = jobs.run_states() if (jobs := Jobs.of(folder)) else {}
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


def print_status(path: Path) -> None:
    folder = ResultFolder.of_study(path)
    states = run_states(folder)
    counts = Counter(state.name for state in states.values())
    parts = [f"{counts[name]} {name}" for name in ("running", "queued", "failed", "missing", "unknown") if counts[name]]
    print(", ".join([f"{folder.config}: {counts['done']} of {len(states)} runs done", *parts]), flush=True)
    warn_of_lacking_flows(folder, folder.complete())
    if (jobs := Jobs.of(folder)) and (queue := jobs.queue()):
        print(f"Slurm jobs: {', '.join(jobs.ids)}", *jobs.why_pending(queue).values(), sep="\n")
    elif holder := folder.holder():
        print(f"Process {holder[1]} on {holder[0]} is working on it.")
    elif counts["done"] < len(states) or not (path / "summary.csv").exists():
        print("Nothing is working on it. The command that began it goes on where it stopped.")
    else:
        print(f"Results: {path / 'summary.csv'}")
    raise_failures(folder, states)


def finish_on_cluster(folder: ResultFolder) -> list[RunResults]:
    """Waits for the folder's jobs, and collects."""
    while True:
        if awaited := Jobs.of(folder):
            awaited.wait()
        with folder.locked():
            # Another command may have submitted more meanwhile.
            if not (jobs := Jobs.of(folder)) or (awaited and jobs.ids == awaited.ids):
                return collect(folder)


def cancel(path: Path) -> None:
    folder = ResultFolder.of_study(path)
    if (jobs := Jobs.of(folder)) and _cancel_jobs(jobs):
        print(f"Cancelled the runs of {folder.config}. Those that are complete are kept and collected.")
    elif holder := folder.holder():
        host, process = holder
        if host != socket.gethostname():
            raise UserError(f"process {process} on {host} is working on it; cancel it there")
        os.kill(process, signal.SIGTERM)
        print(f"Stopped process {process}. The runs that are complete are kept and collected.")
    else:
        print(f"Nothing is working on {path}.")


def _cancel_jobs(jobs: Jobs) -> bool:
    """Returns whether there may have been any."""
    try:
        queue = jobs.queue()
    except NoAnswerError:
        jobs.cancel()
        return True
    if queue:
        # What keeps the tasks from starting would keep the collector too.
        collects_here = not jobs.collector or all(job.is_pending for job in queue.values())
        jobs.cancel(with_collector=collects_here)
        if collects_here:
            finish_on_cluster(jobs.folder)
    return bool(queue)
