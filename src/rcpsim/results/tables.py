"""Results as tidy tables. Each function gives its heading first, and then the rows."""

import csv
import io
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from rcpsim.ownership.replacing import replacing
from rcpsim.results.data import RunResults, by_study, in_base_unit, natural_order, plain
from rcpsim.results.packets import packets_table
from rcpsim.results.variables import variables_of

Row = Sequence[object]

_BINNED = re.compile(r"(bin\w+)\[(\d+)\]")
_SIGNED_NUMBER = re.compile(r"[+-][0-9.]+([eE][+-]?[0-9]+)?[A-Za-z]*")
_SUMMARY_COLUMNS = ("config", "run", "repetition", "module", "name", "value")


def write(path: Path, rows: Iterable[Row]) -> None:
    """The file is replaced only once the new one is whole."""
    with replacing(path) as file:
        text = io.TextIOWrapper(file, encoding="utf-8", newline="")
        csv.writer(text, lineterminator="\n").writerows(map(_cell, row) for row in rows)
        text.detach()


def _cell(value: object) -> object:
    if isinstance(value, float):
        return "" if math.isnan(value) else f"{value:.14g}"
    # A spreadsheet would run this as a formula.
    if isinstance(value, str) and value.startswith(("=", "+", "-", "@", "\t", "\r")):
        return value if _SIGNED_NUMBER.fullmatch(value) else f"'{value}"
    return value


def variable_names(runs: Iterable[RunResults]) -> list[str]:
    return sorted({name for run in runs for name in run.variables})


def summary(runs: Sequence[RunResults]) -> Iterator[Row]:
    names = variable_names(runs)
    headings = [f"${name}" if name in _SUMMARY_COLUMNS else name for name in names]
    yield [*_SUMMARY_COLUMNS[:3], *headings, *_SUMMARY_COLUMNS[3:]]
    for run in runs:
        start = [run.config, run.number, run.repetition, *(run.variables.get(name, "") for name in names)]
        for module, name in sorted(run.scalars, key=lambda key: (natural_order(key[0]), key[1])):
            if not _BINNED.fullmatch(name):
                yield [*start, module, name, run.scalars[module, name]]


# In the tables below, `id` is a run's position in the list.


def runs_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    yield "id", "study", "config", "run", "repetition", "seed_set", "engine", "folder", "end", "is_scripted", "figures"
    for index, run in enumerate(runs):
        end = in_base_unit(run.settings.get("sim-time-limit", ""))[0]
        yield (
            index,
            run.study,
            run.config,
            run.number,
            run.repetition,
            run.seed_set,
            run.engine,
            run.folder,
            end,
            int(run.is_scripted),
            plain(run.settings.get("report-figures", "")),
        )


def variables_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    """`number` is in seconds, bit/s or bytes, and empty if the value is not a number. The last two are for people."""
    yield "id", "variable", "value", "number", "unit", "label", "shown"
    described = {study: variables_of(own) for study, own in by_study(runs).items()}
    for index, run in enumerate(runs):
        for variable in described[run.study]:
            if (value := run.variables.get(variable.name)) is not None:
                yield index, variable.name, plain(value), *in_base_unit(value), variable.label, variable.shown(run)


def parameters_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    """Those of the groups, the nodes and the links. `number` is as for variables, and 0 or 1 for a truth value."""
    yield "id", "module", "name", "value", "number"
    for index, run in enumerate(runs):
        wanted = {group + part for group in run.routes for part in ("", ".scheme", ".edge")}
        for link in (link for link in run.links.values() if link.interface):
            wanted |= {link.from_node, link.interface, f"{link.interface}.queue"}
        for (module, name), text in sorted(run.parameters.items()):
            if module in wanted:
                yield index, module, name, plain(text), {"false": 0, "true": 1}.get(text, in_base_unit(text)[0])


def groups_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    yield "id", "module", "protocol"
    for index, run in enumerate(runs):
        for module in run.groups:
            yield index, module, run.protocol_of(module)


def links_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    """`module` has the link's results, and is empty if there are none."""
    yield "id", "link", "from", "to", "module", "datarate", "delay", "loss"
    for index, run in enumerate(runs):
        for number, link in sorted(run.links.items()):
            yield index, number, link.from_node, link.to_node, link.interface, link.datarate, link.delay, link.loss


def nodes_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    """Only a Testbed has any."""
    yield "id", "node", "label", "tier", "x", "y"
    for index, run in enumerate(runs):
        for node in run.nodes:
            yield index, node.path, node.label, node.tier, node.x, node.y


def routes_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    yield "id", "module", "link", "share"
    for index, run in enumerate(runs):
        for group in sorted(run.routes, key=natural_order):
            for link, share in sorted(run.routes[group].items()):
                yield index, group, link, share


def scalars_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    """`bin` is the smallest flow size of a size bin, and empty for other scalars."""
    yield "id", "module", "name", "bin", "value"
    for index, run in enumerate(runs):
        for (module, name), value in sorted(run.scalars.items()):
            binned = _BINNED.fullmatch(name)
            yield index, module, *(binned.groups() if binned else (name, "")), value


def vectors_table(runs: Sequence[RunResults]) -> Iterator[Row]:
    yield "id", "module", "name", "time", "value"
    for index, run in enumerate(runs):
        for (module, name), points in sorted(run.vectors.items()):
            for time, value in zip(*points, strict=True):
                yield index, module, name.removesuffix(":vector"), time, value


def export(runs: Sequence[RunResults], folder: Path, on_progress: Callable[[float], None] = lambda _: None) -> None:
    """Writes the tables that the R package reads."""
    folder.mkdir(parents=True, exist_ok=True)
    of_runs = runs_table, variables_table, parameters_table, groups_table, nodes_table, links_table, routes_table
    every = (*of_runs, scalars_table, vectors_table, packets_table)
    for done, table in enumerate(every):
        on_progress(done / len(every))
        write(folder / f"{table.__name__.removesuffix('_table')}.csv", table(runs))
