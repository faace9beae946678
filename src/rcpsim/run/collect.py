"""Gathers a folder's complete runs into summary.csv and flows.csv."""

import sys
from pathlib import Path
from typing import Any

from rcpsim.ownership.register import publish, staging
from rcpsim.ownership.replacing import replacing
from rcpsim.results import tables
from rcpsim.results.data import RunResults
from rcpsim.results.reader import read_run
from rcpsim.run.folder import ResultFolder

# Of one run's list: today's, and those of earlier versions.
FLOW_LIST_HEADINGS = (
    b"group,start_s,size_packets,fct_s,flow_id,protocol,rtt_s,slowdown,resends,source,destination,flow\n",
    b"group,start_s,size_packets,fct_s,flow_id,protocol,rtt_s,slowdown,resends,source,destination\n",
    b"group,start_s,size_packets,fct_s,flow_id,protocol,rtt_s,slowdown,resends\n",
    b"group,start_s,size_packets,fct_s\n",
)


def collect(folder: ResultFolder) -> list[RunResults]:
    """The caller holds the folder's lock, and no job works in it."""
    folder.clear_partial()
    complete = folder.complete()
    results = [read_run(folder.files(number)[".sca"], only_summary=True) for number in complete]
    with staging(folder.path) as stage:
        if results:
            tables.write(stage / "summary.csv", tables.summary(results))
        if with_flows := _with_flows(complete):
            _collect_flows(folder, with_flows, stage / "flows.csv")
        publish(stage, folder.path)
    warn_of_lacking_flows(folder, complete)
    # Until the study is whole, an outdated run may be all that there is of its point.
    if len(complete) == folder.record.get("runsOfStudy"):
        folder.clear_shelf()
    return results


def warn_of_lacking_flows(folder: ResultFolder, complete: dict[int, dict[str, Any]]) -> None:
    count = len(_with_flows(complete))
    if 0 < count < len(complete):
        print(
            f"rcpsim: warning: {folder.path / 'flows.csv'} covers only {count} of the {len(complete)} runs in "
            "summary.csv, since the others were made without --flows. Run the whole study with --flows to list all.",
            file=sys.stderr,
        )


def _with_flows(complete: dict[int, dict[str, Any]]) -> list[int]:
    return [number for number, record in complete.items() if ".flows.csv" in record["sizes"]]


def _collect_flows(folder: ResultFolder, numbers: list[int], target: Path) -> None:
    with replacing(target) as gathered:
        gathered.write(b"config,run," + FLOW_LIST_HEADINGS[0])
        for number in numbers:
            # A config's name has nothing that CSV must quote.
            start = f"{folder.config},{number},".encode()
            with folder.files(number)[".flows.csv"].open("rb") as lines:
                end = b"," * (FLOW_LIST_HEADINGS[0].count(b",") - next(lines).count(b",")) + b"\n"
                gathered.writelines(start + line[:-1] + end for line in lines)
