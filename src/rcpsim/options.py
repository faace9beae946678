"""The options that say with what runs are made, which `run` and `claims` share."""

import re
from collections.abc import Callable
from functools import wraps
from typing import Any

import click

from rcpsim.errors import UserError

_LEAST_MEMORY = 64 << 20


def _size(text: str) -> int:
    """As Slurm writes it: without a letter, in megabytes."""
    found = re.fullmatch(r"(\d{1,7}(?:\.\d+)?)(?:([KMGT])(?:I?B)?)?", text.upper())
    size = int(float(found[1]) * 1024 ** " KMGT".index(found[2] or "M")) if found else 0
    if not _LEAST_MEMORY <= size < 1 << 60:
        raise click.BadParameter(f"'{text}' is not a size of at least 64M, such as 8G")
    return size


_COUNT = click.IntRange(min=1)
_OPTIONS = [
    click.option("--engine", type=click.Choice(["embedded", "inet"]), default="embedded", show_default=True),
    click.option(
        "-j", "--jobs", type=_COUNT, metavar="N", help="Runs at a time. [default: one per core; on Slurm, all]"
    ),
    click.option(
        "--memory", type=_size, metavar="SIZE", help="The most for one run; also passed to Slurm. [default: 4G]"
    ),
    click.option("--slurm", is_flag=True, help="Submit the runs as job arrays."),
    click.option("--partition", metavar="NAME", help="Slurm's partition."),
    click.option("--time", metavar="TIME", help="Slurm's limit for each task, such as 2:00:00."),
    click.option("--sbatch", multiple=True, metavar="FLAG", help="Any other flag, such as --sbatch=--qos=long."),
    click.option("--runs-per-task", type=_COUNT, metavar="N", help="[default: about a minute's worth]"),
]


def resource_options(command: Callable[..., None]) -> Callable[..., None]:
    """The command gets them as `resources`. Its own --wait and --dry-run, if it has them, go in too."""

    @wraps(command)
    def with_resources(engine: str, jobs: int | None, memory: int | None, slurm: bool, **others: Any) -> None:
        from rcpsim.run.resources import Resources
        from rcpsim.slurm.jobs import Jobs
        from rcpsim.slurm.submit import Cluster

        of_slurm = {
            name: others.pop(name, False)
            for name in ("partition", "time", "sbatch", "runs_per_task", "wait", "dry_run")
        }
        if not slurm and (name := next(filter(of_slurm.get, of_slurm), None)):
            raise UserError(f"--{name.replace('_', '-')} needs --slurm")
        cluster = Cluster(*of_slurm.values()) if slurm else None
        command(resources=Resources(Jobs.of, engine, jobs, memory, cluster), **others)

    decorated: Callable[..., None] = with_resources
    for option in reversed(_OPTIONS):
        decorated = option(decorated)
    return decorated
