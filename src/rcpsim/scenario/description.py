"""Describes one run of a Chain as a Scenario."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rcpsim.omnet.config import Run
from rcpsim.omnet.modules import Module
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Draw, Value, as_quantity
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.changes import scripted_changes
from rcpsim.scenario.encoding import Scenario, users_text
from rcpsim.scenario.recording import parameter_lines, preamble, statistics
from rcpsim.scenario.topology import Link

_LIMITS = ("packetCapacity", "dataCapacity")
_FILE_OPTIONS = {"traceFile": ("traceRun", "traceGroup"), "sizeFile": ("sizeFileUnit", "sizeFileInterpolation")}


def describe_network(chain: Chain) -> Scenario:
    """All of a run that its repetitions share."""
    outline = chain.topology.outline()
    return {
        **_times(chain.run),
        "sampleInterval": chain.module.number("sampleInterval"),
        "nodes": outline["nodes"],
        "links": [ends | _link(link) for ends, link in zip(outline["links"], chain.topology.links, strict=True)],
        "groups": [ends | _group(chain, group) for ends, group in zip(outline["groups"], chain.groups, strict=True)],
        "changes": [*_changes(chain)],
        "monitor": _module(chain.monitor),
        "record": {
            "flowsFile": users_text(chain.module.file("flowsFile") if chain.module.text("flowsFile") else ""),
            "parameterLines": users_text("".join(parameter_lines(chain))),
            "statistics": [*statistics(chain)],
        },
    }


def describe_run(
    network: Scenario, run: Run, scalar_file: Path, vector_file: Path, flows_file: Path | None
) -> Scenario:
    """Completes what `describe_network` gave."""
    own = {"scalarFile": scalar_file, "vectorFile": vector_file, "flowsFile": flows_file, "preamble": preamble(run)}
    record = network["record"] | {name: users_text(text) for name, text in own.items() if text}
    return network | {"seed": int(run.variables["seedset"]), "record": record}


def describe_input_file(chain: Chain, group: Module, name: str) -> Scenario:
    """Enough to check a group's traceFile or sizeFile. One link stands for the path, so that alike groups ask once."""
    delay = sum(link.delay for link in chain.topology.data_links(group))
    parameters = _values(group, (name, "payloadLength", *_FILE_OPTIONS[name]))
    return {
        **_times(chain.run),
        "nodes": [{"name": end, "forwards": False} for end in ("sender", "receiver")],
        "links": [{"from": 0, "to": 1, "parameters": {"delay": delay}}],
        "groups": [{"source": 0, "destination": 1, "module": {"parameters": parameters}}],
    }


def _times(run: Run) -> Scenario:
    times = {"end": run.seconds("sim-time-limit"), "warmup": run.seconds("warmup-period")}
    return {name: seconds for name, seconds in times.items() if seconds}


def _module(module: Module) -> Scenario:
    return {"path": module.path, "scheme": module.type.properties.get("scheme", ""), "parameters": _values(module)}


def _with_scheme(name: str, module: Module) -> Scenario:
    return {name: _module(module)} if "scheme" in module.type.properties else {}


def _values(module: Module, names: Iterable[str] = ()) -> Scenario:
    """In seconds, bit/s and bytes."""
    values: Scenario = {}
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
            values[name] = users_text(module.file(name) if value and "inputFile" in parameter.properties else value)
        else:
            values[name] = _number(value)
    return values


def _number(value: Value) -> float:
    if isinstance(value, bool):
        return int(value)
    quantity = as_quantity(value)
    return quantity.number / (8 if quantity.unit == "b" else 1)


def _link(link: Link) -> Scenario:
    wire = {"datarate": link.datarate, "delay": link.delay}
    if link.interface is None:
        return {"parameters": wire | dict.fromkeys(_LIMITS, -1) | {"randomLoss": 0, "down": 0}}
    queue = link.interface.child("queue")
    return {
        "module": link.interface.path,
        "parameters": wire | _values(queue, _LIMITS) | _values(link.holder, ("randomLoss", "down")),
        **_with_scheme("queue", queue),
    }


def _group(chain: Chain, group: Module) -> Scenario:
    return {
        "module": _module(group),
        "loadCapacity": chain.routers[int(group.number("firstLink"))].number("datarate"),
        "sender": _module(group.child("scheme")),
        **_with_scheme("edge", group.child("edge")),
    }


def _changes(chain: Chain) -> Iterator[Scenario]:
    for change in scripted_changes(chain):
        module = change.module
        what = {"time": change.seconds, "name": change.name, "value": _number(change.value)}
        if module in chain.groups:
            yield what | {"group": module.index or 0}
        for position, link in enumerate(chain.topology.links):
            if link.interface and module in (link.holder, link.interface.child("queue")):
                yield what | {"link": position}
