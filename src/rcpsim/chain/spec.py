"""Describes one run of a Chain to the embedded engine. The format is in src/embedded/RunSpec.h."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from rcpsim.chain.changes import scripted_changes
from rcpsim.chain.network import Chain
from rcpsim.chain.recording import parameter_lines, preamble, statistics
from rcpsim.omnet.config import Run
from rcpsim.omnet.modules import Module
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Draw, Value, as_quantity

Block = Mapping[str, float | str]


def describe_network(chain: Chain) -> str:
    """All of a run that its repetitions share."""
    run = chain.run
    settings: Block = {
        "end": run.seconds("sim-time-limit") or 0,
        "warmup": run.seconds("warmup-period") or 0,
        "sampleInterval": chain.module.number("sampleInterval"),
        "flowsFile": str(chain.module.file("flowsFile")) if chain.module.text("flowsFile") else "",
        "monitorModule": chain.monitor.path,
        **_values(chain.monitor),
        "parameterLines": "".join(parameter_lines(chain)),
    }
    changes = (("change", block) for block in _changes(chain))
    return _text(
        [
            ("run", settings),
            *_links(chain),
            *_groups(chain),
            *changes,
            *(("statistic", block) for block in statistics(chain)),
        ]
    )


def describe_run(run: Run, scalar_file: Path, vector_file: Path, flows_file: Path | None) -> str:
    """The rest, which goes after that."""
    files = {"scalarFile": scalar_file, "vectorFile": vector_file, "flowsFile": flows_file}
    paths = {name: str(file) for name, file in files.items() if file}
    return _text([("run", {"seed": int(run.variables["seedset"]), "preamble": preamble(run), **paths})])


def describe_input_file(chain: Chain, group: Module, name: str) -> str:
    """Enough for the engine to check a group's traceFile or sizeFile."""
    links = chain.routers[int(group.number("firstLink")) : int(group.number("lastLink")) + 1]
    delay = group.number("accessDelay") + sum(router.number("delay") for router in links)
    names = ("traceRun", "traceGroup") if name == "traceFile" else ("sizeFileUnit", "sizeFileInterpolation")
    times = {"warmup": chain.run.seconds("warmup-period") or 0, "end": chain.run.seconds("sim-time-limit") or -1}
    block = {name: str(group.file(name)), "pathDelay": delay, **times, **_values(group, ("payloadLength", *names))}
    return _text([("group", block)])


def literal(value: float | str) -> str:
    return '"' + re.sub(r'(["\\])', r"\\\1", value) + '"' if isinstance(value, str) else repr(value)


def _text(blocks: list[tuple[str, Block]]) -> str:
    return "".join(f"[{kind}]\n" + "".join(f"{k} {literal(v)}\n" for k, v in block.items()) for kind, block in blocks)


def _values(module: Module, names: Iterable[str] = ()) -> dict[str, float | str]:
    """In seconds, bit/s and bytes."""
    values: dict[str, float | str] = {}
    for name in names or module.type.parameters:
        parameter, value = module.type.parameters[name], module.setting(name).value
        if parameter.is_volatile:
            draw = value if isinstance(value, Draw) else Draw("uniform", as_quantity(value), Quantity(0))
            values |= {
                f"{name}Shape": draw.shape,
                f"{name}Offset": draw.offset.number,
                f"{name}Scale": draw.scale.number,
            }
        elif isinstance(value, str):
            values[name] = str(module.file(name)) if value and "inputFile" in parameter.properties else value
        else:
            values[name] = _number(value)
    return values


def _number(value: Value) -> float:
    if isinstance(value, bool):
        return int(value)
    quantity = as_quantity(value)
    return quantity.number / (8 if quantity.unit == "b" else 1)


def _links(chain: Chain) -> Iterator[tuple[str, Block]]:
    """The Chain's own in the order of `Chain.interfaces`, and then each group's access link, both ways."""
    for position, interface in enumerate(chain.interfaces):
        router, queue = chain.routers[position // 2], interface.child("queue")
        values = _values(queue)
        link: Block = {
            "module": interface.path,
            **{name: router.number(name) for name in ("datarate", "delay", "randomLoss")},
            "down": _number(router.setting("down").value),
            **{name: values[name] for name in ("packetCapacity", "dataCapacity")},
        }
        if scheme := queue.type.properties.get("scheme"):
            yield "link", {**link, "scheme": scheme, "queueModule": queue.path}
            yield "scheme", values
        else:
            yield "link", link
    for group in chain.groups:
        access = {"datarate": group.number("accessDatarate"), "delay": group.number("accessDelay")}
        for _ in ("data", "acknowledgements"):
            yield "link", {**access, "packetCapacity": -1, "dataCapacity": -1, "randomLoss": 0, "down": 0}


def _groups(chain: Chain) -> Iterator[tuple[str, Block]]:
    positions = {interface: position for position, interface in enumerate(chain.interfaces)}
    for index, group in enumerate(chain.groups):
        access = len(positions) + 2 * index
        data_route = [access, *(positions[interface] for interface in chain.path(group))]
        ack_route = [*(positions[interface] for interface in chain.path(group, of_acks=True)), access + 1]
        scheme = group.child("scheme")
        placement: Block = {
            "module": group.path,
            "scheme": scheme.type.properties["scheme"],
            "schemeModule": scheme.path,
            "dataRoute": " ".join(map(str, data_route)),
            "ackRoute": " ".join(map(str, ack_route)),
            "loadCapacity": chain.routers[int(group.number("firstLink"))].number("datarate"),
        }
        edge = group.child("edge").type.properties.get("scheme")
        yield "group", {**_values(group), **placement, **({"edge": edge} if edge else {})}
        yield "scheme", _values(scheme)
        yield "edge", _values(group.child("edge"))


def _changes(chain: Chain) -> Iterator[Block]:
    for change in scripted_changes(chain):
        module = change.module
        block: Block = {"time": change.seconds, "name": change.name, "value": _number(change.value)}
        if module in chain.groups:
            yield {**block, "group": module.index or 0}
        elif module in chain.routers:
            for direction in (0, 1):
                yield {**block, "link": 2 * (module.index or 0) + direction}
        else:
            assert module.parent is not None
            yield {**block, "link": chain.interfaces.index(module.parent)}
