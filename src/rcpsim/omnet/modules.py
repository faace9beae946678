"""The modules of one run, with their parameters resolved from NED and the ini file as OMNeT++ would."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path

from rcpsim.errors import INET_HINT, Place, UnsupportedError, UserError, blamed_on, did_you_mean, nearest
from rcpsim.omnet.config import LEFT_TO_OMNETPP, Run
from rcpsim.omnet.declared_limits import as_declared
from rcpsim.omnet.expression import Scope, Step, evaluate
from rcpsim.omnet.functions import PARAMETER_FUNCTIONS, Function
from rcpsim.omnet.ini import Entry
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import Assignment, NedType, Parameter, Submodule, simple_name
from rcpsim.omnet.patterns import matches
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Value, as_bool, as_quantity, as_text


@dataclass(frozen=True)
class Setting:
    """A parameter's value, and the line that gave it."""

    value: Value
    place: Place
    entry: Entry | None = None

    @property
    def folder(self) -> Path:
        """What a path in the value is relative to."""
        return self.entry.folder if self.entry else Path()


@dataclass(frozen=True)
class Model:
    """What all the modules of a run share."""

    run: Run
    library: NedLibrary
    # The project's own NED functions. Each takes the calling module first.
    functions: Mapping[str, Function]
    # On the INET engine: all the types there are. Of those beyond `library`, only the properties are read.
    other_types: NedLibrary | None = None


class Module:
    def __init__(self, model: Model, declared: Submodule, parent: "Module | None", index: int | None = None) -> None:
        self.model = model
        self.declared = declared
        self.parent = parent
        self.index = index
        self.name = declared.name if index is None else f"{declared.name}[{index}]"
        self.path: str = f"{parent.path}.{self.name}" if parent else self.name
        self._settings: dict[str, Setting | None] = {}
        self._children: dict[str, list[Module]] = {}

    @staticmethod
    def network(model: Model, name: str) -> "Module":
        return Module(model, Submodule(name, name, None, None, None, []), None)

    @cached_property
    def type(self) -> NedType:
        library = self.model.library
        if self.declared.choice is None:
            return library.get(self.declared.type)
        chosen = self.setting("typename")
        written = as_text(chosen.value)
        name = simple_name(written)
        known = self.model.other_types or library
        fitting = known.implementations(self.declared.type)
        if name not in fitting or not known.is_name_of(written, name):
            known.check_all_read()
            ours = library.implementations(self.declared.type)
            hint = did_you_mean(name, fitting) or (f" Did you mean '{name}'?" if name in fitting else "")
            problem = (
                f"{self.path}: there is no module type '{written}' for this place.{hint} "
                f"Both engines have {', '.join(ours)}."
            )
            if known is library:
                raise UnsupportedError(f"{problem} If the type is INET's or your own, use --engine inet.", chosen.place)
            raise UserError(problem, chosen.place)
        if name in library.implementations(self.declared.type):
            return library.get(name)
        return NedType(name, "simple", [], properties=known.get(name).properties)

    def children(self, name: str) -> list["Module"]:
        if name not in self._children:
            declared = self.type.submodules[name]
            if declared.condition and not as_bool(evaluate(declared.condition, _ModuleScope(self))):
                indices: list[int | None] = []
            elif declared.size:
                indices = list(range(as_quantity(evaluate(declared.size, _ModuleScope(self))).to_int("")))
            else:
                indices = [None]
            self._children[name] = [Module(self.model, declared, self, index) for index in indices]
        return self._children[name]

    def child(self, name: str) -> "Module":
        return self.children(name)[0]

    def setting(self, name: str) -> Setting:
        if name not in self._settings:
            self._settings[name] = None
            try:
                self._settings[name] = self._resolve(name)
            except UserError:
                del self._settings[name]
                raise
        setting = self._settings[name]
        if setting is None:
            raise UserError(f"{self.path}.{name} depends on itself")
        return setting

    def number(self, name: str) -> float:
        """In the parameter's own unit."""
        return as_quantity(self.setting(name).value).number

    def text(self, name: str) -> str:
        return as_text(self.setting(name).value)

    def file(self, name: str) -> Path:
        return (self.setting(name).folder / self.text(name)).absolute()

    def value_from(self, name: str, expression: str) -> Value:
        """What a user's expression comes to as the value of a parameter."""
        parameter = self._parameter(name)
        return as_declared(evaluate(expression, _ModuleScope(self, in_ini=True)), parameter)

    def is_fixed(self, name: str) -> bool:
        """Whether NED assigns the parameter, so that an ini file cannot."""
        return any(not assignment.is_default for assignment, _ in self._assignments(name))

    def _assignments(self, name: str) -> Iterator[tuple[Assignment, "Module"]]:
        """From the innermost out, each with the module that its names refer to."""
        module: Module | None = self
        relative = name
        if name == "typename":
            # The type is not known yet, so only the modules around this one have a say.
            yield from [(self.declared.choice, self.parent)] if self.declared.choice and self.parent else []
            module, relative = self.parent, f"{self.name}.{name}"
        while module is not None:
            for assignment in [*module.type.assignments, *module.declared.assignments]:
                if assignment.expression and matches(assignment.target, relative):
                    yield assignment, module
            relative = f"{module.name}.{relative}"
            module = module.parent

    def _parameter(self, name: str) -> Parameter:
        return Parameter(name, "string", False, {}) if name == "typename" else self.type.parameters[name]

    def _resolve(self, name: str) -> Setting:
        parameter = self._parameter(name)
        assignments = list(self._assignments(name))
        fixed = [pair for pair in assignments if not pair[0].is_default]
        entry = None if fixed else next(iter(self.model.run.matching(f"{self.path}.{name}")), None)
        if entry and entry.value not in ("default", ""):
            with blamed_on(entry.place, f"{entry.key} = {entry.value}"):
                _check_is_known_here(entry.value)
                if name == "typename" and not entry.value.startswith('"'):
                    return Setting(_bare_type_name(entry.value), entry.place, entry)
                return Setting(self.value_from(name, entry.value), entry.place, entry)
        if not assignments:
            raise UserError(f"{self.path}.{name} has no default, so it must be set", self.model.run.config.place)
        assignment, context = fixed[0] if fixed else assignments[-1]
        with blamed_on(assignment.place, f"{self.path}.{name}"):
            return Setting(
                as_declared(evaluate(assignment.expression, _ModuleScope(context)), parameter), assignment.place
            )


