"""Refuses keys that name a real parameter, but can never take effect in a Chain."""

import re
from contextlib import suppress

from rcpsim.errors import UserError
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.patterns import matches
from rcpsim.scenario.chain import Chain

# What the Chain assigns in INET's modules, which are not modelled here.
_FIXED_IN_INET = [
    *(f"Chain.router[0].next$o[0].channel.{name}" for name in ("datarate", "delay", "per")),
    *(f"Chain.group[0].sender.ppp[0].{name}" for name in ("ppp.mtu", "queue.packetCapacity", "queue.dataCapacity")),
]


def check_keys_take_effect(config: Config, entries: list[Entry], inet_library: NedLibrary | None) -> None:
    firsts = [run for run in config.runs if run.values["repetition"] == "0"] or config.runs
    chains = [Chain(run, inet_library) for run in firsts]
    places = _places(chains[0], with_inet_tcp=any(g.text("protocol") == "inet" for c in chains for g in c.groups))
    for entry in entries:
        complaint = _missing_part(entry.key, chains)
        if complaint and _missing_part(entry.key, _chains_using(entry, config)):
            raise UserError(f"{entry.key}: {complaint}", entry.place)
        reached = [is_fixed for path, is_fixed in places.items() if matches(entry.key, path)]
        if reached and all(reached):
            raise UserError(f"{entry.key}: the network sets this itself, so the line would have no effect", entry.place)
    # opp_run sorts the keys of its command line, so their order would not hold on both engines.
    for path in (path for path, is_fixed in places.items() if not is_fixed):
        rivals = {entry.key: entry for entry in config.overrides if matches(entry.key, path)}
        if len(rivals) > 1:
            first, second, *_ = rivals.values()
            raise UserError(f"this and {second.key} both set {path}; put them in the ini file instead", first.place)


def _missing_part(key: str, chains: list[Chain]) -> str:
    """Why the router or group that a key numbers is in none of these networks, or nothing."""
    numbered = re.search(r"\b(router|group)\[(\d{1,18})(\.\.\d*)?\]\.(\w*)", key)
    if not numbered:
        return ""
    kind, index, is_range, inner = numbered[1], int(numbered[2]), numbered[3], numbered[4]
    size_name = "numGroups" if kind == "group" else "numLinks"
    size = max((int(chain.module.number(size_name)) for chain in chains), default=0)
    if kind == "router" and inner == "reverse" and index == 0 and not is_range:
        return "router[0] has no link behind it; link 0 is fed backwards by router[1].reverse."
    highest = size - 1 if kind == "group" or inner in ("forward", "datarate", "delay", "randomLoss", "down") else size
    if index <= highest:
        return ""
    what = "group" if kind == "group" else "link"
    return f"that {what} does not exist: {size_name} is {size}. The nearest valid name is '{kind}[{highest}]'."


def _chains_using(entry: Entry, config: Config) -> list[Chain]:
    """A shared section may describe parts that only some configs have."""
    chains = []
    for name in config.ini.sections:
        with suppress(UserError):
            other = Config(config.ini, name)
            for chain in map(Chain, other.runs if entry in other.entries else []):
                if chain.routers and chain.groups:
                    chains.append(chain)
    return chains


def _places(chain: Chain, *, with_inet_tcp: bool) -> dict[str, bool]:
    """Each parameter's full path, and whether NED fixes its value."""
    places = {
        f"{module.path}.{name}": module.is_fixed(name)
        for module in chain.modules()
        for name in [*module.type.parameters, *(["typename"] if module.declared.choice else [])]
    }
    library = chain.module.model.library
    in_tcp = [a.target for a in library.get("RcpTcp").assignments if not a.is_default and not with_inet_tcp]
    in_tcp += [a.target.removeprefix("*.tcp.") for a in library.get("FlowGroup").assignments if "tcp." in a.target]
    return dict.fromkeys([*_FIXED_IN_INET, *(f"Chain.group[0].sender.tcp.{name}" for name in in_tcp)], True) | places
