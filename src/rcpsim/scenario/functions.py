"""The project's NED functions. INET's counterparts are in src/model/support/: NedFunctions.cc and PathTimes.cc."""

from functools import lru_cache

from rcpsim.errors import UserError, nearest
from rcpsim.omnet.functions import Function
from rcpsim.omnet.modules import Module
from rcpsim.omnet.ned import NedType
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Value, as_text
from rcpsim.scenario.topology import topology_of

_PAPERS_SHORTEST_RTT = 0.01


def _chain_around(module: Module) -> Module:
    while module.parent:
        module = module.parent
    return module


def link_routers(module: Module) -> list[Module]:
    """The routers that hold a link's parameters, in the Chain around any module."""
    return _chain_around(module).children("router")[:-1]


def sender_type(protocol: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in protocol.split("-")) + "Sender"


def _link_rate(interface: Module) -> Quantity:
    if interface.name not in ("forward", "reverse") or interface.parent is None or interface.parent.index is None:
        raise UserError("linkRate() works only in the parameters of an interface")
    link = interface.parent.index - (interface.name == "reverse")
    return Quantity(link_routers(interface)[link].number("datarate"), "bps")


@lru_cache(maxsize=16)
def _path_times(chain: Module) -> tuple[float, float]:
    """The longest round trip of a full packet through empty queues, and the longest time that one takes on a link."""
    longest_rtt = longest_packet = 0.0
    for group in chain.children("group"):
        rtt = 0.0
        for link in topology_of(chain).data_links(group):
            packet = 8 * group.number("packetLength") / link.datarate if link.datarate else 0
            rtt += 2 * link.delay + packet
            longest_packet = max(longest_packet, packet)
        longest_rtt = max(longest_rtt, rtt)
    return longest_rtt, longest_packet


def longest_rtt(module: Module) -> float:
    return _path_times(_chain_around(module))[0]


def _path_scale(module: Module) -> Quantity:
    rtt, packet = _path_times(_chain_around(module))
    return Quantity(max(min(rtt, _PAPERS_SHORTEST_RTT), packet) / _PAPERS_SHORTEST_RTT)


def _sender_type(_module: Module, protocol: Value) -> str:
    return sender_type(as_text(protocol))


def find_sender(module: Module, protocol: str) -> NedType:
    library = module.model.other_types or module.model.library
    known = [library.get(name).properties.get("scheme", "") for name in library.implementations("ISender")]
    if protocol not in known or sender_type(protocol) not in library:
        library.check_all_read()
        raise UserError(f"there is no protocol '{protocol}'.{nearest(protocol, known)}")
    return library.get(sender_type(protocol))


def _queue_for(module: Module, protocol: Value) -> str:
    return find_sender(module, as_text(protocol)).properties.get("queue", "DropTailQueue")


FUNCTIONS: dict[str, Function] = {
    "chainDelay": lambda module: Quantity(sum(router.number("delay") for router in link_routers(module)), "s"),
    "fastestLink": lambda module: Quantity(max(router.number("datarate") for router in link_routers(module)), "bps"),
    "linkRate": _link_rate,
    "longestRtt": lambda module: Quantity(longest_rtt(module), "s"),
    "pathScale": _path_scale,
    "queueFor": _queue_for,
    "senderType": _sender_type,
}
