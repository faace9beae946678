"""Submits runs as job arrays, with one more job that collects their results."""

import gzip
import json
import os
import re
import shlex
import sys
from collections.abc import Iterator
from dataclasses import asdict, dataclass, replace
from itertools import islice

from rcpsim.errors import FailureError, UserError
from rcpsim.omnet.config import Run
from rcpsim.run.plan import Plan
from rcpsim.run.resources import Resources, SubmitLimitError
from rcpsim.run.task import DEFAULT_MEMORY, Task
from rcpsim.slurm import commands
from rcpsim.slurm.jobs import Jobs

# Starting a task costs a scheduler seconds.
_SECONDS_PER_TASK = 60
_WORKER_MEBIBYTES = 100
# Slurm takes only one of each three.
_MEMORY_FLAGS = ("--mem", "--mem-per-cpu", "--mem-per-gpu")
_MEMORY_VARIABLES = ("SBATCH_MEM_PER_NODE", "SBATCH_MEM_PER_CPU", "SBATCH_MEM_PER_GPU")
_OUR_FLAGS = (
    "--array",
    "-a",
    "--wrap",
    "--chdir",
    "-D",
    "--output",
    "-o",
    "--error",
    "-e",
    "--wait",
    "-W",
    "--clusters",
    "-M",
    "--quiet",
    "-Q",
)


@dataclass(frozen=True)
class Cluster:
    partition: str | None = None
    time: str | None = None
    flags: tuple[str, ...] = ()
    runs_per_task: int | None = None
    waits: bool = False
    is_dry_run: bool = False

    def __post_init__(self) -> None:
        for flag in self.flags:
            if not flag.startswith("-") or flag == "--":
                raise UserError(f"--sbatch takes one flag with its value, such as --sbatch=--qos=long, not '{flag}'")
            if flag.partition("=")[0] in _OUR_FLAGS or flag[:2] in _OUR_FLAGS:
                raise UserError(f"--sbatch cannot pass on {flag}, since rcpsim needs its own setting of that")

    def waiting(self) -> "Cluster":
        return replace(self, waits=True)

    def submission(self, plan: Plan, runs: list[Run], resources: Resources) -> "Submission":
        return Submission(plan, runs, self, resources.most_at_once, resources.memory_bytes)