def _check_is_known_here(text: str) -> None:
    if text == "ask":
        raise UserError("rcpsim run asks no questions; give the value")
    if variable := next((name for name in LEFT_TO_OMNETPP if f"${{{name}}}" in text), None):
        raise UnsupportedError(f"the embedded engine has no ${{{variable}}}. {INET_HINT}")


def _bare_type_name(text: str) -> str:
    if not text.replace(".", "_").isidentifier():
        raise UserError(f'OMNeT++ evaluates a typename only if it begins with a quote: write "" + ({text})')
    return text


class _ModuleScope(Scope):
    def __init__(self, module: Module, *, in_ini: bool = False) -> None:
        self.module = module
        self.in_ini = in_ini
        own = {name: partial(function, module) for name, function in module.model.functions.items()}
        self.functions = {**PARAMETER_FUNCTIONS, **own, "parentIndex": lambda: _index_of(module.parent)}

    def look_up(self, path: list[Step]) -> Value:
        module = self.module
        is_qualified = len(path) > 1 and path[0][0] in ("this", "parent")
        if is_qualified and path[0][0] == "parent":
            if module.parent is None:
                raise UserError("the network has no parent")
            module = module.parent
        *submodules, (name, index) = path[is_qualified:]
        if len(submodules) > 1 or index is not None or (submodules and name == "index"):
            raise UserError(
                "OMNeT++ can refer only to a parameter of this module, its parent, or a submodule of either"
            )
        for submodule in submodules:
            module = self._submodule(module, *submodule)
        if name == "index":
            return _index_of(module)
        if name not in module.type.parameters:
            hint = nearest(name, module.type.parameters)
            raise UserError(f"{module.path} has no parameter '{name}'; a string needs quotes.{hint}")
        return module.setting(name).value

    def _submodule(self, module: Module, name: str, index: int | None) -> Module:
        siblings = module.children(name) if name in module.type.submodules else []
        found = next((child for child in siblings if child.index == index), None)
        if found is None:
            raise UserError(f"{module.path} has no submodule {name}{'' if index is None else [index]}")
        if self.in_ini and _creation_order(found) > _creation_order(self.module):
            raise UserError(f"OMNeT++ makes {found.path} after {self.module.path}, which therefore cannot use it")
        return found


def _creation_order(module: Module) -> list[tuple[int, int, int]]:
    """All submodules of a module are made before any of their own."""
    order: list[tuple[int, int, int]] = []
    while module.parent:
        position = list(module.parent.type.submodules).index(module.declared.name)
        order.insert(0, (1 if order else 0, position, module.index or 0))
        module = module.parent
    return order


def _index_of(module: Module | None) -> Quantity:
    if module is None or module.index is None:
        raise UserError("that module is not part of a vector, so it has no index")
    return Quantity(module.index)
