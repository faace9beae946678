"""Describes one run of a network as a Scenario."""

from collections.abc import Iterable, Iterator
from pathlib import Path

from rcpsim.omnet.config import Run
from rcpsim.omnet.modules import Module
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Draw, Value, as_quantity
from rcpsim.scenario.encoding import Scenario, users_text
from rcpsim.scenario.links import Link
from rcpsim.scenario.network import Network
from rcpsim.scenario.recording import is_without_vectors, parameter_lines, preamble, statistics
from rcpsim.scenario.testbed import Testbed
from rcpsim.scenario.timed import describe_series

_LIMITS = ("packetCapacity", "dataCapacity")
_OF_TRACES = ("deliveryTrace", "assumedCapacity", "capacityWindow")
_FILE_OPTIONS = {"traceFile": ("traceRun", "traceGroup"), "sizeFile": ("sizeFileUnit", "sizeFileInterpolation")}


def describe_network(network: Network) -> Scenario:
    """All of a run that its repetitions share."""
    outline = network.outline()
    return {
        **_times(network.run),
        "sampleInterval": network.module.number("sampleInterval"),
        **outline,
        **({"nodes": _nodes(network)} if isinstance(network, Testbed) else {}),
        "links": [*describe_links(network.links)],
        "groups": [ends | describe_group(group) for ends, group in zip(outline["groups"], network.groups, strict=True)],
        "script": [*describe_series(network)],
        "monitor": _module(network.monitor),
        "record": {
            "flowsFile": users_text(network.module.file("flowsFile") if network.module.text("flowsFile") else ""),
            "parameterLines": users_text("".join(parameter_lines(network))),
            "statistics": [*statistics(network)],
        },
    }


def describe_run(
    network: Scenario, run: Run, scalar_file: Path, vector_file: Path, flows_file: Path | None
) -> Scenario:
    """Completes what `describe_network` gave."""
    own = {"scalarFile": scalar_file, "vectorFile": vector_file, "flowsFile": flows_file, "preamble": preamble(run)}
    own["packetsFile"] = Path(scalar_file).with_suffix(".packets.csv")
    record = network["record"] | {name: users_text(text) for name, text in own.items() if text}
    return network | {"seed": int(run.variables["seedset"]), "record": record}


def describe_input_file(network: Network, group: Module, name: str) -> Scenario:
    """Enough to check a group's traceFile or sizeFile. Where one link can stand for the path, alike groups ask once."""
    parameters = _values(group, (name, "payloadLength", *_FILE_OPTIONS[name]))
    if isinstance(network, Testbed) and name == "traceFile":
        module = network.hosts_of(group)
        module["parameters"] |= parameters
        return _times(network.run) | network.cabling.outline | {"groups": [{"module": module}]}
    wire = {"datarate": 1, "delay": sum(link.delay for link in network.data_links(group))}
    return {
        **_times(network.run),
        "nodes": [{"name": end, "forwards": False} for end in ("sender", "receiver")],
        "links": [{"from": end, "to": 1 - end, "parameters": wire} for end in (0, 1)],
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
        if parameter.is_volatile and parameter.type == "double":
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


def _nodes(testbed: Testbed) -> list[Scenario]:
    nodes = testbed.cabling.nodes
    looks = {node: {"parameters": _values(node, ("label", "x", "y"))} for node in nodes if not node.like}
    return [named | looks[node.original] for named, node in zip(testbed.cabling.outline["nodes"], nodes, strict=True)]


def describe_links(links: list[Link]) -> Iterator[Scenario]:
    firsts: dict[tuple[Module, Module | None], int] = {}
    for position, link in enumerate(links):
        ends = {"from": link.start, "to": link.end}
        kind = link.holder.original, link.interface and link.interface.original
        if (first := firsts.setdefault(kind, position)) < position and link.interface:
            yield ends | {"module": link.interface.path, "like": first}
        else:
            yield ends | _link(link)


def _link(link: Link) -> Scenario:
    wire = {"datarate": link.datarate, "delay": link.delay}
    if link.interface is None:
        return {"parameters": wire | dict.fromkeys(_LIMITS, -1) | {"randomLoss": 0, "down": 0}}
    queue, holder = link.interface.child("queue"), link.holder
    has_own_losses = "randomLoss" in holder.type.parameters
    losses = (
        _values(holder, ("randomLoss", "down")) if has_own_losses else {"randomLoss": holder.number("per"), "down": 0}
    )
    if link.has_trace:
        wire |= _values(link.interface, _OF_TRACES) | {"ownDatarate": link.own_datarate}
    of_queue = describe_queue(queue)
    return {
        "module": link.interface.path,
        **of_queue,
        "parameters": wire | of_queue["parameters"] | losses | _values(link.interface, ("inPacketTrace",)),
        **({"hasVectors": False} if is_without_vectors(queue) else {}),
    }


def describe_queue(queue: Module) -> Scenario:
    """Its part of a link."""
    return {"parameters": _values(queue, _LIMITS), **_with_scheme("queue", queue)}


def describe_group(group: Module) -> Scenario:
    return {
        "module": _module(group),
        "sender": _module(group.child("scheme")),
        **_with_scheme("edge", group.child("edge")),
    }
