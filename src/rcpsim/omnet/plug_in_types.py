"""The user's NED types that name, with @plugIn, the C++ file of their scheme."""

from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from rcpsim.errors import Place, UserError
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import all_types

PROPERTY = "plugIn"


@dataclass(frozen=True)
class PlugInType:
    name: str
    # Its name in the registry.
    scheme: str
    source: Path
    place: Place


@cache
def plug_in_files(folders: tuple[Path, ...]) -> tuple[Path, ...]:
    """The NED files that seem to have such a type."""
    found = []
    for file in (file for folder in folders for file in sorted(folder.rglob("*.ned"))):
        with suppress(OSError):
            found += [file.resolve()] * (f"@{PROPERTY}".encode() in file.read_bytes())
    return tuple(dict.fromkeys(found))


def check_names(files: tuple[Path, ...], stock: NedLibrary) -> None:
    """They go by their names without a package, so no two can share one."""
    places: dict[str, Place] = {}
    for ned_type in (ned_type for file in files for ned_type in all_types(file)):
        if ned_type.name in stock or places.setdefault(ned_type.name, ned_type.place) != ned_type.place:
            owner = places.get(ned_type.name, "rcpsim")
            raise UserError(f"{owner} has a type {ned_type.name} too; give this one another name", ned_type.place)


def plug_in_type(library: NedLibrary, name: str) -> PlugInType | None:
    declarer = library.declarer_of(PROPERTY, name)
    if declarer is None:
        return None
    source = Path(declarer.place.file).parent / declarer.properties[PROPERTY].strip('"')
    return PlugInType(name, library.get(name).properties.get("scheme", ""), source.resolve(), declarer.place)
