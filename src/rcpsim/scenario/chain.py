"""The modules of a Chain, by their roles."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import pairwise
from pathlib import Path

from rcpsim.locations import NED_FOLDER
from rcpsim.omnet.config import Run
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.modules import Model, Module
from rcpsim.omnet.values import Xml
from rcpsim.scenario.functions import FUNCTIONS
from rcpsim.scenario.topology import Topology, topology_of

NETWORK_NAMES = ("rcpsim.Chain",)
INPUT_FILES = ("traceFile", "sizeFile")
INET_TYPES = Path(__file__).with_name("inet_types.ned")


@cache
def embedded_library() -> NedLibrary:
    """The types that the embedded engine can run."""
    return NedLibrary([NED_FOLDER, INET_TYPES])


class Chain:
    """`inet_library` is given for a run on the INET engine."""

    def __init__(self, run: Run, inet_library: NedLibrary | None = None) -> None:
        self.run = run
        self.module = Module.network(Model(run, embedded_library(), FUNCTIONS, inet_library), "Chain")

    @property
    def monitor(self) -> Module:
        return self.module.child("monitor")

    @property
    def routers(self) -> list[Module]:
        return self.module.children("router")

    @property
    def groups(self) -> list[Module]:
        return self.module.children("group")

    @cached_property
    def topology(self) -> Topology:
        return topology_of(self.module)

    @property
    def interfaces(self) -> list[Module]:
        """Link i is at 2i forwards, and at 2i + 1 backwards."""
        pairs = pairwise(self.routers)
        return [interface for near, far in pairs for interface in (near.child("forward"), far.child("reverse"))]

    def path(self, group: Module, *, of_acks: bool = False) -> list[Module]:
        """The interfaces that a group's data, or its acknowledgements, leave by, in order."""
        links = (self.topology.links[link] for link in self.topology.route(group, of_acks=of_acks))
        return [link.interface for link in links if link.interface]

    def routers_of(self, group: Module) -> list[Module]:
        """Those that hold the parameters of the links which a group crosses."""
        return [link.holder for link in self.topology.data_links(group) if link.interface]

    def input_files(self) -> list[Path]:
        """The traces, the distributions and the script, by absolute path."""
        files = [group.file(name) for group in self.groups for name in INPUT_FILES if group.text(name)]
        script = self.module.child("scenarioManager").setting("script")
        if isinstance(script.value, Xml) and script.value.is_file:
            files.append((script.folder / script.value.text).absolute())
        return files

    def modules(self) -> Iterator[Module]:
        """All that the embedded engine models."""
        yield self.module
        yield self.monitor
        yield from self.routers
        for interface in self.interfaces:
            yield interface
            yield interface.child("queue")
        for group in self.groups:
            yield group
            yield group.child("scheme")
            yield group.child("edge")
            yield from group.children("flow")
