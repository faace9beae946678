"""GraphML and GML, as the Internet Topology Zoo has them: sites with coordinates, and links with speeds."""

import io
import math
import re
import warnings
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any
from xml.etree.ElementTree import ParseError

import networkx as nx

from rcpsim.errors import Place, UserError
from rcpsim.importing.plan import Cable, Choices, Node, Plan, Wire, some_of, usual
from rcpsim.importing.text import checked_rate, delay_in, is_number, printable, rate_in
from rcpsim.results.numbers import as_set

_GML_START = re.compile(r"(?m)^[^\"#\n]*?\bgraph\s*\[")
_EARTH_RADIUS_KM = 6371
# Light in glass.
_KM_PER_SECOND = 200_000
_RATE_WITHOUT_ANY, _DELAY_WITHOUT_ANY = 10e9, 1e-3
_RATE_NAMES, _DELAY_NAMES = ("datarate", "bandwidth", "capacity", "speed"), ("delay", "latency")

# Latitude and longitude, in radians.
_Position = tuple[float, float]


@dataclass
class _Edge:
    start: str
    end: str
    datarate: float | None
    delay: float | None


def is_gml(text: str) -> bool:
    return _GML_START.search(text) is not None


def parse_graphml(content: bytes, file: Path) -> Any:
    try:
        with warnings.catch_warnings():
            # It warns of a key without a type, and takes it for text.
            warnings.simplefilter("ignore")
            return nx.read_graphml(io.BytesIO(content), force_multigraph=True)
    except ParseError as error:
        cause = str(error).partition(": line")[0]
        raise UserError(f"this is not well-formed XML: {cause}", Place(file, error.position[0])) from error
    except (nx.NetworkXError, ValueError, LookupError, TypeError, AttributeError) as error:
        raise UserError(f"cannot read this GraphML: {printable(error)}", Place(file)) from error


