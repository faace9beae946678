"""htsim's connection matrices."""

import re

from rcpsim.errors import UserError
from rcpsim.importing.plan import Flow, FlowList
from rcpsim.importing.text import Row

# That of its newest transport.
_PACKET_LENGTH = 4150
_PICOSECOND = 1e-12
_TRIGGERS = "triggers, by which one flow starts another"
_LACKING = {
    **dict.fromkeys(("trigger", "triggers", "send_done_trigger", "recv_done_trigger", "addon"), _TRIGGERS),
    **dict.fromkeys(("failure", "failures"), "failures of links; a script can take a Cable down"),
    "prio": "priorities of flows",
}


def is_matrix(rows: list[Row]) -> bool:
    return any(row.fields[0].lower() in ("nodes", "connections") for row in rows[:20])


def read_matrix(rows: list[Row]) -> FlowList:
    counts: dict[str, Row] = {}
    flows: list[Flow] = []
    for written in rows:
        row = Row(re.sub(r"\s*->\s*", " -> ", " ".join(written.fields)).lower().split(), written.place)
        word = row.fields[0]
        if row.fields[1:2] == ["->"]:
            flows.append(_flow(row))
        elif word in ("nodes", "connections"):
            counts[word] = row
        elif word in ("triggers", "failures") and row.whole(1, f"the number of {word}") == 0:
            continue
        elif counts or flows or word in _LACKING:
            raise _refusal(word, row)
    if (stated := counts.get("connections")) and stated.whole(1, "the number of connections") != len(flows):
        raise UserError(f"this line counts {stated.fields[1]} connections, but there are {len(flows)}", stated.place)
    hosts = counts["nodes"].whole(1, "the number of nodes") if "nodes" in counts else 0
    for flow in flows:
        if hosts and max(flow.source, flow.destination) >= hosts:
            raise UserError(f"there is no node {max(flow.source, flow.destination)}: Nodes is {hosts}", flow.place)
    return FlowList(flows, "htsim", _PACKET_LENGTH, counts_switches=False, host_count=hosts)


def _flow(row: Row) -> Flow:
    values = {}
    for position in range(3, len(row.fields), 2):
        word = row.fields[position]
        if word not in ("start", "size", "id"):
            raise _refusal(word, row)
        values[word] = row.number(position + 1, f"the {word}") if word == "start" else row.whole(position + 1, word)
    if not values.get("size"):
        raise UserError("without a size, htsim's flow never ends. A trace has no such flows: use numFlows", row.place)
    if "start" not in values:
        raise UserError("the flow has no start", row.place)
    ends = row.whole(0, "the source"), row.whole(2, "the destination")
    return Flow(values["start"] * _PICOSECOND, int(values["size"]), *ends, row.place)


def _refusal(word: str, row: Row) -> UserError:
    if word in _LACKING:
        return UserError(f"'{word}' cannot be imported: rcpsim has no {_LACKING[word]}", row.place)
    return UserError(
        f"'{word}' is no word of a connection matrix, which has lines like: 0->1 start 0 size 2000", row.place
    )
