"""The modules of a Chain, by their roles."""

from collections.abc import Iterator
from functools import cached_property
from itertools import pairwise

from rcpsim.errors import UserError
from rcpsim.omnet.config import Run
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.modules import Model, Module
from rcpsim.omnet.script import SetParam
from rcpsim.scenario.encoding import Scenario
from rcpsim.scenario.functions import FUNCTIONS
from rcpsim.scenario.library import library_for
from rcpsim.scenario.links import Link
from rcpsim.scenario.network import Network
from rcpsim.scenario.topology import Topology, topology_of


class Chain(Network):
    """`inet_library` is given for a run on the INET engine."""

    script_commands = ("set-param",)

    def __init__(self, run: Run, inet_library: NedLibrary | None = None) -> None:
        super().__init__(Module.network(Model(run, library_for(run.config), FUNCTIONS, inet_library), "Chain"))

    @property
    def routers(self) -> list[Module]:
        return self.module.children("router")

    @cached_property
    def topology(self) -> Topology:
        return topology_of(self.module)

    @property
    def links(self) -> list[Link]:
        return self.topology.links

    @property
    def interfaces(self) -> list[Module]:
        """Link i is at 2i forwards, and at 2i + 1 backwards."""
        pairs = pairwise(self.routers)
        return [interface for near, far in pairs for interface in (near.child("forward"), far.child("reverse"))]

    def outline(self) -> Scenario:
        outline = self.topology.outline()
        capacities = ({"loadCapacity": self.load_links(group)[0].datarate} for group in self.groups)
        return outline | {"groups": [ends | more for ends, more in zip(outline["groups"], capacities, strict=True)]}

    def crossed(self, group: Module, *, of_acks: bool = False) -> list[Link]:
        return [self.links[link] for link in self.topology.route(group, of_acks=of_acks)]

    def data_links(self, group: Module) -> list[Link]:
        return self.topology.data_links(group)

    def load_links(self, group: Module) -> list[Link]:
        return [self.links[2 * int(group.number("firstLink")) + bool(group.setting("reverse").value)]]

    def scripted(self, command: SetParam) -> list[Module]:
        found = super().scripted(command)
        last = self.routers[-1]
        if found == [last] and "mutable" in getattr(last.type.parameters.get(command.parameter), "properties", {}):
            raise UserError(f"that link does not exist. The nearest valid name is 'router[{len(self.routers) - 2}]'.")
        return found

    def _parts(self) -> Iterator[Module]:
        yield from self.routers
        for interface in self.interfaces:
            yield interface
            yield interface.child("queue")
