"""The NED types that the embedded engine can run, and which of them a run names."""

from functools import cache, lru_cache
from pathlib import Path

from rcpsim.locations import NED_FOLDER
from rcpsim.omnet.config import Config, Run
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import simple_name
from rcpsim.omnet.own_types import LibraryWithOwn, own_ned_folders
from rcpsim.omnet.plug_in_types import check_names, plug_in_files

CHAIN = "rcpsim.Chain"
INET_TYPES = Path(__file__).with_name("inet_types.ned")
OMNETPP_TYPES = Path(__file__).with_name("omnetpp_types.ned")
_SOURCES = (NED_FOLDER, INET_TYPES, OMNETPP_TYPES)


@cache
def embedded_library() -> NedLibrary:
    return NedLibrary(_SOURCES)


@cache
def _with_plug_ins(files: tuple[Path, ...]) -> NedLibrary:
    check_names(files, embedded_library())
    return NedLibrary([*_SOURCES, *files]) if files else embedded_library()


@lru_cache(maxsize=16)
def library_for(config: Config) -> NedLibrary:
    """With the types of the plug-ins that the ini file can see."""
    return _with_plug_ins(plug_in_files(own_ned_folders(config)))


def shipped_networks() -> list[str]:
    library = embedded_library()
    testbeds = (name for name in library.implementations("Testbed") if library.get(name).kind == "network")
    return [CHAIN, *map(library.full_name, testbeds)]


def is_chain(run: Run) -> bool:
    return run.variables["network"] == CHAIN


def testbed_of(run: Run) -> tuple[NedLibrary, str] | None:
    """If the run's network is one, the library that has its type and the name there."""
    if is_chain(run):
        return None
    return _testbed_named(run.variables["network"], own_ned_folders(run.config), run.config.ini.path.parent.resolve())


def is_modelled(run: Run) -> bool:
    """Of any other network, only OMNeT++ knows the modules."""
    return is_chain(run) or testbed_of(run) is not None


@cache
def _testbed_named(written: str, folders: tuple[Path, ...], ini_folder: Path) -> tuple[NedLibrary, str] | None:
    if written in shipped_networks():
        return _with_plug_ins(plug_in_files(folders)), simple_name(written)
    check_names(plug_in_files(folders), embedded_library())
    library = LibraryWithOwn([*_SOURCES, *plug_in_files(folders)], folders)
    name = library.network_named(written, ini_folder)
    return (library, name) if name and "testbed" in library.get(name).properties else None
