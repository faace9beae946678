"""Makes the connections of compound modules, as OMNeT++ does."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from rcpsim.errors import INET_HINT, Place, UnsupportedError, UserError, blamed_on, nearest
from rcpsim.omnet.connections import Block, Channel, End, Guard, Line, read_connections
from rcpsim.omnet.modules import Module
from rcpsim.omnet.ned import Submodule
from rcpsim.omnet.values import as_bool, as_quantity

MOST_CONNECTIONS = 400_000
_MOST_TURNS = 4_000_000
_HALVES = {"input": "i", "output": "o"}


class Socket(NamedTuple):
    """A gate that packets pass one way: `half` is "i" into its module, or "o" out of it."""

    module: Module
    name: str
    half: str
    position: int | None

    @property
    def full_name(self) -> str:
        half = f"${self.half}" if self.module.type.gates[self.name].direction == "inout" else ""
        return self.name + half + ("" if self.position is None else f"[{self.position}]")

    @property
    def other_half(self) -> "Socket":
        return self._replace(half="o" if self.half == "i" else "i")

    def __str__(self) -> str:
        return f"{self.module.path}.{self.full_name}"


@dataclass(frozen=True)
class Hop:
    to: Socket
    channel: Module | None
    place: Place


class Wiring:
    def __init__(self) -> None:
        # By where they start.
        self.hops: dict[Socket, Hop] = {}
        self._reached: set[Socket] = set()
        self._first_free: dict[tuple[Module, str, str, bool], int] = {}
        self._channel_types: dict[Channel, Submodule] = {}

    def connect(self, compound: Module) -> None:
        """The modules around it must have been connected."""
        for section in compound.type.connections:
            for block in read_connections(section):
                self._follow(compound, section.owner, block, {}, 1)

    def _follow(self, compound: Module, owner: str, block: Block, variables: Mapping[str, int], turns: int) -> None:
        if not block.guards:
            for part in block.body:
                if isinstance(part, Block):
                    self._follow(compound, owner, part, variables, turns)
                else:
                    with blamed_on(part.place):
                        self._make(compound, owner, part, variables)
            return
        rest = Block(block.guards[1:], block.body)
        with blamed_on(block.guards[0].place):
            cases = _cases(compound, block.guards[0], variables, turns)
        for inner in cases:
            self._follow(compound, owner, rest, inner, turns * len(cases))

    def _make(self, compound: Module, owner: str, line: Line, variables: Mapping[str, int]) -> None:
        start = self._socket(compound, line.start, variables, is_start=True, is_pair=line.is_both_ways)
        end = self._socket(compound, line.end, variables, is_start=False, is_pair=line.is_both_ways)
        declared = self._channel_type(compound, owner, line.channel, line.place) if line.channel else None
        for near, far in [(start, end), (end.other_half, start.other_half)] if line.is_both_ways else [(start, end)]:
            if near in self.hops or far in self._reached:
                raise UserError(f"the gate {near if near in self.hops else far} is connected already")
            channel = compound.channel(declared, near.module, near.full_name, variables) if declared else None
            self.hops[near] = Hop(far, channel, line.place)
            self._reached.add(far)
        if len(self.hops) > MOST_CONNECTIONS:
            raise UserError(f"the network has more than {MOST_CONNECTIONS:,} connections, counting each direction")

    def _channel_type(self, compound: Module, owner: str, channel: Channel, place: Place) -> Submodule:
        if channel not in self._channel_types:
            meant = compound.model.library.meant_by(channel.type or "ned.DatarateChannel", owner)
            declared = Submodule("channel", meant, assignments=channel.assignments, place=place)
            self._channel_types[channel] = declared
        return self._channel_types[channel]

    def _socket(
        self, compound: Module, end: End, variables: Mapping[str, int], *, is_start: bool, is_pair: bool
    ) -> Socket:
        def index(expression: str) -> int | None:
            return _integer(compound, expression, variables) if expression else None

        module = compound.submodule(end.module, index(end.module_index)) if end.module else compound
        gate = module.type.gates.get(end.gate)
        if gate is None:
            if end.gate in ("ethg", "radioIn"):
                raise UnsupportedError(f"the embedded engine has only the gates pppg. {INET_HINT}")
            raise UserError(f"{module.path} has no gate '{end.gate}'.{nearest(end.gate, module.type.gates)}")
        # Inside a module, a connection starts at an input.
        half = "o" if is_start == (module is not compound) else "i"
        written = end.half if gate.direction == "inout" else _HALVES.get(gate.direction)
        if written != ("" if is_pair else half):
            wanted = "an inout gate, without $i or $o" if is_pair else f"an {'output' if half == 'o' else 'input'} gate"
            hint = f", such as {end.gate}${half}" if gate.direction == "inout" and not is_pair else ""
            raise UserError(f"this arrow needs {wanted} at {module.path}{hint}")
        position = index(end.gate_index)
        if (gate.size is None) == (end.takes_next or position is not None):
            problem = "is no vector" if gate.size is None else f"is a vector: write {end.gate}++, or an index"
            raise UserError(f"the gate {end.gate} of {module.path} {problem}")
        if end.takes_next:
            position = self._next_free(Socket(module, end.gate, half, 0), module is compound, is_pair=is_pair)
        elif position is not None and not 0 <= position < module.gate_size(end.gate):
            size = module.gate_size(end.gate)
            raise UserError(f"{module.path} has no gate {end.gate}[{position}]: the size of that vector is {size}")
        return Socket(module, end.gate, half, position)

    def _next_free(self, first: Socket, is_inside: bool, *, is_pair: bool) -> int:
        def is_taken(socket: Socket) -> bool:
            return socket in (self.hops if (socket.half == "i") == is_inside else self._reached)

        module, name = first.module, first.name
        key = (module, name, "" if is_pair else first.half, is_inside)
        position = self._first_free.get(key, 0)
        while is_taken(at := first._replace(position=position)) or (is_pair and is_taken(at.other_half)):
            position += 1
        self._first_free[key] = position
        if position >= module.gate_size(name):
            if is_inside:
                raise UserError(f"{module.path} has no gate {name} left: only connections outside it add any")
            module.gate_sizes[name] = position + 1
        return position


def _integer(module: Module, expression: str, variables: Mapping[str, int]) -> int:
    if expression in variables:
        return variables[expression]
    return as_quantity(module.value_of(expression, variables)).to_int("")


def _cases(module: Module, guard: Guard, variables: Mapping[str, int], turns: int) -> list[Mapping[str, int]]:
    """The variables of each time that what a guard holds is to be done. The loops around it have so many `turns`."""
    if not guard.variable:
        return [variables] if as_bool(module.value_of(guard.first, variables)) else []
    first, last = (_integer(module, bound, variables) for bound in (guard.first, guard.last))
    if turns * (last - first + 1) > _MOST_TURNS:
        raise UserError(f"with those around it, this loop would turn more than {_MOST_TURNS:,} times")
    return [{**variables, guard.variable: value} for value in range(first, last + 1)]
