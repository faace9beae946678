"""Reads the files, tells their formats apart, and writes the folder."""

import csv
import io
import re
import shlex
from collections import Counter
from dataclasses import replace
from pathlib import Path

import networkx as nx

from rcpsim.errors import Place, UserError, blamed_on
from rcpsim.importing import graphs, hpcc, htsim, ini_text, ned_text
from rcpsim.importing.plan import Choices, Flow, FlowList, Plan, Wire, some_of
from rcpsim.importing.text import LONGEST_DELAY, Row, checked_rate, content_of, is_number, printable, rows_of, text_of
from rcpsim.ownership.register import publish, staging
from rcpsim.results.numbers import as_set, counted
from rcpsim.scenario.cabling import MOST_LINKS, MOST_NODES
from rcpsim.scenario.library import embedded_library

# Both tools have these by default.
_FABRIC = Wire(100e9, 1e-6)
_LARGEST_K = 40
_LARGEST_FLOW = 1e15


def import_files(file: Path, flow_file: Path | None, choices: Choices, out: Path) -> None:
    for rate in (rate for rate in (choices.datarate, choices.host_datarate) if rate is not None):
        checked_rate(rate, as_set(rate, "bps"))
    if not 0 <= (choices.delay or 0) <= LONGEST_DELAY:
        raise UserError(f"--delay must be from 0s to {LONGEST_DELAY}s")
    notes: list[str] = []
    found = _read(file, choices, notes)
    listed = _read(flow_file, choices, notes) if flow_file else None
    if isinstance(listed, Plan):
        raise UserError("--flows takes a flow list of HPCC or htsim, and this is a topology", Place(flow_file or ""))
    name = ned_text.identifier(file.stem, "Network")
    name += "Network" if name in embedded_library() else ""
    if isinstance(found, FlowList):
        if listed:
            raise UserError("this is a flow list, so --flows cannot give another", Place(file))
        outline, k, wire = _fat_tree_for(name, found, choices, notes)
        flows, listed = _checked(found, None, choices, notes), found
    else:
        outline = _outline(name, found, listed.packet_length if listed else 1500)
        flows = _checked(listed, found, choices, notes) if listed else []
    ini = ini_text.with_trace(outline, listed, flows, notes) if listed else ini_text.with_own_traffic(outline, notes)
    ned = ned_text.network(name, found, notes) if isinstance(found, Plan) else ned_text.fat_tree(name, k, wire, notes)
    files = {f"{name}.ned": ned, "omnetpp.ini": ini, **({ini_text.TRACE: _trace(flows)} if flows else {})}
    with staging(out) as stage:
        for part, text in files.items():
            (stage / part).write_text(text, encoding="utf-8")
        publish(stage, out)
    parts = [counted(len(outline.host_rates), "host"), counted(outline.link_count // 2, "link")]
    print(f"{name}: {', '.join(parts + [counted(len(flows), 'flow')] * bool(flows))}.")
    print(*(f"- {printable(note)}" for note in notes), sep="\n")
    print(f"Wrote {', '.join(files)} in {out}. Next: rcpsim run {shlex.quote(str(out / 'omnetpp.ini'))}")


def _read(file: Path, choices: Choices, notes: list[str]) -> Plan | FlowList:
    """The content tells the format, whatever the file is called."""
    content = content_of(file)
    text = text_of(content)
    with blamed_on(Place(file)):
        if not text.strip():
            raise UserError("the file is empty")
        if text.lstrip().startswith("<") or graphs.is_gml(text):
            is_xml = text.lstrip().startswith("<")
            graph = graphs.parse_graphml(content, file) if is_xml else graphs.parse_gml(text, file)
            plan = _connected(graphs.plan_of(graph, choices, notes), notes)
            graphs.add_hosts(plan, choices, notes)
            return _within_limits(plan)
        rows = rows_of(text, file)
        if htsim.is_matrix(rows):
            return _with_flows(htsim.read_matrix(rows))
        rows = _without_titles(rows)
        if rows and len(rows[0].fields) == 1:
            return _with_flows(hpcc.read_flows(rows, choices, notes))
        if rows and len(rows[0].fields) == 3 and not _is_trace(text):
            flags = {"--datarate": choices.datarate, "--delay": choices.delay, "--host-datarate": choices.host_datarate}
            notes += [f"{flag} has no effect, since the file gives every link's." for flag in flags if flags[flag]]
            return _within_limits(_connected(hpcc.read_topology(rows, notes), notes))
        hint = " A trace needs no import: name it as a group's traceFile." if _is_trace(text) else ""
        raise UserError(
            f"this is neither GraphML nor GML, nor a file of HPCC's or a connection matrix of htsim's.{hint}"
        )


def _is_trace(text: str) -> bool:
    return re.search(r"(?i)start.*size|size.*start", text[:200].partition("\n")[0]) is not None


def _without_titles(rows: list[Row]) -> list[Row]:
    first = next((position for position, row in enumerate(rows[:20]) if all(map(is_number, row.fields))), len(rows))
    return rows[first:]


def _with_flows(listed: FlowList) -> FlowList:
    if not listed.flows:
        raise UserError("the file has no flows")
    return listed


def _connected(plan: Plan, notes: list[str]) -> Plan:
    """Without links from a node to itself, and without all but the largest part that hangs together."""
    cables = [cable for cable in plan.cables if cable.start != cable.end]
    if loops := len(plan.cables) - len(cables):
        notes.append(f"Left out: {counted(loops, 'link')} from a node to itself.")
    if not cables:
        raise UserError("the network has no link between two nodes")
    kept = max(nx.connected_components(nx.Graph([(cable.start, cable.end) for cable in cables])), key=len)
    if lost := [node.label or node.key for key, node in plan.nodes.items() if key not in kept]:
        notes.append(f"Left out, since no link joins them to the rest: {counted(len(lost), 'node')} ({some_of(lost)}).")
    cables = [cable for cable in cables if cable.start in kept]
    if parallel := sum(count > 1 for count in Counter(frozenset((c.start, c.end)) for c in cables).values()):
        notes.append(
            f"Several links join {counted(parallel, 'pair')} of nodes. Each stays a link, and a flow keeps to one."
        )
    nodes = {key: node for key, node in plan.nodes.items() if key in kept}
    return Plan(nodes, cables, {key: host for key, host in plan.host_keys.items() if host in kept})


def _within_limits(plan: Plan) -> Plan:
    if len(plan.nodes) > MOST_NODES or 2 * len(plan.cables) > MOST_LINKS:
        raise UserError(
            f"with its hosts, the network has {len(plan.nodes):,} nodes and {len(plan.cables):,} cables. "
            f"The limits are {MOST_NODES:,} and {MOST_LINKS // 2:,}."
        )
    if len(plan.hosts) < 2:
        raise UserError("the network needs at least two hosts that a path joins")
    return plan


def _outline(name: str, plan: Plan, packet_length: int) -> ini_text.Outline:
    graph, rates = nx.Graph(), Counter[str]()
    for cable in plan.cables:
        packet = 8 * packet_length / cable.there.datarate
        graph.add_edge(cable.start, cable.end, weight=cable.there.delay + cable.back.delay + packet)
        rates.update({cable.start: int(cable.there.datarate), cable.end: int(cable.back.datarate)})
    # The node that is furthest from the one furthest from any is at least half as far as any two are apart.
    far = plan.hosts[0]
    for _ in range(2):
        distances = nx.single_source_dijkstra_path_length(graph, far)
        far = max(distances, key=distances.get)
    host_rates = [float(rates[host]) for host in plan.hosts]
    slowest = min(min(cable.there.datarate, cable.back.datarate) for cable in plan.cables)
    propagation = 2 * max(cable.there.delay for cable in plan.cables)
    hops = nx.eccentricity(graph, far)
    return ini_text.Outline(name, host_rates, 2 * len(plan.cables), distances[far], hops, slowest, propagation)


def _fat_tree_for(
    name: str, listed: FlowList, choices: Choices, notes: list[str]
) -> tuple[ini_text.Outline, int, Wire]:
    needed = max(listed.host_count, *(max(flow.source, flow.destination) + 1 for flow in listed.flows))
    k = next((k for k in range(2, _LARGEST_K + 1, 2) if k**3 // 4 >= needed), 0)
    if not k:
        raise UserError(f"{needed:,} hosts are more than the largest fat tree has", Place(listed.flows[0].place.file))
    delay = _FABRIC.delay if choices.delay is None else choices.delay
    wire = Wire(choices.datarate or choices.host_datarate or _FABRIC.datarate, delay)
    notes.append(
        f"The file has no topology, so it gets the smallest fat tree with {needed} hosts: k = {k}. "
        "To use another, import that, with this file as --flows."
    )
    notes.append(
        f"Its links have {as_set(wire.datarate, 'bps')} and {as_set(delay, 's')}; --datarate and --delay set them."
    )
    rtt = 12 * delay + 6 * 8 * listed.packet_length / wire.datarate
    return (
        ini_text.Outline(name, [wire.datarate] * (k**3 // 4), 3 * k**3 // 2, rtt, 6, wire.datarate, 12 * delay),
        k,
        wire,
    )


def _checked(listed: FlowList, plan: Plan | None, choices: Choices, notes: list[str]) -> list[Flow]:
    """With the indices of host[]. Without a plan they are the file's own numbers."""
    indices = {host: index for index, host in enumerate(plan.hosts if plan else [])}

    def index(number: int, place: Place) -> int:
        if plan and listed.counts_switches and str(number) not in plan.host_keys:
            raise UserError(f"node {number} is no host of the topology, or no link joins it to the rest", place)
        if plan and not listed.counts_switches and number >= len(indices):
            raise UserError(f"there is no host {number}: the topology has {len(indices)}, from 0", place)
        return indices[plan.host_keys[str(number)]] if plan and listed.counts_switches else number

    first = 0 if choices.keep_starts else min(flow.start for flow in listed.flows)
    if first:
        notes.append(
            f"The first flow starts at {as_set(first, 's')}. All start that much earlier; --keep-starts leaves them."
        )
    if listed.tool == "htsim" and any(flow.start for flow in listed.flows):
        notes.append("The starts are read as picoseconds, as htsim's reader has them.")
    flows = []
    for flow in listed.flows:
        if flow.source == flow.destination:
            raise UserError("a host cannot send to itself", flow.place)
        if not 1 <= flow.size_bytes <= _LARGEST_FLOW:
            raise UserError("a size is from 1 to 1e15 bytes", flow.place)
        source, destination = index(flow.source, flow.place), index(flow.destination, flow.place)
        flows.append(replace(flow, start=flow.start - first, source=source, destination=destination))
    return flows


def _trace(flows: list[Flow]) -> str:
    text = io.StringIO()
    table = csv.writer(text, lineterminator="\n")
    table.writerow(["start_s", "size_bytes", "source", "destination"])
    table.writerows([f"{f.start:.12f}".rstrip("0").rstrip("."), f.size_bytes, f.source, f.destination] for f in flows)
    return text.getvalue()
