"""The jobs that were submitted for a folder, and what became of them."""

import json
import re
import sys
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from rcpsim.errors import FailureError, UserError
from rcpsim.ownership.replacing import write_json
from rcpsim.run.folder import ResultFolder, remove_if_empty
from rcpsim.slurm import commands
from rcpsim.slurm.commands import NoAnswerError, Queued

Queue = dict[tuple[str, str], Queued]

# By Slurm's reason, from the manual of squeue.
_ADVICE = {
    "Resources|Priority": "the cluster is busy",
    "JobArrayTaskLimit": "-j lets no more run at once",
    r"PartitionTimeLimit|\w+MaxWall\w+": "--time is more than is allowed, so cancel and ask for less",
    r"MaxMemPerLimit|\w+MaxMem\w*Per(Job|Node)": "--memory is more than is allowed, so cancel and ask for less",
    "PartitionDown|PartitionInactive": "the partition starts no jobs, so wait, or cancel and choose another",
    "JobHeldUser": "scontrol release lets them start",
}


@dataclass
class Jobs:
    folder: ResultFolder
    # The numbers of each task's runs.
    tasks: list[list[int]]
    # The most tasks in an array.
    array_size: int
    arrays: list[str] = field(default_factory=list)
    collector: str = ""
    is_cancelled: bool = False
    # The tasks in each array. Version 0.1.0 filled every array but the last, and did not note this.
    sizes: list[int] = field(default_factory=list)
    # Empty for the local one.
    cluster: str = ""

    @staticmethod
    def of(folder: ResultFolder) -> "Jobs | None":
        file = folder.slurm / "jobs.json"
        try:
            return Jobs(folder, **json.loads(file.read_bytes())) if file.exists() else None
        except (ValueError, TypeError) as error:
            raise UserError(
                f"{file} is damaged, or is not rcpsim's; move {folder.slurm} away once its jobs have ended"
            ) from error

    @property
    def ids(self) -> list[str]:
        return [*self.arrays, *([self.collector] if self.collector else [])]

    @property
    def script(self) -> Path:
        return self.folder.slurm / "job.sh"

    def places(self) -> list[tuple[str, str]]:
        """The array and the index in it of each task that has been submitted."""
        sizes = self.sizes or [self.array_size] * len(self.arrays)
        every = [(job, str(index)) for job, size in zip(self.arrays, sizes, strict=False) for index in range(size)]
        return every[: len(self.tasks)]

    def task_files(self) -> list[Path]:
        return [self.folder.slurm / f"task-{position}.json.gz" for position in range(len(self.tasks))]

    def files(self) -> list[Path]:
        """All that rcpsim and Slurm write for these jobs. The record of them is the last."""
        logs = [*map(self._log_of, self.places()), self.folder.slurm / "collect.log"]
        return [self.script, *self.task_files(), *logs, self.folder.slurm / "jobs.json"]

    def _log_of(self, place: tuple[str, str]) -> Path:
        return self.folder.slurm / Path(f"{'_'.join(place)}.log").name

    def save(self) -> None:
        write_json(
            self.folder.slurm / "jobs.json", {name: value for name, value in vars(self).items() if name != "folder"}
        )

    def remove_files(self) -> None:
        for file in self.files():
            file.unlink(missing_ok=True)
        remove_if_empty(self.folder.slurm)

    def queue(self) -> Queue:
        """What has not ended. Raises NoAnswerError unless that is known."""
        # The collector runs after all others, so a folder that it has finished needs no Slurm, wherever it is taken.
        if not self.ids or re.search(r"(?m)^Collected \d+ runs\.$", _text(self.folder.slurm / "collect.log")):
            return {}
        try:
            return commands.queued(self.ids, self.cluster)
        except NoAnswerError as error:
            raise NoAnswerError(
                f"cannot tell whether the Slurm jobs {', '.join(self.ids)} still work in {self.folder.path}: {error}\n"
                f"Try again, on the cluster's login node. If you know that they have ended, remove {self.folder.slurm}."
            ) from error

    def are_active(self) -> bool:
        return bool(self.queue())

    def why_pending(self, queue: Queue) -> dict[str, str]:
        """A sentence for each of Slurm's reasons."""
        # The collector always waits for the tasks.
        of_tasks = [queued for (job, _), queued in queue.items() if job != self.collector] or queue.values()
        reasons = Counter(queued.reason for queued in of_tasks if queued.is_pending)
        sentences = {}
        for reason, count in reasons.items():
            advice = next((f": {text}" for pattern, text in _ADVICE.items() if re.fullmatch(pattern, reason)), "")
            if reason not in ("", "None"):
                sentences[reason] = f"{count} task{'s are' if count > 1 else ' is'} pending ({reason}){advice}."
        return sentences

    def cancel(self, *, with_collector: bool = False) -> None:
        """As a rule the collector stays, to gather what is complete."""
        was_cancelled, self.is_cancelled = self.is_cancelled, True
        self.save()
        try:
            commands.scancel(self.ids if with_collector else self.arrays, self.cluster)
        except FailureError:
            self.is_cancelled = was_cancelled
            self.save()
            raise

    def run_states(self) -> dict[int, tuple[str, str, Path]]:
        """What it means if a run has left neither results nor a log: its state, the cause, and its task's log."""
        try:
            queue = self.queue()
        except NoAnswerError:
            queue = None
        states: dict[int, tuple[str, str, Path]] = {}
        for place, numbers in zip(self.places(), self.tasks, strict=False):
            log = self._log_of(place)
            if queue is None:
                name, cause = "unknown", ""
            elif place in queue:
                name, cause = "queued" if queue[place].is_pending else "running", ""
            else:
                name, cause = "missing" if self.is_cancelled else "failed", _why_it_ended(log)
            states |= dict.fromkeys(numbers, (name, cause, log))
        return states

    def watch(self) -> Iterator[Queue | None]:
        """Asks Slurm again and again, and says why tasks wait. None stands for no answer."""
        began = time.monotonic()
        said: set[str] = set()
        try:
            while True:
                try:
                    queue = self.queue()
                    news = self.why_pending(queue)
                except NoAnswerError as error:
                    queue, news = None, {"": f"warning: no answer from Slurm, so still waiting: {error.__cause__}"}
                for topic in news.keys() - said:
                    print(f"rcpsim: {news[topic]}", file=sys.stderr, flush=True)
                said |= news.keys()
                yield queue
                # A shared controller should not be asked often.
                time.sleep(min(1 + (time.monotonic() - began) / 20, 30))
        except KeyboardInterrupt:
            print("\nThe jobs go on. See rcpsim status, or rcpsim cancel.", file=sys.stderr)
            raise

    def wait(self) -> None:
        from rcpsim.run.progress import RunsBar

        left = [number for numbers in self.tasks for number in numbers]
        with RunsBar(self.folder.config, len(left)) as bar:
            for queue in self.watch():
                if queue == {}:
                    return
                count = len(left)
                left = [n for n in left if not any(self.folder.files(n)[end].exists() for end in (".sca", ".log"))]
                bar.advance(count - len(left))
                bar.count_finished(count - len(left))


def _text(log: Path) -> str:
    return log.read_text(errors="replace") if log.is_file() else ""


def _why_it_ended(log: Path) -> str:
    text = _text(log).strip()
    if "TIME LIMIT" in text:
        return "its Slurm task ran out of time; raise --time, or lower --runs-per-task"
    if re.search("oom.kill|Exceeded job memory limit", text):
        return "its Slurm task ran out of memory; raise --memory"
    return (
        f"its Slurm task ended first: {text.splitlines()[-1]}" if text else "its Slurm task was killed, or never began"
    )
