"""The changes that a run's script makes to a Chain."""

from dataclasses import dataclass

from rcpsim.errors import Place, UserError, blamed_on, nearest
from rcpsim.omnet.modules import Module
from rcpsim.omnet.script import SetParam, read_script
from rcpsim.omnet.values import Value, Xml
from rcpsim.scenario.chain import Chain


@dataclass(frozen=True)
class Change:
    seconds: float
    module: Module
    name: str
    value: Value
    place: Place


def scripted_changes(chain: Chain) -> list[Change]:
    """On the INET engine a script may do more, which is left to INET to judge."""
    script = chain.module.child("scenarioManager").setting("script")
    assert isinstance(script.value, Xml)
    in_inet = chain.module.model.other_types is not None
    commands = read_script(script.value, script.folder, script.place, skip_others=in_inet)
    modules = {module.path: module for module in chain.modules()} if commands else {}
    changes = []
    for command in commands:
        with blamed_on(command.place):
            path = command.module.removeprefix("^.").removeprefix("<root>.").removeprefix("Chain.")
            module = modules.get(f"Chain.{path}")
            if module and (module.type.parameters or not in_inet):
                changes.append(_change(chain, module, command))
            elif not in_inet or "." not in path:
                known = [name.removeprefix("Chain.") for name in modules]
                raise UserError(f"there is no module '{command.module}'.{nearest(path, known)}")
    return changes


def _change(chain: Chain, module: Module, command: SetParam) -> Change:
    name = command.parameter
    mutable = [known for known, parameter in module.type.parameters.items() if "mutable" in parameter.properties]
    if name not in mutable:
        problem = "cannot be changed during a run" if name in module.type.parameters else "does not exist"
        others = f" Those that can be changed: {', '.join(mutable)}." if mutable else ""
        raise UserError(f"the parameter '{name}' of {module.path} ({module.type.name}) {problem}.{others}")
    if module is chain.routers[-1]:
        raise UserError(f"that link does not exist. The nearest valid name is 'router[{len(chain.routers) - 2}]'.")
    with blamed_on(command.place, f"{name} = {command.expression}"):
        return Change(command.seconds, module, name, module.value_from(name, command.expression), command.place)
