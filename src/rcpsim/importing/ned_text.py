"""Writes a plan as NED. Only `identifier` and `quote` let a file's own words in, beside comments of one line."""

import re
import textwrap
import unicodedata
from collections.abc import Iterator

from rcpsim.importing.plan import Cable, Plan, Wire
from rcpsim.importing.text import printable
from rcpsim.omnet.values import quote

_LONGEST_NAME = 40


def identifier(text: str, otherwise: str) -> str:
    """It begins with a capital, so it is no keyword, and no name that a Testbed has."""
    words = re.findall(r"[A-Za-z0-9]+", unicodedata.normalize("NFKD", text).encode("ascii", "ignore").decode())
    name = "".join(word[0].upper() + word[1:] for word in words)[:_LONGEST_NAME]
    return name if name[:1].isalpha() else otherwise + name


def rate_text(rate: float) -> str:
    factor, unit = next(((f, u) for f, u in ((1e9, "Gbps"), (1e6, "Mbps"), (1e3, "kbps")) if rate >= f), (1, "bps"))
    return f"{rate / factor:.12g}{unit}"


def time_text(seconds: float, digits: int = 6) -> str:
    factor, unit = next(((f, u) for f, u in ((1, "s"), (1e-3, "ms"), (1e-6, "us")) if seconds >= f), (1e-9, "ns"))
    return f"{float(f'{seconds / factor:.{digits}g}'):.12g}{unit}" if seconds else "0s"


def fat_tree(name: str, k: int, wire: Wire, notes: list[str]) -> str:
    return f"""\
import rcpsim.networks.FatTree;

{_comment(notes)}
network {name} extends FatTree
{{
    parameters:
        k = default({k});
        hostDatarate = default({rate_text(wire.datarate)});
        delay = default({time_text(wire.delay)});
}}
"""


def network(name: str, plan: Plan, notes: list[str]) -> str:
    names = _names(plan)
    switches = (_switch(names[key], node.label, node.spot) for key, node in plan.nodes.items() if not node.is_host)
    # So a switch's first ports lead to its hosts, as in the built-in networks.
    cables = sorted(plan.cables, key=lambda c: not (plan.nodes[c.start].is_host or plan.nodes[c.end].is_host))
    lines = [
        *(f"import rcpsim.networks.{used};" for used in ("Cable", "Host", "Switch", "Testbed")),
        "",
        _comment(notes),
        f"network {name} extends Testbed",
        "{",
        "    parameters:",
        "        double rateScale @above(0) = default(1);  // multiplies the rate of every link",
        "        double delayScale @min(0) = default(1);  // and its delay",
        "    submodules:",
        f"        host[{len(plan.hosts)}]: Host;",
        *(f"        {line}" for line in switches),
        "    connections:",
        *(f"        {line}" for cable in cables for line in _connections(cable, names)),
        "}",
    ]
    return "\n".join(lines) + "\n"


def _comment(notes: list[str]) -> str:
    lines = (line for note in ["Made by rcpsim import.", *notes] for line in textwrap.wrap(printable(note), 116))
    return "\n".join(["//", *(f"// {line}" for line in lines), "//"])


def _names(plan: Plan) -> dict[str, str]:
    names = {key: f"host[{index}]" for index, key in enumerate(plan.hosts)}
    uses: dict[str, int] = {}
    for key, node in plan.nodes.items():
        if not node.is_host:
            name = identifier(node.label or key, "Switch")
            uses[name] = uses.get(name, 0) + 1
            names[key] = name if uses[name] == 1 else f"{name}_{uses[name]}"
    return names


def _switch(name: str, label: str, spot: tuple[float, float] | None) -> str:
    values = [f"label = {quote(label)};"] if label else []
    values += [f"x = {spot[0]:.4f}; y = {spot[1]:.4f};"] if spot else []
    return f"{name}: Switch {{ {' '.join(values)} }}" if values else f"{name}: Switch;"


def _connections(cable: Cable, names: dict[str, str]) -> Iterator[str]:
    start, end = names[cable.start], names[cable.end]
    if cable.there == cable.back:
        yield f"{start}.pppg++ <--> {_channel(cable.there)} <--> {end}.pppg++;"
    else:
        yield f"{start}.pppg$o++ --> {_channel(cable.there)} --> {end}.pppg$i++;"
        yield f"{start}.pppg$i++ <-- {_channel(cable.back)} <-- {end}.pppg$o++;"


def _channel(wire: Wire) -> str:
    """Its values are defaults, so that an ini file can set one link apart."""
    loss = f" randomLoss = default({wire.loss:.12g});" if wire.loss else ""
    return (
        f"Cable {{ datarate = default({rate_text(wire.datarate)} * parent.rateScale); "
        f"delay = default({time_text(wire.delay)} * parent.delayScale);{loss} }}"
    )
