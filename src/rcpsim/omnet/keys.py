"""Whether any module could have the parameter that a key names. OMNeT++ ignores a key that none has."""

import re
from collections.abc import Iterator

from rcpsim.errors import nearest
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import Gate, simple_name
from rcpsim.omnet.patterns import Pattern, Progress, last_name, pattern

# Stands for the index of any element of a vector.
_ANY_INDEX = "[0]"


def fits(key: str, network: str, library: NedLibrary) -> bool:
    """`network` is the name of its type in the library."""
    wanted = _for_any_index(key)
    return any(
        wanted.accepts(wanted.advance(progress, name))
        for progress, names, _ in _places(wanted, network, library)
        for name in names
    )


def why_not(key: str, network: str, library: NedLibrary) -> str:
    """Names the first part of a key that leads nowhere, and what could stand there instead."""
    head = key
    parts: list[str] = []
    while head:
        parts.insert(0, last_name(head))
        head = head[: -len(parts[0]) - 1]
    for position, part in enumerate(parts):
        prefix = "".join(f"{before}." for before in parts[:position])
        is_last = position == len(parts) - 1
        if not is_last and fits(f"{prefix}{part}.**", network, library):
            continue
        if position == 0 and not is_last:
            return f"the network is named '{simple_name(network)}', not '{part}'."
        anything = _for_any_index(f"{prefix}*")
        known = {
            name.replace(_ANY_INDEX, "[*]")
            for progress, parameters, submodules in _places(anything, network, library)
            for name in (parameters if is_last else submodules)
            if anything.accepts(anything.advance(progress, name))
        }
        elsewhere = is_last and prefix != "**." and fits(f"**.{part}", network, library)
        hint = f" Another module has it: try **.{part}." if elsewhere else ""
        others = nearest(part, known) or " docs/reference/parameters.md lists rcpsim's."
        return f"there is no {'parameter' if is_last else 'submodule'} '{part}' there.{others}{hint}"
    return "the key is empty."


def _for_any_index(key: str) -> Pattern:
    return pattern(re.sub(r"\[[0-9.*?{}-]+\]", _ANY_INDEX, key))


def _places(wanted: Pattern, network: str, library: NedLibrary) -> Iterator[tuple[Progress, list[str], list[str]]]:
    """The parameters and submodules of each type that the pattern can reach, with its progress so far."""
    waiting = [(wanted.advance(wanted.start, f"{simple_name(network)}."), network)]
    seen = set(waiting)
    # A Chain's channels take their values from its routers.
    has_cables = "testbed" in library.get(network).properties
    while waiting:
        progress, type_name = waiting.pop(0)
        if not progress:
            continue
        ned_type = library.get(type_name)
        # @creates[name](Interface) declares a submodule that the C++ code makes.
        slots = [(name[8:-1], kind, True) for name, kind in ned_type.properties.items() if name.startswith("creates[")]
        for submodule in ned_type.submodules.values():
            name = submodule.name + (_ANY_INDEX if submodule.size else "")
            slots.append((name, submodule.type, submodule.choice is not None))
        yield progress, list(ned_type.parameters), [name for name, _, _ in slots]
        if has_cables:
            slots += [
                (f"{start}.channel", "Cable", False) for gate in ned_type.gates.items() for start in _halves(*gate)
            ]
        for name, kind, is_choice in slots:
            inside = wanted.advance(progress, f"{name}.")
            if is_choice:
                yield inside, ["typename"], []
            for candidate in library.candidates(kind) if is_choice else [kind]:
                if (inside, candidate) not in seen:
                    seen.add((inside, candidate))
                    waiting.append((inside, candidate))


def _halves(name: str, gate: Gate) -> list[str]:
    index = "" if gate.size is None else _ANY_INDEX
    return [f"{name}{half}{index}" for half in (("$i", "$o") if gate.direction == "inout" else ("",))]