def parse_gml(text: str, file: Path) -> Any:
    # The Zoo's files have parallel links without saying so, which networkx would refuse.
    is_declared = re.search(r"(?m)^\s*multigraph\s+1", text)
    text = text if is_declared else _GML_START.sub(r"\g<0> multigraph 1 ", re.sub(r"\bmultigraph\s+0", "", text), 1)
    try:
        return nx.parse_gml(text, label=None)
    except (nx.NetworkXError, ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        line = re.search(r" at \((\d+), \d+\)", str(error))
        cause = printable(str(error).replace(line[0], "") if line else error)
        raise UserError(f"cannot read this GML: {cause}", Place(file, int(line[1]) if line else 0)) from error


def plan_of(graph: Any, choices: Choices, notes: list[str]) -> Plan:
    """Each node becomes a switch. The hosts are added once it is known which are connected."""
    attributes = {str(key): _by_lower_name(data) for key, data in graph.nodes(data=True)}
    nodes = {key: Node(key, label=printable(_first(data, "label", "name") or key)) for key, data in attributes.items()}
    positions = {key: found for key, data in attributes.items() if (found := _position(nodes[key], data))}
    edges, unread = [], set[str]()
    for start, end, data in graph.edges(data=True):
        edges.append(_edge(nodes[str(start)], nodes[str(end)], _by_lower_name(data), unread))
    notes += [f"The links' '{name}' has no unit, so it is not read." for name in sorted(unread)]
    _fill_in_delays(edges, positions, nodes, choices, notes)
    _fill_in_rates(edges, choices, notes)
    _place(nodes, positions, graph)
    return Plan(nodes, _directed_cables(edges, notes) if graph.is_directed() else [_cable(e, e) for e in edges])


def add_hosts(plan: Plan, choices: Choices, notes: list[str]) -> None:
    rates: dict[str, list[float]] = defaultdict(lambda: [0.0, 0.0])
    for cable in plan.cables:
        for key, out, back in ((cable.start, cable.there, cable.back), (cable.end, cable.back, cable.there)):
            rates[key] = [rates[key][0] + out.datarate, rates[key][1] + back.datarate]
    for key in [*plan.nodes]:
        # No key of a file has a line break.
        host = plan.host_keys[key] = f"\n{key}"
        wire = Wire(checked_rate(choices.host_datarate or max(rates[key]), "the sum of a node's links"), 0)
        plan.nodes[host] = Node(host, is_host=True)
        plan.cables.append(Cable(host, key, wire, wire))
    rate = (
        as_set(choices.host_datarate, "bps") if choices.host_datarate else "as fast as the node's other links together"
    )
    notes.append(f"Each node gets one host, whose link is {rate} and has no delay. --host-datarate sets that rate.")


def _by_lower_name(data: dict[Any, Any]) -> dict[str, Any]:
    return {str(name).lower(): value for name, value in data.items() if value not in (None, "")}


def _first(data: dict[str, Any], *names: str) -> Any:
    return next((data[name] for name in names if name in data), None)


def _position(node: Node, data: dict[str, Any]) -> _Position | None:
    written = _first(data, "latitude", "lat"), _first(data, "longitude", "lon", "long", "lng")
    if None in written:
        return None
    latitude, longitude = (float(value) if is_number(str(value).strip()) else math.nan for value in written)
    if not (abs(latitude) <= 90 and abs(longitude) <= 360):
        raise UserError(
            f"the node '{node.label}' has the latitude and longitude {printable(written)}, which is no place"
        )
    return math.radians(latitude), math.radians(longitude)


def _edge(start: Node, end: Node, data: dict[str, Any], unread: set[str]) -> _Edge:
    def with_unit(names: tuple[str, ...]) -> str | None:
        given = {name: str(data[name]).strip() for name in names if name in data}
        unread.update(name for name, text in given.items() if is_number(text))
        return next((printable(text) for text in given.values() if not is_number(text)), None)

    try:
        raw, rate, delay = str(data.get("linkspeedraw", "")).strip(), with_unit(_RATE_NAMES), with_unit(_DELAY_NAMES)
        # The Zoo has a few speeds of 0, for unknown ones.
        raw_rate = (
            checked_rate(float(raw) if is_number(raw) else 0, printable(raw)) if raw not in ("", "0", "0.0") else None
        )
        return _Edge(
            start.key, end.key, raw_rate or (rate_in(rate) if rate else None), delay_in(delay) if delay else None
        )
    except UserError as error:
        raise UserError(f"the link from '{start.label}' to '{end.label}': {error.cause}") from error


def _kilometres(one: _Position, other: _Position) -> float:
    """Along a great circle, by the haversine formula."""
    north, east = math.sin((other[0] - one[0]) / 2), math.sin((other[1] - one[1]) / 2)
    return (
        2 * _EARTH_RADIUS_KM * math.asin(min(math.sqrt(north**2 + math.cos(one[0]) * math.cos(other[0]) * east**2), 1))
    )


def _fill_in_delays(
    edges: list[_Edge], positions: dict[str, _Position], nodes: dict[str, Node], choices: Choices, notes: list[str]
) -> None:
    measured = [edge for edge in edges if edge.delay is None and edge.start in positions and edge.end in positions]
    for edge in measured:
        edge.delay = _kilometres(positions[edge.start], positions[edge.end]) / _KM_PER_SECOND
    if measured:
        notes.append(
            f"The delays of {len(measured)} links are their great-circle distances at {_KM_PER_SECOND:,} km/s. "
            "Real cables are longer; the parameter delayScale multiplies all delays."
        )
    if lacking := [edge for edge in edges if edge.delay is None]:
        known = [edge.delay for edge in edges if edge.delay]
        delay = float(f"{usual(known, _DELAY_WITHOUT_ANY):.3g}") if choices.delay is None else choices.delay
        unplaced = dict.fromkeys(nodes[key].label for e in lacking for key in (e.start, e.end) if key not in positions)
        how = "" if choices.delay is not None else ", the median of the others" * bool(known) + "; --delay sets another"
        notes.append(
            f"{len(lacking)} of {len(edges)} links end at a node without coordinates ({some_of([*unplaced])}). "
            f"They get a delay of {as_set(delay, 's')}{how}."
        )
        for edge in lacking:
            edge.delay = delay
    elif choices.delay is not None:
        notes.append("--delay has no effect, since every link has a delay or coordinates. delayScale changes them all.")


def _fill_in_rates(edges: list[_Edge], choices: Choices, notes: list[str]) -> None:
    if lacking := [edge for edge in edges if edge.datarate is None]:
        known = [edge.datarate for edge in edges if edge.datarate]
        rate = choices.datarate or usual(known, _RATE_WITHOUT_ANY)
        how = "" if choices.datarate else ", the median of the others" * bool(known) + "; --datarate sets another"
        notes.append(f"{len(lacking)} of {len(edges)} links give no speed. They get {as_set(rate, 'bps')}{how}.")
        for edge in lacking:
            edge.datarate = rate
    elif choices.datarate:
        notes.append("--datarate has no effect, since every link gives its speed. rateScale changes them all.")


def _cable(there: _Edge, back: _Edge) -> Cable:
    wires = (Wire(edge.datarate or 0, edge.delay or 0) for edge in (there, back))
    return Cable(there.start, there.end, *wires)


def _directed_cables(edges: list[_Edge], notes: list[str]) -> list[Cable]:
    unpaired: dict[tuple[str, str], list[_Edge]] = defaultdict(list)
    cables = []
    for edge in edges:
        if unpaired[edge.end, edge.start]:
            cables.append(_cable(unpaired[edge.end, edge.start].pop(0), edge))
        else:
            unpaired[edge.start, edge.end].append(edge)
    if single := [edge for found in unpaired.values() for edge in found]:
        notes.append(f"{len(single)} links of this directed graph have no way back. They get one like the way there.")
    return cables + [_cable(edge, edge) for edge in single]


def _place(nodes: dict[str, Node], positions: dict[str, _Position], graph: Any) -> None:
    """As on a map. A node without coordinates is drawn among its neighbours, and a little aside."""
    if len(set(positions.values())) < 2:
        return
    squeeze = math.cos(fmean(latitude for latitude, _ in positions.values()))
    spots = {key: (math.degrees(east) * squeeze, -math.degrees(north)) for key, (north, east) in positions.items()}
    aside = 0.04 * max(max(axis) - min(axis) for axis in zip(*spots.values(), strict=True))
    neighbours = nx.relabel_nodes(nx.Graph(graph), str)
    for layer in nx.bfs_layers(neighbours, [*spots]):
        for key in (key for key in layer if key not in spots):
            x, y = (fmean(axis) for axis in zip(*(spots[n] for n in neighbours[key] if n in spots), strict=True))
            spots[key] = x + aside * math.cos(len(spots)), y + aside * math.sin(len(spots))
    left, top = (min(axis) for axis in zip(*spots.values(), strict=True))
    for key, (x, y) in spots.items():
        nodes[key].spot = x - left, y - top
