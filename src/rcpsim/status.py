"""`rcpsim status` and `rcpsim cancel`."""

import os
import signal
import socket
from collections import Counter
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.run.collect import warn_of_lacking_flows
from rcpsim.run.folder import ResultFolder
from rcpsim.run.states import finish_on_cluster, raise_failures, run_states
from rcpsim.slurm.commands import NoAnswerError
from rcpsim.slurm.jobs import Jobs


def print_status(path: Path) -> None:
    folder = ResultFolder.of_study(path)
    states = run_states(folder, Jobs.of(folder))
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
            finish_on_cluster(jobs.folder, Jobs.of)
    return bool(queue)
