"""The changes that a run's script makes to its network."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, nullcontext, suppress
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import TypeVar

from rcpsim.errors import Place, UnsupportedError, UserError, blamed_on, nearest
from rcpsim.omnet.declared_limits import as_declared
from rcpsim.omnet.literals import read_literals
from rcpsim.omnet.modules import Module
from rcpsim.omnet.script import SetParam, read_script
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Value, Xml, as_quantity
from rcpsim.scenario.cabling import is_host
from rcpsim.scenario.network import Network

_T = TypeVar("_T")


@dataclass(frozen=True)
class Change:
    seconds: float
    module: Module
    name: str
    value: Value
    place: Place
    position: int


@dataclass(frozen=True)
class Series:
    """Changes to one parameter of one module, as columns. Another series can have more of them."""

    module: Module
    name: str
    commands: SetParam
    # Of those commands that are understood.
    indices: Sequence[int]
    # A quantity is just its number, in the parameter's unit.
    values: Sequence[Value | float]

    @property
    def seconds(self) -> list[float]:
        return self._chosen(self.commands.seconds)

    @property
    def positions(self) -> list[int]:
        return self._chosen(self.commands.positions)

    @cached_property
    def numbers(self) -> list[float]:
        return [value if type(value) is float else as_quantity(self._typed(value)).number for value in self.values]

    def changes(self) -> Iterator[Change]:
        return map(self._change, self.indices, self.values)

    def distinct(self) -> Iterator[Change]:
        """The first change to each value."""
        firsts = dict(zip(reversed(self.values), reversed(self.indices), strict=True))
        return (self._change(index, value) for value, index in sorted(firsts.items(), key=lambda first: first[1]))

    def _chosen(self, column: list[_T]) -> list[_T]:
        return column if len(column) == len(self.indices) else [column[index] for index in self.indices]

    def _change(self, index: int, value: Value | float) -> Change:
        commands = self.commands
        when, place, position = commands.seconds[index], commands.place(index), commands.positions[index]
        return Change(when, self.module, self.name, self._typed(value), place, position)

    def _typed(self, value: Value | float) -> Value:
        if isinstance(value, int | float) and not isinstance(value, bool):
            return Quantity(value, self.module.type.parameters[self.name].unit)
        return value


@lru_cache(maxsize=16)
def scripted_series(network: Network) -> list[Series]:
    """On the INET engine a script may do more, which is left to INET to judge."""
    script = network.module.child("scenarioManager").setting("script")
    assert isinstance(script.value, Xml)
    series = []
    for commands in read_script(
        script.value, script.folder, script.place, network.script_commands, skip_others=network.in_inet
    ):
        with blamed_on(commands.place(0)), _left_to_inet(network):
            path, modules = network.relative(commands.module), network.scripted(commands)
            if modules and (modules[0].type.parameters or not network.in_inet):
                series += [_series(network, module, commands) for module in modules]
            elif not network.in_inet or "." not in path:
                known = [network.relative(m.path) for m in network.every_module() if m.type.kind != "channel"]
                raise UserError(f"there is no module '{commands.module}'.{nearest(path, known)}")
    return [each for each in series if each.values]


def one_by_one(series: Iterable[Series]) -> list[Change]:
    """In the order written. For a long script this is slow."""
    return sorted((change for each in series for change in each.changes()), key=lambda change: change.position)


def in_time(series: Iterable[Series]) -> list[Change]:
    """Likewise, in the order that they act."""
    return sorted(one_by_one(series), key=lambda change: change.seconds)


def _left_to_inet(network: Network) -> AbstractContextManager[None]:
    return suppress(UnsupportedError) if network.in_inet else nullcontext()


def _series(network: Network, module: Module, commands: SetParam) -> Series:
    name, texts = commands.parameter, commands.expressions
    _check_can_change(module, name)
    parameter = module.type.parameters[name]
    if commands.is_value and parameter.type == "string":
        return Series(module, name, commands, range(len(texts)), texts)
    if numbers := _plain_numbers(module, name, texts):
        return Series(module, name, commands, range(len(texts)), numbers)
    values: dict[str, Value | float] = {}
    for index, text in enumerate(texts):
        if text not in values:
            if not text:
                raise UserError("<set-param> needs the attribute 'value'", commands.place(index))
            with blamed_on(commands.place(index), f"{name} = {text}"), _left_to_inet(network):
                value = module.value_from(name, text)
                values[text] = value.number if isinstance(value, Quantity) else value
    indices = [index for index, text in enumerate(texts) if text in values]
    return Series(module, name, commands, indices, [values[texts[index]] for index in indices])


def _plain_numbers(module: Module, name: str, texts: list[str]) -> list[float] | None:
    """If the least and the greatest are allowed, so are all. Otherwise the slow way finds the first that is not."""
    parameter = module.type.parameters[name]
    if parameter.type == "double" and (numbers := read_literals(texts, parameter.unit)):
        with suppress(UserError):
            for extreme in (min(numbers), max(numbers)):
                as_declared(Quantity(extreme, parameter.unit), parameter)
            return numbers
    return None


def _check_can_change(module: Module, name: str) -> None:
    mutable = [known for known, parameter in module.type.parameters.items() if "mutable" in parameter.properties]
    if name not in mutable:
        problem = "cannot be changed during a run" if name in module.type.parameters else "does not exist"
        others = f" Those that can be changed: {', '.join(mutable)}." if mutable else ""
        raise UserError(f"the parameter '{name}' of {module.path} ({module.type.name}) {problem}.{others}")
    if name.endswith("Capacity") and module.parent and module.parent.parent and is_host(module.parent.parent):
        raise UserError(f"{module.path} is a host's, which drops nothing and so has no {name} to change")
