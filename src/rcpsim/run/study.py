"""`rcpsim run`."""

import sys
from dataclasses import dataclass
from pathlib import Path

from rcpsim.errors import FailureError, UserError
from rcpsim.omnet.config import Config
from rcpsim.results.data import RunResults
from rcpsim.results.overview import print_overview
from rcpsim.run.collect import collect
from rcpsim.run.embedded import EmbeddedEngine
from rcpsim.run.folder import ResultFolder
from rcpsim.run.inet import InetEngine
from rcpsim.run.local import run_locally
from rcpsim.run.outputs import check_outputs, warn_of_outputs
from rcpsim.run.plan import Plan
from rcpsim.run.status import finish_on_cluster, raise_failures, run_states
from rcpsim.run.task import DEFAULT_MEMORY
from rcpsim.slurm.jobs import Jobs
from rcpsim.slurm.submit import Cluster, Submission

_ENGINES = {"embedded": EmbeddedEngine, "inet": InetEngine}


@dataclass(frozen=True)
class Means:
    """With what the runs are made."""

    engine: str = "embedded"
    jobs: int | None = None
    memory_bytes: int | None = None
    cluster: Cluster | None = None


def run_study(
    config: Config, means: Means, out: Path | None, run_filter: str = "", *, flows: bool = False, fresh: bool = False
) -> None:
    out = out or Path("results") / (config.name if means.engine == "embedded" else f"{config.name}-{means.engine}")
    plan = plan_study(config, means, out, run_filter, flows=flows)
    for warning in [*plan.engine.warnings(plan.runs), *warn_of_outputs(plan)]:
        print(f"rcpsim: warning: {warning}", file=sys.stderr)
    made, results = start(plan, means, fresh=fresh)
    if results is None and means.cluster and means.cluster.waits and not means.cluster.is_dry_run:
        results = finish_on_cluster(plan.folder)
    if results is not None:
        print_overview(results)
        check_all_done(plan.folder)
        count, kept = len(plan.runs), len(plan.runs) - made
        earlier = f", {kept} of them earlier" if kept else ""
        print(f"{count} run{'s' * (count != 1)} done{earlier}. Results: {out / 'summary.csv'}")


def plan_study(config: Config, means: Means, out: Path, run_filter: str = "", *, flows: bool = False) -> Plan:
    """Finds every mistake that it can, and changes nothing."""
    if config.is_abstract:
        others = ", ".join(name for name in config.ini.sections if not Config(config.ini, name).is_abstract)
        raise UserError(f"[{config.name}] is only a base for other configs; choose one with -c: {others}", config.place)
    runs = config.select(run_filter)
    if not runs:
        raise UserError("the constraint, the ranges or -r leave no run", config.place)
    engine = _ENGINES[means.engine](config)
    engine.check(runs, with_flows=flows)
    return Plan(engine, runs, ResultFolder(out), flows)


def start(plan: Plan, means: Means, *, fresh: bool = False) -> tuple[int, list[RunResults] | None]:
    """Returns how many runs were missing, and all the results unless those runs are left to a cluster."""
    folder, cluster = plan.folder, means.cluster
    check_folder(plan, fresh=fresh)
    if cluster and cluster.is_dry_run:
        Submission(plan, plan.runs if fresh else plan.missing(), cluster, means.jobs, means.memory_bytes).describe()
        return 0, None
    with folder.locked():
        _check_study(plan, fresh=fresh)
        check_outputs(plan)
        if jobs := Jobs.of(folder):
            jobs.remove_files()
        missing = plan.prepare(fresh=fresh)
        tasks = plan.tasks(missing, means.memory_bytes or DEFAULT_MEMORY)
        try:
            if missing and cluster:
                Submission(plan, missing, cluster, means.jobs, means.memory_bytes).submit(tasks)
                return len(missing), None
            if missing:
                run_locally(tasks, len(missing), means.jobs, plan.config.name)
        except BaseException:
            # Jobs that go on are still writing.
            if not ((jobs := Jobs.of(folder)) and jobs.ids and not jobs.is_cancelled):
                collect(folder)
            raise
        return len(missing), collect(folder)


def check_all_done(folder: ResultFolder) -> None:
    states = run_states(folder)
    raise_failures(folder, states)
    if left := [state.name for state in states.values() if state.name != "done"]:
        fate = "left no results, and Slurm does not say why" if "unknown" in left else "were cancelled"
        raise FailureError(f"{len(left)} of {len(states)} runs {fate}; the same command makes them")


def check_folder(plan: Plan, *, fresh: bool = False) -> None:
    """Raises UserError if the study cannot go into its folder. Changes nothing, not even the lock."""
    _check_study(plan, fresh=fresh)
    try:
        check_outputs(plan)
    except (UserError, FileNotFoundError):
        # Another command's files come and go. They are checked again once it has ended.
        if not plan.folder.holder():
            raise


def _check_study(plan: Plan, *, fresh: bool) -> None:
    folder = plan.folder
    if not (fresh and folder.record):
        folder.check_holds_no_other(plan.study)
    if (jobs := Jobs.of(folder)) and jobs.are_active():
        raise UserError(f"Slurm jobs are still working in {folder.path}; see rcpsim status, or rcpsim cancel")
