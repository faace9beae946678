"""The modules of a Testbed, by their roles."""

import re
from collections import defaultdict
from collections.abc import Hashable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property

from rcpsim.errors import UnsupportedError, UserError, nearest
from rcpsim.omnet.config import Run
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.modules import Model, Module
from rcpsim.omnet.script import SetParam
from rcpsim.omnet.wiring import Socket
from rcpsim.programs import ask_engine
from rcpsim.scenario.cabling import Cabling, cabling_of
from rcpsim.scenario.encoding import Scenario, to_json, users_text
from rcpsim.scenario.functions import FUNCTIONS
from rcpsim.scenario.library import testbed_of
from rcpsim.scenario.links import Link
from rcpsim.scenario.network import Network

_OF_HOSTS = ("sources", "destinations", "pattern")
_OF_INCAST = ("fanIn", "burstInterval", "webLoad")


@dataclass(frozen=True)
class _Reach:
    """Where a group's flows could go."""

    data: list[Link]
    acks: list[Link]
    example: list[Link]
    burst: float


class Testbed(Network):
    """`inet_library` is given for a run on the INET engine."""

    # Its name would make pytest look for tests in it.
    __test__ = False
    script_commands = ("set-param", "set-channel-param")

    def __init__(self, run: Run, inet_library: NedLibrary | None = None) -> None:
        found = testbed_of(run)
        assert found is not None
        super().__init__(Module.network(Model(run, found[0], FUNCTIONS, inet_library), found[1]))

    @cached_property
    def cabling(self) -> Cabling:
        """With each node and port that is like an earlier one marked so. A large network has only a few kinds."""
        cabling = cabling_of(self.module)
        known: dict[Hashable, Module] = {}
        for node in cabling.nodes:
            self._find_like(node, node.likeness, known)
        for link in cabling.links:
            assert link.interface is not None
            self._find_like(link.interface, (link.interface.likeness, link.own_datarate), known)
        return cabling

    def _find_like(self, module: Module, key: Hashable, known: dict[Hashable, Module]) -> None:
        if key in known:
            module.take_after(known[key])
            return
        # What cannot be worked out is reported when it is checked.
        with suppress(UserError):
            parts = [module, *(module.children("queue") if "queue" in module.type.submodules else [])]
            for part in parts:
                for name in part.type.parameters:
                    part.setting(name)
            if all(part.depends_on <= {self.module, *parts} for part in parts):
                known[key] = module

    @property
    def links(self) -> list[Link]:
        return self.cabling.links

    def outline(self) -> Scenario:
        return self.cabling.outline | {"groups": [{"module": self.hosts_of(group)} for group in self.groups]}

    def hosts_of(self, group: Module) -> Scenario:
        """The part of a group's module that says where its flows go."""
        parameters: Scenario = {name: users_text(group.text(name)) for name in _OF_HOSTS}
        return {"path": group.path, "parameters": parameters | {name: group.number(name) for name in _OF_INCAST}}

    def crossed(self, group: Module, *, of_acks: bool = False) -> list[Link]:
        reach = self._reaches[group]
        return reach.acks if of_acks else reach.data

    def data_links(self, group: Module) -> list[Link]:
        return self._reaches[group].example

    def load_links(self, group: Module) -> list[Link]:
        return [link for link in self.crossed(group) if link.start < self.cabling.host_count]

    def flows_to_an_arrival(self, group: Module) -> float:
        return self._reaches[group].burst

    def scripted(self, command: SetParam) -> list[Module]:
        if not (command.gate or command.towards):
            return super().scripted(command)
        hops = self.cabling.wiring.hops
        starts = self._starts(command)
        cables = [hops[start].channel for start in starts]
        if not all(cables):
            raise UserError(f"the connection from {starts[0]} is no Cable")
        if command.parameter in ("delay", "per"):
            raise UnsupportedError(
                f"on the embedded engine a script can change a Cable's datarate, randomLoss and down, but not its "
                f"{command.parameter}. For that, use --engine inet."
            )
        return [*filter(None, cables)]

    def _starts(self, command: SetParam) -> list[Socket]:
        """As in INET, both directions are meant unless the gate has $o."""
        hops, source = self.cabling.wiring.hops, self._required(command.module)
        leaving = self._leaving.get(source, [])
        if command.gate:
            found = [s for s in leaving if command.gate in (s.full_name, s.full_name.replace("$o", ""))]
            problem = f"{source.path} has no connected gate '{command.gate}'"
        else:
            target = self._required(command.towards)
            found = [start for start in leaving if hops[start].to.module is target]
            problem = f"there are {len(found)} connections from {source.path} to {target.path}; name one by src-gate"
            problem = problem if found else f"there is no connection from {source.path} to {target.path}"
        if len(found) != 1:
            raise UserError(problem)
        return found if "$o" in command.gate else [*found, *self._arriving.get(found[0].other_half, [])]

    @cached_property
    def _leaving(self) -> dict[Module, list[Socket]]:
        starts = defaultdict(list)
        for start in self.cabling.wiring.hops:
            if start.half == "o":
                starts[start.module].append(start)
        return starts

    @cached_property
    def _arriving(self) -> dict[Socket, list[Socket]]:
        return {hop.to: [start] for start, hop in self.cabling.wiring.hops.items()}

    def _required(self, path: str) -> Module:
        if (found := self._at(path)) is None:
            known = (self.relative(node.path) for node in self.cabling.nodes)
            raise UserError(f"there is no module '{path}'.{nearest(self.relative(path), known)}")
        return found

    def _parts(self) -> Iterator[Module]:
        yield from self.cabling.compounds[1:]
        yield from self.cabling.nodes
        for link in self.links:
            assert link.interface is not None
            yield from (link.holder, link.interface, link.interface.child("queue"))

    @cached_property
    def _reaches(self) -> dict[Module, _Reach]:
        question = self.outline()
        for group, asked in zip(self.groups, question["groups"], strict=True):
            asked |= {"edge": {}} if "scheme" in group.child("edge").type.properties else {}
        try:
            lines = ask_engine("--reach", to_json(question))
        except UserError as error:
            self._blame_group(error)
            raise
        reaches = {}
        for group, line in zip(self.groups, lines, strict=True):
            *ways, burst = line.split(";")
            data, acks, example = ([self.links[int(number)] for number in way.split()] for way in ways)
            reaches[group] = _Reach(data, acks, example, float(burst))
        return reaches

    def _blame_group(self, error: UserError) -> None:
        """The engine's message begins with the group, and perhaps with its parameter."""
        error.place = self.run.config.place
        if named := re.match(r"\w+\.group\[(\d+)\](?:\.(\w+))?", error.cause):
            group = self.groups[int(named[1])]
            settings = [group.setting(name) for name in (named[2], *_OF_HOSTS) if name in group.type.parameters]
            settings = [group.child("edge").setting("typename")] if named[2] == "edge" else settings
            error.place = next((setting.place for setting in settings if setting.entry), error.place)
