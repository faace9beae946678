"""What the command and the report make of the runs' packet traces."""

import csv
import math
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from pathlib import Path

from rcpsim.errors import Place, UserError
from rcpsim.results.data import RunResults, by_study

_MOST_PANELS = 4
# The headers whose ACKs bring a rate, and the field that has it.
_RATES_TOLD = ("RCP.reverseRate", "PIQI.reverseRate")
_AT_LINKS = {"drop": "lost", "loss": "lost", "mark": "marked"}

# A group's index, and the flow's number there.
Flow = tuple[str, str]


def _scalar(run: RunResults, name: str) -> float:
    return next((run.scalars[module, name] for module in run.modules_with(name)), math.nan)


def is_traced(run: RunResults) -> bool:
    return _scalar(run, "packetTraceRows") >= 0


def warn_of_packet_traces(runs: Sequence[RunResults]) -> Iterator[str]:
    if cuts := [at for run in runs if (at := _scalar(run, "packetTraceCutAt")) >= 0]:
        yield (
            f"the packet trace reached its limit in {len(cuts)} of {len(runs)} runs, at {min(cuts):.4g} s at the "
            "earliest. Choose fewer flows, links or times, or raise *.monitor.packetTraceLimit"
        )
    if empty := sum(_scalar(run, "packetTraceRows") == 0 for run in runs):
        yield (
            f"the packet trace is empty in {empty} of {len(runs)} runs: "
            "no flow of packetTraceFlows ran between packetTraceStart and packetTraceEnd"
        )


def packets_table(runs: Sequence[RunResults]) -> Iterator[Sequence[object]]:
    """For the few flows of each study that its figure shows. `value` is a sequence number, a rate or a window."""
    yield "id", "module", "flow", "time", "name", "value"
    ids = {id(run): index for index, run in enumerate(runs)}
    for own in by_study(runs).values():
        chosen = _runs_to_draw(own)
        for run in chosen:
            file = _file_of(run)
            try:
                for (group, flow), *point in _points(file, _flows_to_draw(file, _MOST_PANELS // len(chosen))):
                    yield ids[id(run)], run.groups[int(group)], flow, *point
            except (KeyError, IndexError, TypeError, ValueError, csv.Error) as error:
                raise UserError("this is not a packet trace as rcpsim writes it", Place(file)) from error


def _file_of(run: RunResults) -> Path:
    return run.file.with_suffix(".packets.csv")


def _runs_to_draw(runs: Sequence[RunResults]) -> list[RunResults]:
    traced = [run for run in runs if _scalar(run, "packetTraceRows") > 0 and _file_of(run).is_file()]
    repetition = min((run.repetition for run in traced), default=0)
    first = [run for run in traced if run.repetition == repetition]
    if len(first) <= _MOST_PANELS:
        return first
    return [first[round(panel * (len(first) - 1) / (_MOST_PANELS - 1))] for panel in range(_MOST_PANELS)]


def _rows(file: Path) -> Iterator[dict[str, str]]:
    with file.open(newline="", encoding="utf-8") as lines:
        yield from csv.DictReader(lines)


def _flows_to_draw(file: Path, count: int) -> set[Flow]:
    """The groups take turns, each with its first flows that sent data."""
    by_group: dict[int, set[int]] = {}
    for row in _rows(file):
        if row["kind"] == "data":
            by_group.setdefault(int(row["group"]), set()).add(int(row["flow"]))
    lists = ([(str(group), str(flow)) for flow in sorted(flows)[:count]] for group, flows in sorted(by_group.items()))
    return set([flow for turn in zip_longest(*lists) for flow in turn if flow][:count])


def _points(file: Path, flows: set[Flow]) -> Iterator[tuple[Flow, float, str, float]]:
    highest = dict.fromkeys(flows, -1)
    for row in _rows(file):
        if (flow := (row["group"], row["flow"])) not in flows:
            continue
        event, values = row["event"], {}
        if row["kind"] == "data" and event == "send":
            sequence = int(row["sequence"])
            values = {"sent" if sequence > highest[flow] else "resent": row["sequence"]}
            values |= {"rate": row["rate_bps"], "window": row["window_packets"]}
            highest[flow] = max(highest[flow], sequence)
        elif row["kind"] == "data" and event in _AT_LINKS:
            values = {_AT_LINKS[event]: row["sequence"]}
        elif row["kind"] in ("ack", "syn-ack") and event == "deliver":
            told = next((row[name] for name in _RATES_TOLD if row.get(name) not in (None, "", "0")), "")
            values = {"acknowledged": row["sequence"], "told": told}
        yield from ((flow, float(row["time_s"]), name, float(value)) for name, value in values.items() if value)
