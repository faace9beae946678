"""The project's NED functions. INET's counterparts are in src/model/support/: NedFunctions.cc and PathTimes.cc."""

from rcpsim.errors import UserError, nearest
from rcpsim.omnet.functions import Function
from rcpsim.omnet.modules import Module
from rcpsim.omnet.ned import NedType
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Value, as_text
from rcpsim.scenario.cabling import Cabling, cabling_of
from rcpsim.scenario.links import PathTimes, mean_rate
from rcpsim.scenario.topology import topology_of

_PAPERS_SHORTEST_RTT = 0.01


def _is_in_testbed(module: Module) -> bool:
    return "testbed" in module.root.type.properties


def link_routers(module: Module) -> list[Module]:
    """The routers that hold a link's parameters, in the Chain around any module."""
    if _is_in_testbed(module):
        raise UserError("chainDelay() and fastestLink() work only in a Chain")
    return module.root.children("router")[:-1]


def _cabling(module: Module) -> Cabling:
    if not _is_in_testbed(module):
        raise UserError("hostCount(), linkCount() and longestPropagation() work only in a Testbed")
    return cabling_of(module.root)


def sender_type(protocol: str) -> str:
    return "".join(word[:1].upper() + word[1:] for word in protocol.split("-")) + "Sender"


def _link_rate(interface: Module) -> Quantity:
    if _is_in_testbed(interface) and (cable := _cabling(interface).cable_of.get(interface)):
        return Quantity(mean_rate(interface, cable), "bps")
    if interface.name not in ("forward", "reverse") or interface.parent is None or interface.parent.index is None:
        raise UserError("linkRate() works only in the parameters of an interface")
    link = interface.parent.index - (interface.name == "reverse")
    return Quantity(mean_rate(interface, link_routers(interface)[link]), "bps")


def _fastest_link(module: Module) -> Quantity:
    rates = (router.number(name) for router in link_routers(module) for name in ("datarate", "reverseDatarate"))
    return Quantity(max(rates), "bps")


def _path_times(module: Module) -> PathTimes:
    return cabling_of(module.root).times if _is_in_testbed(module) else topology_of(module.root).times


def longest_rtt(module: Module) -> float:
    return _path_times(module).rtt


def _path_scale(module: Module) -> Quantity:
    _, rtt, packet = _path_times(module)
    return Quantity(max(min(rtt, _PAPERS_SHORTEST_RTT), packet) / _PAPERS_SHORTEST_RTT)


def _sender_type(_module: Module, protocol: Value) -> str:
    return sender_type(as_text(protocol))


def _is_beside(module: Module, protocol: str) -> bool:
    folders = module.model.run.config.ini.path.parent.glob("*/*Sender.ned")
    return any(file.parts[-2:] == (protocol, f"{sender_type(protocol)}.ned") for file in folders)


def find_sender(module: Module, protocol: str) -> NedType:
    library = module.model.other_types or module.model.library
    known = [library.get(name).properties.get("scheme", "") for name in library.implementations("ISender")]
    if protocol not in known or sender_type(protocol) not in library:
        library.check_all_read()
        if protocol in known:
            raise UserError(f"the NED type of the protocol '{protocol}' must be named {sender_type(protocol)}")
        own = f" If it is your plug-in, add the line: ned-path = {protocol}" * _is_beside(module, protocol)
        raise UserError(f"there is no protocol '{protocol}'.{own or nearest(protocol, known)}")
    return library.get(sender_type(protocol))


def _queue_for(module: Module, protocol: Value) -> str:
    return find_sender(module, as_text(protocol)).properties.get("queue", "DropTailQueue")


def _initial_window_for(module: Module, protocol: Value) -> Quantity:
    return Quantity(int(find_sender(module, as_text(protocol)).properties.get("initialWindow", "2")))


FUNCTIONS: dict[str, Function] = {
    "chainDelay": lambda module: Quantity(sum(router.number("delay") for router in link_routers(module)), "s"),
    "fastestLink": _fastest_link,
    "hostCount": lambda module: Quantity(_cabling(module).host_count),
    "initialWindowFor": _initial_window_for,
    "linkCount": lambda module: Quantity(len(_cabling(module).links)),
    "linkRate": _link_rate,
    "longestPropagation": lambda module: Quantity(_cabling(module).times.propagation, "s"),
    "longestRtt": lambda module: Quantity(longest_rtt(module), "s"),
    "pathScale": _path_scale,
    "queueFor": _queue_for,
    "senderType": _sender_type,
}
