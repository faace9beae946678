"""Finds NED types by name."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rcpsim.omnet.ned import NedType, read_types, simple_name
from rcpsim.omnet.ned_index import index_of


class NedLibrary:
    """Types go by their names without the package. If two share one, the earlier source wins."""

    def __init__(self, sources: Iterable[Path]) -> None:
        self._files: dict[str, Path] = {}
        self._unreadable: list[str] = []
        self._descendants: dict[str, set[str]] = defaultdict(set)
        self._merged: dict[str, NedType] = {}
        self.statistic_names: set[str] = set()
        for index in map(index_of, sources):
            self._files = {name: Path(file) for name, file in index.files.items()} | self._files
            self._unreadable += index.unreadable
            self.statistic_names.update(index.statistics)
            for name, ancestors in index.ancestors.items():
                for ancestor in ancestors:
                    self._descendants[ancestor].add(name)

    def check_all_read(self) -> None:
        """Call before saying that a name does not exist: it may be in a file that cannot be read."""
        for file in self._unreadable:
            read_types(Path(file))

    def __contains__(self, name: str) -> bool:
        return name in self._files

    def is_name_of(self, written: str, name: str) -> bool:
        """Whether a type's name is written rightly, with or without its package."""
        return written in (name, self.full_name(name))

    def full_name(self, name: str) -> str:
        declared = read_types(self._files[name])[name]
        package = declared.properties.get(f"package[{name}]") or declared.package
        return ".".join(filter(None, (package, name)))

    def names(self) -> list[str]:
        return sorted(self._files)

    def get(self, name: str) -> NedType:
        """The type with all that it inherits. An unknown one has nothing."""
        if name not in self._merged:
            own = self._declared(name)
            merged = self._merged[name] = NedType(own.name, own.kind, own.bases) if own else NedType(name, "", [])
            for part in [*(self.get(base) for base in merged.bases if base != name), *([own] if own else [])]:
                merged.parameters |= part.parameters
                merged.assignments += part.assignments
                merged.properties |= part.properties
                merged.submodules |= part.submodules
                merged.connections += part.connections
                merged.gates |= {
                    gate: replace(line, direction=line.direction or merged.gates.get(gate, line).direction)
                    for gate, line in part.gates.items()
                }
            # A subtype can add properties to a parameter that it inherits.
            for assignment in merged.assignments:
                if assignment.properties and (parameter := merged.parameters.get(assignment.target)):
                    properties = parameter.properties | assignment.properties
                    merged.parameters[parameter.name] = replace(parameter, properties=properties)
        return self._merged[name]

    def declarer_of(self, key: str, name: str) -> NedType | None:
        """The type itself if it states this property, or else the base that it has it from."""
        own = self._declared(name) if key in self.get(name).properties else None
        if own is None or key in own.properties:
            return own
        return next(filter(None, (self.declarer_of(key, base) for base in own.bases)), None)

    def _declared(self, name: str) -> NedType | None:
        return read_types(self._files[name]).get(name) if name in self._files else None

    def meant_by(self, written: str, _within: str) -> str:
        """The name here of the type that the NED of another refers to."""
        return simple_name(written)

    def chosen_for(self, _interface: str, _written: str) -> str | None:
        """The name here of a type that a typename asks for, if the interface is one of the user's."""
        return None

    def candidates(self, interface: str) -> list[str]:
        """As `implementations`, and also for an interface of the user's."""
        return self.implementations(interface)

    def implementations(self, interface: str) -> list[str]:
        """Every type that could stand where the interface is asked for."""
        found: set[str] = set()
        waiting = [interface]
        while waiting:
            new = self._descendants[waiting.pop()] - found
            found |= new
            waiting += new
        return sorted(found)
