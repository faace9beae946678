"""A user's own NED types beside rcpsim's. Their names are looked up by packages and imports, as in OMNeT++."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path

from rcpsim.omnet.config import Config, text_option
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import NedType, all_types, simple_name
from rcpsim.omnet.patterns import matches

# These begin the names here of the user's types, which may have the simple names of rcpsim's, and of those not found.
OWN, UNKNOWN = "own.", "unknown."
_DECLARATION = re.compile(r"\b(?:simple|module|network|channel|moduleinterface|channelinterface)\s+(?=(\w+))")


def package_root(folder: Path) -> Path | None:
    """The highest folder with a package.ned, from this one up."""
    return next((above for above in (*reversed(folder.parents), folder) if (above / "package.ned").exists()), None)


def own_ned_folders(config: Config) -> tuple[Path, ...]:
    """The ini file's ned-path; or else the NED package that it lies in; or its folder, if that has NED files."""
    if entry := config.find("ned-path"):
        return tuple(entry.folder / part for part in text_option(entry.value).replace(":", ";").split(";") if part)
    folder = config.ini.path.parent.resolve()
    if root := package_root(folder):
        return (root,)
    return (folder,) if any(folder.glob("*.ned")) else ()


def _full_name(ned_type: NedType) -> str:
    return ".".join(filter(None, (ned_type.package, ned_type.outer, ned_type.name)))


class LibraryWithOwn(NedLibrary):
    def __init__(self, sources: Iterable[Path], own_folders: Iterable[Path]) -> None:
        super().__init__(sources)
        self._candidates: dict[str, list[str]] = {}
        # A folder may hold all of INET, so a file is parsed only if it seems to declare a name that is wanted.
        self._own_files: dict[str, list[Path]] = defaultdict(list)
        for file in (file for folder in own_folders for file in sorted(folder.rglob("*.ned")) if file.is_file()):
            for name in set(_DECLARATION.findall(file.read_text(encoding="utf-8", errors="replace"))):
                self._own_files[name].append(file)

    def network_named(self, written: str, ini_folder: Path) -> str | None:
        """An ini file can leave out the package of its own folder."""
        for found in self._own_called(simple_name(written)):
            is_beside = Path(found.place.file).parent.resolve() == ini_folder.resolve()
            if _full_name(found) == written or (is_beside and found.name == written):
                return OWN + _full_name(found)
        return None

    def own_types_used(self) -> list[NedType]:
        """As written, those that have been asked for so far, and their interfaces."""
        declared = filter(None, (self._declared(name) for name in self._merged if name.startswith(OWN)))
        names = [*self._merged, *(interface for each in declared for interface in each.interfaces)]
        return [*filter(None, map(self._as_written, names))]

    def meant_by(self, written: str, within: str) -> str:
        scope = self._as_written(within)
        if scope is None:
            return simple_name(written)
        return next(filter(None, map(self._exactly, self._readings(written, scope))), UNKNOWN + written)

    def chosen_for(self, interface: str, written: str) -> str | None:
        if not interface.startswith((OWN, UNKNOWN)):
            return None
        fitting = [name for name in self.candidates(interface) if name == OWN + written or simple_name(name) == written]
        return fitting[0] if len(fitting) == 1 else UNKNOWN + written

    def candidates(self, interface: str) -> list[str]:
        if interface.startswith(OWN) and interface not in self._candidates:
            every = (OWN + _full_name(found) for name in self._own_files for found in self._own_called(name))
            self._candidates[interface] = [name for name in every if self._is_like(name, interface)]
        return self._candidates.get(interface) or self.implementations(interface)

    def _is_like(self, name: str, interface: str) -> bool:
        declared = self._declared(name) if name.startswith(OWN) else None
        above = [*declared.bases, *declared.interfaces] if declared else []
        return interface in above or any(self._is_like(other, interface) for other in above if other != name)

    def _declared(self, name: str) -> NedType | None:
        written = self._as_written(name)
        if written is None:
            return super()._declared(name)
        return replace(
            written,
            bases=[self.meant_by(base, name) for base in written.written_bases],
            interfaces=[self.meant_by(interface, name) for interface in written.written_interfaces],
            submodules={
                key: replace(submodule, type=self.meant_by(submodule.written_type, name))
                for key, submodule in written.submodules.items()
            },
            connections=[replace(section, owner=name) for section in written.connections],
        )

    def _own_called(self, name: str) -> list[NedType]:
        return [found for file in self._own_files.get(name, []) for found in all_types(file) if found.name == name]

    def _as_written(self, name: str) -> NedType | None:
        return next((found for found in self._own_called(simple_name(name)) if OWN + _full_name(found) == name), None)

    def _exactly(self, full_name: str) -> str | None:
        name = simple_name(full_name)
        if name in self and full_name != name and self.is_name_of(full_name, name):
            return name
        return OWN + full_name if self._as_written(OWN + full_name) else None

    def _readings(self, written: str, scope: NedType) -> Iterator[str]:
        """The full names that it could stand for, in the order that OMNeT++ tries them."""
        if "." in written:
            yield written
            return
        package = f"{scope.package}." if scope.package else ""
        yield f"{package}{scope.outer or scope.name}.{written}"
        yield from (line for line in scope.imports if simple_name(line) == written)
        yield package + written
        known = [*map(_full_name, self._own_called(written))]
        known += [self.full_name(written)] if written in self else []
        yield from (name for line in [*scope.imports, "ned.*"] for name in known if matches(line, name))
