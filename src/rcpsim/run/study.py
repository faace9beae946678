"""`rcpsim run`."""

import sys
from pathlib import Path

from rcpsim.errors import FailureError, UserError
from rcpsim.locations import HOW_TO_GET_R, find_rscript
from rcpsim.omnet.config import Config
from rcpsim.results.data import RunResults
from rcpsim.results.packets import is_traced, warn_of_packet_traces
from rcpsim.results.terminal import print_overview
from rcpsim.run.collect import collect
from rcpsim.run.embedded import EmbeddedEngine
from rcpsim.run.folder import ResultFolder
from rcpsim.run.inet import InetEngine
from rcpsim.run.local import run_locally
from rcpsim.run.outputs import check_outputs, warn_of_outputs
from rcpsim.run.plan import Plan
from rcpsim.run.resources import JobFinder, Resources
from rcpsim.run.states import finish_on_cluster, raise_failures, run_states
from rcpsim.run.task import DEFAULT_MEMORY

_ENGINES = {"embedded": EmbeddedEngine, "inet": InetEngine}


def run_study(
    config: Config,
    resources: Resources,
    out: Path | None,
    run_filter: str = "",
    *,
    flows: bool = False,
    fresh: bool = False,
) -> None:
    out = out or Path("results") / (
        config.name if resources.engine == "embedded" else f"{config.name}-{resources.engine}"
    )
    plan = plan_study(config, resources.engine, out, run_filter, flows=flows)
    for warning in [*plan.engine.warnings(plan.runs), *warn_of_outputs(plan)]:
        print(f"rcpsim: warning: {warning}", file=sys.stderr)
    made, results = start(plan, resources, fresh=fresh)
    if results is None and resources.cluster and resources.cluster.waits and not resources.cluster.is_dry_run:
        results = finish_on_cluster(plan.folder, resources.jobs_of)
    if results is not None:
        print_overview(results)
        for warning in warn_of_packet_traces(results):
            print(f"rcpsim: warning: {warning}", file=sys.stderr)
        check_all_done(plan.folder, resources.jobs_of)
        if traced := [run for run in results if is_traced(run)]:
            others = f", and likewise for {len(traced) - 1} more" * bool(traced[1:])
            print(f"Packet trace: {plan.folder.files(traced[0].number)['.packets.csv']}{others}")
        if find_rscript() is None:
            print(f"Figures and reports need R, which was not found. {HOW_TO_GET_R}")
        count, kept = len(plan.runs), len(plan.runs) - made
        earlier = f", {kept} of them earlier" if kept else ""
        print(f"{count} run{'s' * (count != 1)} done{earlier}. Results: {out / 'summary.csv'}")


def plan_study(config: Config, engine_name: str, out: Path, run_filter: str = "", *, flows: bool = False) -> Plan:
    """Finds every mistake that it can, and changes nothing."""
    if config.is_abstract:
        others = ", ".join(name for name in config.ini.sections if not Config(config.ini, name).is_abstract)
        raise UserError(f"[{config.name}] is only a base for other configs; choose one with -c: {others}", config.place)
    runs = config.select(run_filter)
    if not runs:
        raise UserError("the constraint, the ranges or -r leave no run", config.place)
    engine = _ENGINES[engine_name](config)
    engine.check(runs, with_flows=flows)
    return Plan(engine, runs, ResultFolder(out), flows)


def start(plan: Plan, resources: Resources, *, fresh: bool = False) -> tuple[int, list[RunResults] | None]:
    """Returns how many runs were missing, and all the results unless those runs are left to a cluster."""
    folder, cluster, jobs_of = plan.folder, resources.cluster, resources.jobs_of
    check_folder(plan, jobs_of, fresh=fresh)
    if cluster and cluster.is_dry_run:
        cluster.submission(plan, plan.runs if fresh else plan.missing(), resources).describe()
        return 0, None
    with folder.locked():
        _check_study(plan, jobs_of, fresh=fresh)
        check_outputs(plan, jobs_of(plan.folder))
        if jobs := jobs_of(folder):
            jobs.remove_files()
        missing = plan.prepare(fresh=fresh)
        tasks = plan.tasks(missing, resources.memory_bytes or DEFAULT_MEMORY)
        try:
            if missing and cluster:
                cluster.submission(plan, missing, resources).submit(tasks)
                return len(missing), None
            if missing:
                run_locally(tasks, len(missing), resources.most_at_once, plan.config.name)
        except BaseException:
            # Jobs that go on are still writing.
            if not ((jobs := jobs_of(folder)) and jobs.ids and not jobs.is_cancelled):
                collect(folder)
            raise
        return len(missing), collect(folder)


def check_all_done(folder: ResultFolder, jobs_of: JobFinder) -> None:
    states = run_states(folder, jobs_of(folder))
    raise_failures(folder, states)
    if left := [state.name for state in states.values() if state.name != "done"]:
        fate = "left no results, and Slurm does not say why" if "unknown" in left else "were cancelled"
        raise FailureError(f"{len(left)} of {len(states)} runs {fate}; the same command makes them")


def check_folder(plan: Plan, jobs_of: JobFinder, *, fresh: bool = False) -> None:
    """Raises UserError if the study cannot go into its folder. Changes nothing, not even the lock."""
    _check_study(plan, jobs_of, fresh=fresh)
    try:
        check_outputs(plan, jobs_of(plan.folder))
    except (UserError, FileNotFoundError):
        # Another command's files come and go. They are checked again once it has ended.
        if not plan.folder.holder():
            raise


def _check_study(plan: Plan, jobs_of: JobFinder, *, fresh: bool) -> None:
    folder = plan.folder
    if not (fresh and folder.record):
        folder.check_holds_no_other(plan.study)
    if (jobs := jobs_of(folder)) and jobs.are_active():
        raise UserError(f"Slurm jobs are still working in {folder.path}; see rcpsim status, or rcpsim cancel")
