"""What the knobs that act during a run can reach, and how a script names it."""

from collections.abc import Iterator

from rcpsim.omnet.modules import Module
from rcpsim.omnet.values import show
from rcpsim.scenario.cabling import is_host
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.changes import one_by_one, scripted_series
from rcpsim.scenario.encoding import Scenario
from rcpsim.scenario.links import Link
from rcpsim.scenario.network import Network


def shown_links(network: Network) -> list[int]:
    """Positions in `links`. Of a Chain, the directions that carry only ACKs are left out."""
    if not isinstance(network, Chain):
        return [*range(len(network.links))]
    crossed = {link for group in network.groups for link in network.crossed(group)}
    return [
        position
        for position, link in enumerate(network.links)
        if link.interface and (link in crossed or link.interface.name == "forward")
    ]


def describe_ports(network: Network) -> Iterator[Scenario]:
    for position in shown_links(network):
        link = network.links[position]
        assert link.interface is not None
        assert link.interface.parent is not None
        yield {
            "link": position,
            "queue": _address(network, link.interface.child("queue")),
            "isAtHost": is_host(link.interface.parent),
            "rate": _rate(network, link),
        }


def describe_groups(network: Network) -> Iterator[Scenario]:
    positions = {link: position for position, link in enumerate(network.links)}
    for group in network.groups:
        yield {
            "address": _address(network, group),
            "links": [positions[link] for link in network.crossed(group) if link.interface],
        }


def describe_script(network: Network) -> Iterator[Scenario]:
    for change in one_by_one(scripted_series(network)):
        text = change.value if isinstance(change.value, str) else show(change.value)
        yield {"time": change.seconds, "address": _address(network, change.module), "name": change.name, "text": text}


def _address(network: Network, module: Module) -> dict[str, str]:
    """The attributes of a script's command."""
    path = network.relative(module.path)
    if module.type.kind != "channel":
        return {"module": path}
    source, gate, _ = path.rsplit(".", 2)
    return {"src-module": source, "src-gate": gate}


def _rate(network: Network, link: Link) -> Scenario | None:
    """In a Chain one parameter is the rate of both directions, unless a script parts them."""
    is_parted = any(s.module is link.holder and s.name == "reverseDatarate" for s in scripted_series(network))
    if link.has_trace or is_parted:
        return None
    alike = [
        position
        for position, other in enumerate(network.links)
        if other.holder is link.holder and other.rate_name == link.rate_name and not other.has_trace
    ]
    return {"address": _address(network, link.holder), "name": link.rate_name, "links": alike}
