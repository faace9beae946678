"""Slurm's own commands."""

import os
import re
import shutil
import subprocess
from collections.abc import Sequence
from dataclasses import dataclass

from rcpsim.errors import FailureError, UserError
from rcpsim.run.resources import SubmitLimitError

# Slurm's default.
_MAX_ARRAY_SIZE = 1001
_PATIENCE_SECONDS = 60
# From the manuals' lists of environment variables. Those of squeue and scancel filter jobs, and change what is printed.
# Of sbatch's, the account, the partition and the like are the user's to set; these would undo rcpsim's own settings.
_UNWANTED_VARIABLES = {
    "squeue": ("SQUEUE_", "SLURM_CLUSTERS"),
    "scancel": ("SCANCEL_", "SLURM_CLUSTERS"),
    "sbatch": ("SBATCH_ARRAY_INX", "SBATCH_WAIT=", "SBATCH_OUTPUT", "SBATCH_ERROR"),
}
# A job in any other state, even one that is new to Slurm, may still write.
_ENDED = re.compile("BOOT_FAIL|CANCELLED|COMPLETED|DEADLINE|FAILED|NODE_FAIL|OUT_OF_MEMORY|PREEMPTED|TIMEOUT")
_SUBMIT_LIMIT = re.compile(r"(Max|Grp)SubmitJob|MaxJobCount|job queue full|temporarily unable to accept job")


class NoAnswerError(FailureError):
    """Slurm could not be asked. That says nothing of its jobs."""


@dataclass(frozen=True)
class Queued:
    """A job, or a task of an array, that has not ended."""

    is_pending: bool
    reason: str


def _call(command: Sequence[str], timeout: float | None = _PATIENCE_SECONDS) -> "subprocess.CompletedProcess[str]":
    program = command[0]
    if shutil.which(program) is None:
        raise NoAnswerError(f"Slurm's {program} is not on PATH")
    unwanted = _UNWANTED_VARIABLES.get(program, ())
    try:
        return subprocess.run(
            command,
            env={name: value for name, value in os.environ.items() if not f"{name}=".startswith(unwanted)},
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            errors="surrogateescape",
            timeout=timeout,
            check=False,
        )
    except subprocess.TimeoutExpired as error:
        raise NoAnswerError(f"Slurm's {program} gave no answer within {timeout} s") from error


def _cluster_flags(cluster: str) -> list[str]:
    return [f"--clusters={cluster}"] if cluster else []


def largest_array() -> int:
    try:
        settings = _call(["scontrol", "show", "config"]).stdout
    except NoAnswerError:
        return _MAX_ARRAY_SIZE
    sizes = [int(size) for size in re.findall(r"(?:MaxArraySize\s*=\s*|max_array_tasks=)(\d+)", settings)]
    if 0 in sizes:
        raise UserError("this cluster has turned job arrays off")
    return min(sizes, default=_MAX_ARRAY_SIZE)


def sbatch(command: Sequence[str]) -> tuple[str, str]:
    """Returns the job's id, and its cluster if that is not the local one."""
    if shutil.which("sbatch") is None:
        raise UserError("Slurm's sbatch is not on PATH; run this on the cluster's login node")
    # It retries by itself for minutes, and to stop it could leave a job that nobody knows of.
    done = _call(command, timeout=None)
    found = re.search(r"^(\d+)(?:;(\S+))?\s*$", done.stdout, re.MULTILINE)
    if found and not done.returncode:
        return found[1], found[2] or ""
    said = (done.stderr or done.stdout).strip()
    # Slurm has one sentence for all its limits, and as a rule names the limit in a line before it.
    if _SUBMIT_LIMIT.search(said) or ("job submit limit" in said and not re.search(r"\b(QOS|Assoc)[A-Z]", said)):
        raise SubmitLimitError(said)
    if "timed out" in said:
        raise NoAnswerError(f"Slurm did not answer, but may have taken a job; look for it with squeue:\n{said}")
    raise UserError(f"Slurm refused the submission, so nothing runs:\n{said}")


def queued(ids: Sequence[str], cluster: str) -> dict[tuple[str, str], Queued]:
    """What has not ended, by job and index in its array."""
    flags = ["--noheader", "--array", "--states=all", "--format=%F %K %T %r", f"--jobs={','.join(ids)}"]
    done = _call(["squeue", *flags, *_cluster_flags(cluster)])
    # It has forgotten the job, as it does minutes after the end.
    if "Invalid job id" in done.stderr:
        return {}
    if done.returncode or "slurm_load_jobs error" in done.stderr:
        raise NoAnswerError(f"squeue failed: {done.stderr.strip() or f'it exited with {done.returncode}'}")
    rows = re.findall(r"^(\d+) (\S+) ([A-Z_]+) ?(.*)$", done.stdout, re.MULTILINE)
    if not rows and (said := re.sub(r"(?m)^CLUSTER: .*", "", done.stdout).strip()):
        raise NoAnswerError(f"squeue printed something else than was asked for: {said.splitlines()[0]}")
    return {
        (job, index): Queued(state == "PENDING", reason)
        for job, index, state, reason in rows
        if not _ENDED.fullmatch(state)
    }


def scancel(ids: Sequence[str], cluster: str) -> None:
    if ids and (done := _call(["scancel", "--quiet", *_cluster_flags(cluster), *ids])).returncode:
        raise FailureError(f"Slurm did not cancel the jobs:\n{done.stderr.strip()}")
