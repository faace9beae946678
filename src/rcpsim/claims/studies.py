"""Makes the runs of a ledger's studies, each study in a result folder of its own."""

import sys
from dataclasses import replace
from pathlib import Path

from rcpsim.claims.ledger import Study
from rcpsim.omnet.config import load_config
from rcpsim.ownership.register import check_folders
from rcpsim.results.data import RunResults
from rcpsim.results.reader import read_run
from rcpsim.run.plan import Plan
from rcpsim.run.status import finish_on_cluster
from rcpsim.run.study import Means, check_all_done, check_folder, plan_study, start
from rcpsim.slurm.commands import SubmitLimitError
from rcpsim.slurm.jobs import Jobs

_LONG_HOURS = 10


def plan(study: Study, means: Means, folder: Path) -> Plan:
    name = study.name + "-quick" * study.is_shortened + f"-{means.engine}" * (means.engine != "embedded")
    return plan_study(load_config(study.ini, study.config, study.settings), means, folder / name, study.runs)


def make_runs(plans: list[Plan], means: Means) -> None:
    """All are submitted before any is waited for, and one that fails does not stop the others."""
    hours = sum(each.engine.likely_seconds(run) for each in plans for run in each.missing()) / 3600
    if hours > _LONG_HOURS and not means.cluster:
        print(f"rcpsim: warning: this may take {hours:,.0f} hours of processor time", file=sys.stderr)
    # Jobs of an earlier command go on, and are waited for.
    idle = [each for each in plans if not (means.cluster and (jobs := Jobs.of(each.folder)) and jobs.are_active())]
    for each in idle:
        check_folder(each)
        check_folders([each.folder.path / "tables"])
    if means.cluster:
        means = replace(means, cluster=replace(means.cluster, waits=True))
    for position, each in enumerate(plans):
        print(f"Study {position + 1} of {len(plans)}: {each.folder.path}", flush=True)
        if each in idle:
            _start(each, means, plans[:position])
    for each in plans if means.cluster else []:
        finish_on_cluster(each.folder)
    for each in plans:
        check_all_done(each.folder)


def _start(plan: Plan, means: Means, earlier: list[Plan]) -> None:
    try:
        start(plan, means)
    except SubmitLimitError:
        print("Slurm's limit on submitted jobs is met. Waiting for the earlier studies.", flush=True)
        for each in earlier:
            finish_on_cluster(each.folder)
        start(plan, means)


def results_of(done: Plan) -> list[RunResults]:
    return [read_run(done.folder.files(run.number)[".sca"], with_vectors=True) for run in done.runs]
