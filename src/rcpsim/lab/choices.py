"""What the knobs that restart a run can choose, worked out ahead, since a page cannot read NED.

A group depends on its protocol, a queue on its type, and both on the RTT. Neither depends on the other, so the page
can put any of them together. Each comes with the ini lines that make it.
"""

import json
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import cache
from itertools import zip_longest
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.lab.knobs import shown_links
from rcpsim.lab.portable import Line, key_of
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.modules import Module
from rcpsim.omnet.ned import NedType
from rcpsim.omnet.values import quote
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.checks import NetworkChecker
from rcpsim.scenario.description import describe_group, describe_links, describe_queue
from rcpsim.scenario.encoding import Scenario
from rcpsim.scenario.functions import sender_type
from rcpsim.scenario.library import embedded_library, is_chain
from rcpsim.scenario.network import Network
from rcpsim.scenario.testbed import Testbed

# The name of a study's own queues, where they are not all of one type.
MIXED = "mixed"
_RTT_FACTORS = (0.1, 0.25, 0.5, 1, 2, 4)
_DROP_TAIL = "DropTailQueue"
# To a learner, these are drop-tail queues.
_LIKE_DROP_TAIL = ("ResizableQueue", "ExpeditingQueue")
# What a study says of these holds for any scheme.
_OF_THE_PLACE = ("packetCapacity", "dataCapacity", "sampleInterval")


@cache
def protocols() -> dict[str, NedType]:
    library = embedded_library()
    senders = map(library.get, library.implementations("ISender"))
    return {each.properties["scheme"]: each for each in senders if "inetOnly" not in each.properties}


@cache
def queue_types() -> dict[str, NedType]:
    library = embedded_library()
    return {name: library.get(name) for name in library.implementations("IPacketQueue")}


def queue_for(protocol: str) -> str:
    return protocols()[protocol].properties.get("queue", _DROP_TAIL)


def _adapts(protocol: str) -> bool:
    return "needsRate" not in protocols()[protocol].properties


@dataclass(frozen=True)
class _Scope:
    """Queues whose type is chosen together: a link of a Chain, or all of a Testbed."""

    key: str
    links: list[int]


class Choices:
    def __init__(self, config: Config) -> None:
        self._config = config
        self._numbers: dict[str, int] = {}
        self.own = self._network([])
        self.scopes = _scopes(self.own)
        self._kinds = {_kind(_queue(self.own, link).type) for link in shown_links(self.own)}

    def describe(self) -> Scenario:
        """The many parts that are alike stand once, in `pieces`, and go by their positions there."""
        rtts = []
        for factor in _RTT_FACTORS:
            # Another RTT may not fit the study, as when its buffer would hold no packet.
            with nullcontext() if factor == 1 else suppress(UserError):
                rtts.append(self._at_rtt(factor))
        return {
            "scopes": [scope.links for scope in self.scopes],
            "rtts": rtts,
            "pieces": [*map(json.loads, self._numbers)],
        }

    def _network(self, lines: list[Line]) -> Network:
        entries = [Entry(key, value, self._config.place) for key, value in lines]
        run = Config(self._config.ini, self._config.name, entries).runs[0]
        return Chain(run) if is_chain(run) else Testbed(run)

    def _at_rtt(self, factor: float) -> Scenario:
        delays = [*_scaled_delays(self.own, factor)] if factor != 1 else []
        network = self._network(delays)
        if factor != 1 and not 0.999 < _rtt(network) / (factor * _rtt(self.own) or float("inf")) < 1.001:
            raise UserError("the network's own NED fixes its delays")
        NetworkChecker(network).check()
        groups: list[Scenario] = [{} for _ in network.groups]
        queues: list[Scenario] = [{} for _ in self.scopes]
        offered = (name for name in queue_types() if name not in _LIKE_DROP_TAIL)
        # One network serves for a protocol and for a queue, which need not fit each other.
        for protocol, queue in zip_longest(filter(_adapts, protocols()), offered):
            of_groups = [self._protocol_lines(group, protocol) for group in self.own.groups]
            of_queues = [self._queue_lines(scope, queue) for scope in self.scopes]
            varied = self._network([*delays, *(line for lines in (*of_groups, *of_queues) for line in lines)])
            self._add_groups(groups, varied, of_groups)
            self._add_queues(queues, varied, of_queues)
        self._add_groups(groups, network, [self._protocol_lines(g, g.text("protocol")) for g in self.own.groups])
        self._add_queues(queues, network, [self._queue_lines(s, queue_name(self.own, s.links)) for s in self.scopes])
        wires = [self._number(link) for link in describe_links(network.links)]
        own = {"isOwn": factor == 1, "seconds": _rtt(network), "lines": delays}
        return own | {"links": wires, "groups": groups, "queues": queues}

    def _add_groups(self, known: list[Scenario], network: Network, lines: list[list[Line]]) -> None:
        for choices, group, own in zip(known, network.groups, lines, strict=True):
            with suppress(UserError):
                NetworkChecker(network).check_edge(group)
                choices[group.text("protocol")] = {"lines": own, "piece": self._number(describe_group(group))}

    def _add_queues(self, known: list[Scenario], network: Network, lines: list[list[Line]]) -> None:
        for choices, scope, own in zip(known, self.scopes, lines, strict=True):
            with suppress(UserError):
                queues = [_queue(network, link).original for link in scope.links]
                numbers = {queue: self._number(_without_path(describe_queue(queue), queue)) for queue in set(queues)}
                choices[queue_name(network, scope.links)] = {"lines": own, "pieces": [numbers[q] for q in queues]}

    def _protocol_lines(self, group: Module, protocol: str | None) -> list[Line]:
        if protocol is None or not _adapts(group.text("protocol")) or group.is_fixed("protocol"):
            return []
        is_known = any(other.text("protocol") == protocol for other in self.own.groups)
        defaults = [] if is_known else _set_by_study([group.child("scheme")], sender_type(protocol))
        return [
            (key_of(group, "protocol"), quote(protocol)),
            *((key_of(group, f"scheme.{name}"), "default") for name in defaults),
        ]

    def _queue_lines(self, scope: _Scope, name: str | None) -> list[Line]:
        queues = [_queue(self.own, link) for link in scope.links]
        if name is None or name == MIXED or any(queue.is_fixed("typename") for queue in queues):
            return []
        is_known = _kind(queue_types()[name]) in self._kinds
        defaults = [] if is_known else _set_by_study(queues, name)
        return [(f"{scope.key}.typename", quote(name)), *((f"{scope.key}.{each}", "default") for each in defaults)]

    def _number(self, piece: Scenario) -> int:
        return self._numbers.setdefault(from_folder(piece, self._config.ini.path.parent), len(self._numbers))


