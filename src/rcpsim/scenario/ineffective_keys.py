"""Refuses keys that name a real parameter, but can never take effect in a network."""

import re
from collections import defaultdict
from collections.abc import Callable
from contextlib import suppress
from typing import NamedTuple

from rcpsim.errors import UserError
from rcpsim.omnet.config import Config, Run
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.keys import fits
from rcpsim.omnet.patterns import matches
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.library import is_modelled, testbed_of
from rcpsim.scenario.network import Network
from rcpsim.scenario.testbed import Testbed

_OF_A_LINK = ("forward", "datarate", "reverseDatarate", "delay", "randomLoss", "down")
# What the Chain assigns in INET's modules, which are not modelled here.
_FIXED_IN_INET = [
    *(f"Chain.router[0].next$o[0].channel.{name}" for name in ("datarate", "delay", "per")),
    *(f"Chain.group[0].sender.ppp[0].{name}" for name in ("ppp.mtu", "queue.packetCapacity", "queue.dataCapacity")),
]


class _Place(NamedTuple):
    """A parameter, with the keys that match it."""

    path: str
    # Whether NED assigns its value.
    is_fixed: bool
    keys: set[str]


def check_keys_take_effect(config: Config, entries: list[Entry], network_of: Callable[[Run], Network]) -> None:
    firsts = [run for run in config.runs if run.values["repetition"] == "0"] or config.runs
    networks = [network_of(run) for run in firsts if is_modelled(run)]
    places = _places(networks[0], with_inet_tcp=any(g.text("protocol") == "inet" for n in networks for g in n.groups))
    is_fixed: dict[str, set[bool]] = defaultdict(set)
    for place in places:
        for key in place.keys:
            is_fixed[key].add(place.is_fixed)
    for entry in entries:
        complaint = _complaint(entry.key, networks)
        if complaint and _complaint(entry.key, _networks_using(entry, config)):
            raise UserError(f"{entry.key}: {complaint}", entry.place)
        if is_fixed[entry.key] == {True}:
            raise UserError(f"{entry.key}: the network sets this itself, so the line would have no effect", entry.place)
    # opp_run sorts the keys of its command line, so their order would not hold on both engines.
    for place in (place for place in places if not place.is_fixed):
        rivals = {entry.key: entry for entry in config.overrides if entry.key in place.keys}
        if len(rivals) > 1:
            first, second, *_ = rivals.values()
            cause = f"this and {second.key} both set {place.path}; put them in the ini file instead"
            raise UserError(cause, first.place)


def warn_of_settings(config: Config, networks: list[Network]) -> list[str]:
    """A --set may be meant for several configs, as in a contest, so one for a missing part is not refused."""
    complaints = ((entry, _complaint(entry.key, networks)) for entry in config.overrides)
    return [f"--set {entry.key} has no effect: {complaint}" for entry, complaint in complaints if complaint]


def _complaint(key: str, networks: list[Network]) -> str:
    """Why the module that a key numbers is in none of these networks, or nothing."""
    chains = [network for network in networks if isinstance(network, Chain)]
    testbeds = [network for network in networks if isinstance(network, Testbed)]
    complaints = [_missing_part(key, chains)] if chains else []
    complaints += [_missing_module(key, testbeds)] if testbeds else []
    return complaints[0] if complaints and all(complaints) else ""


def _missing_module(key: str, testbeds: list[Testbed]) -> str:
    root = testbeds[0].module
    numbered = [*re.finditer(r"\[\d", key)]
    if not numbered or not fits(key, root.declared.type, root.model.library):
        return ""
    # Which parameters a module has depends on its type, so only the path is judged.
    path = key[: key.index("]", numbered[-1].start()) + 1]
    for testbed in testbeds:
        if any(matches(path, m.path) or matches(f"{path}.channel", m.path) for m in testbed.modules()):
            return ""
    vector = re.search(r"(\w+)\[\d", key)
    size = len(root.children(vector[1])) if vector and vector[1] in root.type.submodules else None
    return f"the network has no {path.lstrip('*.')}." + (
        f" The size of {vector[1]}[] is {size}." if vector and size else ""
    )


def _missing_part(key: str, networks: list[Chain]) -> str:
    """Why the router or group that a key numbers is in none of these networks, or nothing."""
    numbered = re.search(r"\b(router|group)\[(\d{1,18})(\.\.\d*)?\]\.(\w*)", key)
    if not numbered:
        return ""
    kind, index, is_range, inner = numbered[1], int(numbered[2]), numbered[3], numbered[4]
    size_name = "numGroups" if kind == "group" else "numLinks"
    size = max((int(network.module.number(size_name)) for network in networks), default=0)
    if kind == "router" and inner == "reverse" and index == 0 and not is_range:
        return "router[0] has no link behind it; link 0 is fed backwards by router[1].reverse."
    highest = size - 1 if kind == "group" or inner in _OF_A_LINK else size
    if index <= highest:
        return ""
    what = "group" if kind == "group" else "link"
    return f"that {what} does not exist: {size_name} is {size}. The nearest valid name is '{kind}[{highest}]'."


def _networks_using(entry: Entry, config: Config) -> list[Network]:
    """A shared section may describe parts that only some configs have."""
    networks: list[Network] = []
    for name in config.ini.sections:
        with suppress(UserError):
            other = Config(config.ini, name)
            for run in other.runs if entry in other.entries else []:
                network = Testbed(run) if testbed_of(run) else Chain(run)
                if network.groups and (network.routers if isinstance(network, Chain) else network.links):
                    networks.append(network)
    return networks


def _places(network: Network, *, with_inet_tcp: bool) -> list[_Place]:
    places = [
        _Place(f"{module.path}.{name}", module.is_fixed(name), {entry.key for entry in module.entries_for(name)})
        for module in network.modules()
        for name in [*module.type.parameters, *(["typename"] if module.declared.choice else [])]
    ]
    library = network.module.model.library
    in_tcp = [a.target for a in library.get("RcpTcp").assignments if not a.is_default and not with_inet_tcp]
    if isinstance(network, Chain):
        in_tcp += [a.target.removeprefix("*.tcp.") for a in library.get("FlowGroup").assignments if "tcp." in a.target]
        fixed = [*_FIXED_IN_INET, *(f"Chain.group[0].sender.tcp.{name}" for name in in_tcp)]
    else:
        names = ["ppp[0].ppp.mtu", *(f"tcp.{name}" for name in [*in_tcp, "mss"])]
        fixed = [f"{network.module.path}.host[0].{name}" for name in names]
    return [*(_Place(path, True, {entry.key for entry in network.run.matching(path)}) for path in fixed), *places]
