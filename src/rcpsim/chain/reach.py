"""Refuses keys that name a real parameter, but can never take effect in a Chain."""

import re
from contextlib import suppress

from rcpsim.chain.network import Chain
from rcpsim.errors import UserError
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.patterns import matches


def check_reach(config: Config, entries: list[Entry]) -> None:
    chains = [Chain(run) for run in config.runs if run.values["repetition"] == "0"]
    for entry in entries:
        complaint = _missing_part(entry.key, chains)
        if complaint and _missing_part(entry.key, _chains_using(entry, config)):
            raise UserError(f"{entry.key}: {complaint}", entry.place)
        if _is_fixed(entry.key, chains[0]):
            raise UserError(f"{entry.key}: the network sets this itself, so the line would have no effect", entry.place)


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
    highest = size - 1 if kind == "group" or inner in ("forward", "datarate", "delay") else size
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


def _is_fixed(key: str, chain: Chain) -> bool:
    places = [
        module.is_fixed(name)
        for module in chain.modules()
        for name in [*module.type.parameters, *(["typename"] if module.declared.choice else [])]
        if matches(key, f"{module.path}.{name}")
    ]
    return bool(places) and all(places)
