"""The topology and flow files of HPCC's simulator (Li et al., SIGCOMM 2019)."""

from itertools import takewhile

from rcpsim.errors import UserError, blamed_on
from rcpsim.importing.plan import Cable, Choices, Flow, FlowList, Node, Plan, Wire
from rcpsim.importing.text import Row, delay_in, is_number, rate_in
from rcpsim.scenario.cabling import MOST_NODES

# It sends 1000 B of data in a packet.
_PACKET_LENGTH = 1047
_COUNTED = ("nodes", "switches", "links")


def read_topology(rows: list[Row], notes: list[str]) -> Plan:
    """A row of three counts, a row with the switches' numbers, and a row for each link."""
    head, *rest = rows
    nodes, switch_count, link_count = (head.whole(i, f"the number of {n}") for i, n in enumerate(_COUNTED))
    if nodes > MOST_NODES:
        raise UserError(f"there are {nodes:,} nodes, and the limit is {MOST_NODES:,}", head.place)

    def node(row: Row, position: int) -> str:
        if (number := row.whole(position, "a node's number")) >= nodes:
            raise UserError(f"there is no node {number}: the first line counts {nodes}, from 0", row.place)
        return str(number)

    switches: set[str] = set()
    while len(switches) < switch_count and rest and all(map(is_number, rest[0].fields)):
        row = rest.pop(0)
        switches |= {node(row, position) for position in range(len(row.fields))}
    if len(switches) != switch_count:
        raise UserError(f"this line counts {switch_count} switches, but the next lists {len(switches)}", head.place)
    cables = []
    for row in _counted_rows(head, rest, link_count, "links", notes):
        if len(row.fields) != 5:
            raise UserError("a link is two nodes, a rate, a delay and an error rate: 0 1 100Gbps 1us 0", row.place)
        with blamed_on(row.place):
            wire = Wire(rate_in(row.fields[2]), delay_in(row.fields[3]), row.number(4, "the error rate"))
        if wire.loss > 1:
            raise UserError("the error rate is the probability that a packet is lost, so at most 1", row.place)
        cables.append(Cable(node(row, 0), node(row, 1), wire, wire))
    named = {key: Node(key, is_host=key not in switches) for key in map(str, range(nodes))}
    return Plan(named, cables, {key: key for key in named if key not in switches})


def read_flows(rows: list[Row], choices: Choices, notes: list[str]) -> FlowList:
    """A count, and a row for each flow: source, destination, priority group, port, bytes, and start in seconds."""
    head, *rest = rows
    count = len([*_numeric(rest)]) if choices.all_flows else head.whole(0, "the number of flows")
    flows, priorities = [], set()
    for row in _counted_rows(head, rest, count, "flows", notes):
        if len(row.fields) != 6:
            raise UserError("a flow is a source, a destination, a priority, a port, a size and a start", row.place)
        priorities.add(row.whole(2, "the priority group"))
        if len(priorities) > 1:
            raise UserError("the flows have several priority groups, and rcpsim's links have one queue", row.place)
        ends = row.whole(0, "the source"), row.whole(1, "the destination")
        flows.append(Flow(row.number(5, "the start"), row.whole(4, "the size"), *ends, row.place))
    return FlowList(flows, "HPCC", _PACKET_LENGTH, counts_switches=True)


def _numeric(rows: list[Row]) -> "takewhile[Row]":
    """The shipped files end in an explanation."""
    return takewhile(lambda row: is_number(row.fields[0]), rows)


def _counted_rows(head: Row, rows: list[Row], count: int, what: str, notes: list[str]) -> list[Row]:
    found = [*_numeric(rows)]
    if len(found) < count:
        place = rows[len(found)].place if rows[len(found) :] else head.place
        raise UserError(f"the first line counts {count} {what}, but only {len(found)} follow it", place)
    if len(found) > count:
        flag = " --all-flows reads them all." if what == "flows" else ""
        notes.append(
            f"The first line counts {count} {what}, and {len(found)} follow. As in HPCC, only {count} are read.{flag}"
        )
    return found[:count]