class Submission:
    def __init__(
        self, plan: Plan, runs: list[Run], cluster: Cluster, most_at_once: int | None, memory_bytes: int | None
    ) -> None:
        self._config = plan.config.name
        self._runs = runs
        self._cluster = cluster
        self._most_at_once = most_at_once
        self._jobs = _pack(plan, runs, cluster)
        self._is_memory_given = bool(memory_bytes)
        has_own_flag = any(flag.partition("=")[0] in _MEMORY_FLAGS for flag in cluster.flags)
        has_own_default = not memory_bytes and any(map(os.environ.get, _MEMORY_VARIABLES))
        mebibytes = ((memory_bytes or DEFAULT_MEMORY) >> 20) + _WORKER_MEBIBYTES
        self._memory = None if has_own_flag or has_own_default else f"{mebibytes}M"

    def describe(self) -> None:
        """Prints the script, and how it would be submitted."""
        count, size = len(self._jobs.tasks), self._jobs.array_size
        arrays = [self._array(first, min(size, count - first)) for first in range(0, count, size)]
        calls = [*arrays, self._collector([f"ARRAY{n}" for n in range(len(arrays))])] if arrays else []
        notes = [f"{len(self._runs)} runs are missing, and make {count} tasks."]
        notes += [shlex.join(self._command(flags)) for flags in calls]
        print(_script(), *(f"# {line}" for note in notes for line in note.splitlines()), sep="\n")

    def submit(self, tasks: Iterator[Task]) -> None:
        jobs = self._jobs
        jobs.folder.slurm.mkdir(exist_ok=True)
        # First, since it is the record of whose the other files are.
        jobs.save()
        for file, numbers in zip(jobs.task_files(), jobs.tasks, strict=True):
            content = json.dumps([asdict(task) for task in islice(tasks, len(numbers))])
            file.write_bytes(gzip.compress(content.encode(), 1))
        jobs.script.write_text(_script(), encoding="utf-8")
        has_any_queued = False
        submitted = 0
        while refusal := self._submit_what_fits():
            # Only the folder's own tasks are waited for: the limit may be one that no waiting lifts.
            if not (self._cluster.waits and (has_any_queued or sum(jobs.sizes) > submitted)):
                raise SubmitLimitError(self._how_to_go_on(refusal))
            submitted = sum(jobs.sizes)
            has_any_queued = self._wait_for_room()
        print(f"Submitted {len(self._runs)} runs of {self._config} as {len(jobs.tasks)} tasks: ", end="")
        print(f"jobs {', '.join(jobs.ids)}.\nSee: rcpsim status {shlex.quote(str(jobs.folder.path))}", flush=True)

    def _submit_what_fits(self) -> SubmitLimitError | None:
        """Returns the refusal, if Slurm's limit on submitted jobs leaves any over. Each task counts as one."""
        jobs = self._jobs
        is_first_try = not jobs.arrays
        try:
            size = jobs.array_size
            while left := len(jobs.tasks) - sum(jobs.sizes):
                size = min(size, left)
                try:
                    jobs.arrays.append(self._sbatch(self._array(sum(jobs.sizes), size)))
                except SubmitLimitError:
                    if size == 1:
                        raise
                    size //= 2
                else:
                    jobs.sizes.append(size)
                    jobs.save()
            jobs.collector = self._sbatch(self._collector(jobs.arrays))
            jobs.save()
        except SubmitLimitError as refusal:
            return refusal
        except BaseException:
            # Later, there is work under way that is worth keeping.
            if is_first_try:
                jobs.cancel()
            raise
        return None

    def _wait_for_room(self) -> bool:
        """Until half of the folder's tasks in the queue have ended. Returns whether any are left."""
        jobs = self._jobs
        print(
            f"Slurm's limit on submitted jobs has let {sum(jobs.sizes)} of {len(jobs.tasks)} tasks in. "
            "The rest follows as they end.",
            flush=True,
        )
        most = 0
        for queue in jobs.watch():
            if (saved := Jobs.of(jobs.folder)) and saved.is_cancelled:
                raise FailureError("the runs were cancelled; the same command makes them")
            if queue is not None and len(queue) <= (most := max(most, len(queue))) // 2:
                break
        return bool(queue)

    def _how_to_go_on(self, refusal: SubmitLimitError) -> str:
        jobs = self._jobs
        count = sum(jobs.sizes)
        if not count:
            outcome = "so nothing runs. Repeat the command once some of your other jobs have ended"
        else:
            rest = "submit the rest" if count < len(jobs.tasks) else "collect their results"
            outcome = (
                f"with {count} of {len(jobs.tasks)} tasks submitted: jobs {', '.join(jobs.ids)}. They go on. "
                f"Repeat the command once they have ended, to {rest}"
            )
        return (
            f"Slurm's limit on submitted jobs is met, {outcome}. With --wait, rcpsim submits tasks as others end, and "
            f"a higher --runs-per-task makes fewer of them. Slurm said:\n{refusal}"
        )

    def _sbatch(self, flags: list[str]) -> str:
        try:
            job, self._jobs.cluster = commands.sbatch(self._command(flags))
        except UserError as refusal:
            # Some clusters have smaller nodes, do not count memory, or forbid asking for it.
            if self._is_memory_given or not self._memory or not re.search(r"\bmem|Mem", str(refusal)):
                raise
            print(
                f"rcpsim: warning: Slurm does not grant {self._memory} of memory, so the tasks get its default. "
                "Choose an amount with --memory.",
                file=sys.stderr,
            )
            self._memory = None
            return self._sbatch(flags)
        return job

    def _command(self, own_flags: list[str]) -> list[str]:
        cluster = self._cluster
        named = {
            "job-name": f"rcpsim-{self._config}",
            "partition": cluster.partition,
            "time": cluster.time,
            "mem": self._memory,
            # The environment may offer several, and all the jobs must go to one.
            "clusters": self._jobs.cluster,
        }
        flags = [f"--{name}={value}" for name, value in named.items() if value]
        place = f"--chdir={self._jobs.folder.slurm.absolute()}"
        return ["sbatch", "--parsable", *flags, *cluster.flags, place, *own_flags]

    def _array(self, first: int, size: int) -> list[str]:
        limit = f"%{self._most_at_once}" if self._most_at_once else ""
        return [f"--array=0-{size - 1}{limit}", *self._job("%A_%a.log", str(first))]

    def _collector(self, arrays: list[str]) -> list[str]:
        return [f"--dependency=afterany:{':'.join(arrays)}", *self._job("collect.log", "collect")]

    def _job(self, log_pattern: str, argument: str) -> list[str]:
        # Slurm looks for its patterns in the whole path.
        folder = str(self._jobs.folder.slurm.absolute())
        if "\\" in folder:
            raise UserError(f"Slurm cannot write logs to a path with a backslash: {folder}")
        return [f"--output={folder.replace('%', '%%')}/{log_pattern}", str(self._jobs.script.absolute()), argument]


def _pack(plan: Plan, runs: list[Run], cluster: Cluster) -> Jobs:
    tasks: list[list[int]] = []
    size = cluster.runs_per_task or _SECONDS_PER_TASK
    left = 0.0
    for run in runs:
        cost = 1 if cluster.runs_per_task else min(plan.engine.likely_seconds(run), size)
        if cost > left:
            tasks.append([])
            left = size
        tasks[-1].append(run.number)
        left -= cost
    return Jobs(plan.folder, tasks, commands.largest_array())


def _script() -> str:
    """Nothing of a study or of its paths is in it. A task finds its runs in the folder that it starts in."""
    return f'#!/bin/sh\nexec {shlex.quote(sys.executable)} -m rcpsim.slurm.job "$@"\n'
