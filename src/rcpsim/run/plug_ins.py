"""The plug-ins that a study's runs need, built and checked."""

import subprocess
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from rcpsim.errors import UserError, blamed_on, nearest
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.plug_in_types import PlugInType, plug_in_type
from rcpsim.programs import embedded_engine
from rcpsim.run.building import built, shown
from rcpsim.scenario.library import embedded_library

_KINDS = {"ISender": "sender", "IPacketQueue": "router", "IEdge": "edge"}
_SECONDS_TO_LOAD = 60


@dataclass(frozen=True)
class PlugIn:
    source: Path
    library: Path
    # Each as "sender NAME", "router NAME" or "edge NAME".
    schemes: frozenset[str]


class PlugIns:
    def __init__(self, library: NedLibrary) -> None:
        self._library = library
        self._by_source: dict[Path, PlugIn | UserError] = {}

    def of_types(self, names: Iterable[str]) -> list[PlugIn]:
        """Those behind any of these NED types. Raises UserError."""
        types = filter(None, (plug_in_type(self._library, name) for name in sorted(set(names))))
        found = [*dict.fromkeys(map(self._of_type, types))]
        owners: dict[str, PlugIn] = {}
        for plug_in in found:
            for scheme in sorted(plug_in.schemes):
                if (other := owners.setdefault(scheme, plug_in)) != plug_in:
                    raise UserError(f"{shown(other.source)} and {shown(plug_in.source)} both add the {scheme}")
        return found

    def _of_type(self, ned_type: PlugInType) -> PlugIn:
        with blamed_on(ned_type.place):
            if not ned_type.source.is_file():
                raise UserError(f"@plugIn must name a C++ file, and there is no {shown(ned_type.source)}")
        plug_in = self._of_source(ned_type.source)
        for kind in _kinds_of(self._library, ned_type.name):
            if f"{kind} {ned_type.scheme}" not in plug_in.schemes:
                added = [scheme.partition(" ")[2] for scheme in plug_in.schemes if scheme.startswith(kind)]
                raise UserError(
                    f"{ned_type.name} has @scheme({ned_type.scheme}), but the rcp::PlugIn of {shown(plug_in.source)} "
                    f"adds no {kind} of that name.{nearest(ned_type.scheme, added)}",
                    ned_type.place,
                )
        return plug_in

    def _of_source(self, source: Path) -> PlugIn:
        # A failure is kept too, or each run would wait for the compiler again.
        if source not in self._by_source:
            try:
                self._by_source[source] = _load(source)
            except UserError as error:
                self._by_source[source] = error
        if isinstance(found := self._by_source[source], UserError):
            raise found
        return found


def _kinds_of(library: NedLibrary, name: str) -> list[str]:
    return [kind for interface, kind in _KINDS.items() if name in library.implementations(interface)]


def _advice(cause: str) -> str:
    # Every plug-in calls these, and their symbols name the standard library's strings.
    if "symbol: rcp::Registry::add" in cause:
        return ". Build it with the engine's C++ standard library: set CXX as it was when rcpsim was built."
    return ". Define it, or if it is rcpsim's, keep to what docs/how-to/extending.md lists." * ("symbol" in cause)


def _load(source: Path) -> PlugIn:
    library = built(source)
    command: list[str | Path] = [embedded_engine(), "--list", library]
    try:
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=_SECONDS_TO_LOAD)
    except subprocess.TimeoutExpired as error:
        raise UserError(f"{shown(source)} does not come to an end as it is loaded") from error
    if done.returncode:
        cause = done.stderr.strip().removeprefix(f"{library}: ") or "it crashed"
        raise UserError(f"{shown(source)} cannot be loaded, so nothing was run: {cause}{_advice(cause)}")
    stock = embedded_library()
    taken = {
        f"{k} {stock.get(n).properties.get('scheme')}" for i, k in _KINDS.items() for n in stock.implementations(i)
    }
    schemes = frozenset(done.stdout.splitlines())
    if clashes := schemes & taken:
        raise UserError(f"{shown(source)} adds the {min(clashes)}, which is one of rcpsim's own; give it another name")
    return PlugIn(source, library, schemes)