def from_folder(piece: Scenario, folder: Path) -> str:
    """As JSON, with the paths of files relative to the folder."""
    return json.dumps(piece).replace(json.dumps(f"{folder.absolute()}/")[:-1], '"')


def queue_name(network: Network, links: list[int]) -> str:
    names = {_queue(network, link).type.name for link in links}
    return names.pop() if len(names) == 1 else MIXED


def _kind(queue: NedType) -> str:
    """Routers that give the same feedback share the meaning of their parameters."""
    return queue.properties.get("feedback", queue.name)


def _without_path(described: Scenario, queue: Module) -> Scenario:
    """So that it stands for any port's."""
    module = described.get("queue")
    return described | {"type": queue.type.name} | ({"queue": module | {"path": ""}} if module else {})


def _set_by_study(modules: list[Module], new_type: str) -> list[str]:
    """A line such as **.alpha, meant for the study's own scheme, must not tune another that has such a parameter."""
    names = (name for name in embedded_library().get(new_type).parameters if name not in _OF_THE_PLACE)
    return [name for name in names if any(module.entries_for(name) for module in modules if not module.like)]


def _queue(network: Network, link: int) -> Module:
    interface = network.links[link].interface
    assert interface is not None
    return interface.child("queue")


def _scopes(network: Network) -> list[_Scope]:
    links = shown_links(network)
    if isinstance(network, Chain):
        return [_Scope(key_of(_queue(network, link), "")[:-1], [link]) for link in links]
    return [_Scope("**.ppp[*].queue", links)]


def _rtt(network: Network) -> float:
    """Of propagation, on the longest path that a group takes."""
    if isinstance(network, Testbed):
        return network.cabling.times.propagation
    return max(2 * sum(link.delay for link in network.data_links(group)) for group in network.groups)


def _scaled_delays(network: Network, factor: float) -> Iterator[Line]:
    delays = {key_of(link.holder, "delay" if link.interface else "accessDelay"): link.delay for link in network.links}
    if isinstance(network, Testbed) and len(set(delays.values())) == 1:
        delays = {"**.channel.delay": network.links[0].delay}
    yield from ((key, f"{factor * delay:.12g}s") for key, delay in delays.items() if delay)
