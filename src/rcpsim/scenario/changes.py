"""The changes that a run's script makes to its network."""

from collections.abc import Iterator
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from functools import lru_cache

from rcpsim.errors import Place, UnsupportedError, UserError, blamed_on, nearest
from rcpsim.omnet.modules import Module
from rcpsim.omnet.script import SetParam, read_script
from rcpsim.omnet.values import Value, Xml, as_quantity
from rcpsim.scenario.cabling import is_host
from rcpsim.scenario.network import Network

RATES = ("datarate", "reverseDatarate")


@dataclass(frozen=True)
class Change:
    seconds: float
    module: Module
    name: str
    value: Value
    place: Place


@lru_cache(maxsize=16)
def scripted_changes(network: Network) -> list[Change]:
    """On the INET engine a script may do more, which is left to INET to judge."""
    script = network.module.child("scenarioManager").setting("script")
    assert isinstance(script.value, Xml)
    commands = read_script(
        script.value, script.folder, script.place, network.script_commands, skip_others=network.in_inet
    )
    changes = []
    for command in commands:
        with blamed_on(command.place), suppress(UnsupportedError) if network.in_inet else nullcontext():
            path, modules = network.relative(command.module), network.scripted(command)
            if modules and (modules[0].type.parameters or not network.in_inet):
                changes += [_change(module, command) for module in modules]
            elif not network.in_inet or "." not in path:
                known = [network.relative(m.path) for m in network.every_module() if m.type.kind != "channel"]
                raise UserError(f"there is no module '{command.module}'.{nearest(path, known)}")
    return changes


def rate_changes(network: Network) -> Iterator[tuple[float, int, float]]:
    """The time, the link's position and its new rate. A link with a trace keeps to that."""
    rates: dict[Module, dict[str, float]] = {}
    for change in sorted((c for c in scripted_changes(network) if c.name in RATES), key=lambda change: change.seconds):
        holder = change.module
        own = rates.setdefault(holder, {name: holder.number(name) for name in RATES if name in holder.type.parameters})
        own[change.name] = as_quantity(change.value).number
        for position, link in enumerate(network.links):
            if link.holder is holder and link.interface and not link.has_trace:
                is_reverse = link.interface.name == "reverse"
                name = "reverseDatarate" if is_reverse and own["reverseDatarate"] >= 0 else "datarate"
                if name == change.name or is_reverse:
                    yield change.seconds, position, own[name]


def _change(module: Module, command: SetParam) -> Change:
    name = command.parameter
    mutable = [known for known, parameter in module.type.parameters.items() if "mutable" in parameter.properties]
    if name not in mutable:
        problem = "cannot be changed during a run" if name in module.type.parameters else "does not exist"
        others = f" Those that can be changed: {', '.join(mutable)}." if mutable else ""
        raise UserError(f"the parameter '{name}' of {module.path} ({module.type.name}) {problem}.{others}")
    if name.endswith("Capacity") and module.parent and module.parent.parent and is_host(module.parent.parent):
        raise UserError(f"{module.path} is a host's, which drops nothing and so has no {name} to change")
    if command.is_value and module.type.parameters[name].type == "string":
        return Change(command.seconds, module, name, command.expression, command.place)
    if not command.expression:
        raise UserError("<set-param> needs the attribute 'value'")
    with blamed_on(command.place, f"{name} = {command.expression}"):
        return Change(command.seconds, module, name, module.value_from(name, command.expression), command.place)
