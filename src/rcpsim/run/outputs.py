"""Checks, before a study changes anything, that all that it would delete or replace is its own and is no input."""

import os
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from rcpsim.errors import Place, UserError, blamed_on
from rcpsim.omnet.config import Run
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.ned import simple_name
from rcpsim.omnet.options import is_option
from rcpsim.omnet.patterns import last_name
from rcpsim.omnet.values import as_text
from rcpsim.ownership.register import check_folders, check_replaceable
from rcpsim.ownership.unregistered import first_line
from rcpsim.run.collect import FLOW_LIST_HEADINGS
from rcpsim.run.plan import Plan
from rcpsim.run.resources import ClusterJobs
from rcpsim.scenario.library import is_modelled


def check_outputs(plan: Plan, jobs: ClusterJobs | None) -> None:
    folder = plan.folder
    check_folders([folder.partial, folder.shelf, folder.slurm, folder.path / ".rcpsim"])
    of_jobs = set(jobs.files()) if jobs else set()
    check_replaceable(sorted(folder.slurm.glob("[!.]*")), of_jobs.__contains__)
    inputs = _inputs(plan)
    for file in folder.replaceable_files():
        if file.resolve() in inputs:
            raise UserError(
                f"{file} is an input of this study, and its results would take that file's place. "
                "Choose another folder with --out, or read a copy of the file."
            )
    check_replaceable(folder.gathered)
    folder.check_run_files(plan.config.name, len(plan.config.runs))

    for file, place in dict(_flow_lists(plan)).items():
        with blamed_on(place, "flowsFile"):
            if file in inputs:
                raise UserError(f"{file} is an input of this study, and the list of flows would take its place")
            if file.parent == folder.path.resolve() and folder.is_reserved(file.name, plan.config.name):
                raise UserError(f"rcpsim keeps the name {file} for its own use; list the flows with --flows")
            check_replaceable([file], _can_take_a_flow_list)


def warn_of_outputs(plan: Plan) -> list[str]:
    return [
        f"{place}: {count} runs list their flows in {file}, and overwrite each other. "
        "Put ${runnumber} in its name, or use --flows"
        for (file, place), count in Counter(_flow_lists(plan)).items()
        if count > 1
    ]


def _inputs(plan: Plan) -> set[Path]:
    files = {*plan.config.ini.texts, *(Path(file) for run in plan.runs for file in plan.engine.identity(run).reads)}
    # Any string may name a file: in a run that -r leaves out, or in a network that only OMNeT++ can resolve.
    runs = plan.config.runs if plan.folder.record else plan.runs
    for entry in {entry for run in runs for entry in run.settings}:
        if not is_option(entry.key) and last_name(entry.key) != "flowsFile":
            files |= {entry.folder / text for text in re.findall(r'"([^"\0]+)"', entry.value)}
    return {Path(os.path.realpath(file)) for file in files}


def _flow_lists(plan: Plan) -> Iterator[tuple[Path, Place]]:
    """The file that the parameter flowsFile names, for each run that has one. --flows overrides it."""
    for run in [] if plan.with_flows else plan.runs:
        for entry in run.matching(f"{simple_name(run.variables['network'])}.flowsFile")[:1]:
            name = _flow_list_name(plan, run, entry.value)
            # OMNeT++ takes the name from where it was started.
            start = entry.folder if plan.engine.name == "embedded" else Path()
            if name:
                yield Path(os.path.realpath(start / name)), entry.place


def _flow_list_name(plan: Plan, run: Run, expression: str) -> str:
    """Empty if only OMNeT++ can work it out, as with ${datetime}."""
    with suppress(UserError):
        if plan.engine.name == "embedded" or "${" not in expression:
            return (
                plan.engine.network(run).module.text("flowsFile") if is_modelled(run) else as_text(evaluate(expression))
            )
    return ""


def _can_take_a_flow_list(file: Path) -> bool:
    """The engines write it themselves, so its heading is its record. An empty file or a device has nothing to lose."""
    return first_line(file) in (b"", *FLOW_LIST_HEADINGS)
