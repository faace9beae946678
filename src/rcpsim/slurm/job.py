"""What a job does, in a result folder's slurm/. Its argument is "collect", or the first task of its array."""

import gzip
import json
import os
import sys
from pathlib import Path

from rcpsim.errors import reporting_failures
from rcpsim.run.files import RunFiles
from rcpsim.run.task import Task
from rcpsim.run.worker import Worker


def _work(position: int) -> None:
    worker = Worker()
    for fields in json.loads(gzip.decompress(Path(f"task-{position}.json.gz").read_bytes())):
        task = Task(**fields)
        # Slurm starts a task anew after a node's failure.
        if not RunFiles(Path(task.stem)).record():
            worker.make(task)


def _collect() -> None:
    from rcpsim.run.collect import collect
    from rcpsim.run.folder import ResultFolder
    from rcpsim.slurm.jobs import Jobs

    folder = ResultFolder.of_study(Path.cwd().parent)
    with folder.locked():
        count = len(collect(folder))
        for file in jobs.task_files() if (jobs := Jobs.of(folder)) else []:
            file.unlink(missing_ok=True)
        # Jobs.queue takes this for proof that all have ended.
        print(f"Collected {count} runs.", flush=True)


if __name__ == "__main__":
    with reporting_failures():
        if sys.argv[1] == "collect":
            _collect()
        else:
            _work(int(sys.argv[1]) + int(os.environ["SLURM_ARRAY_TASK_ID"]))
