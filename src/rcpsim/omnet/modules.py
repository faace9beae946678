"""The modules of one run, with their parameters resolved from NED and the ini file as OMNeT++ would."""

from collections.abc import Hashable, Iterator, Mapping
from dataclasses import dataclass, field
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
from rcpsim.omnet.reach import Reach
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Value, as_bool, as_quantity, as_text

MOST_IN_A_VECTOR = 20_000
_TOO_FAR = "OMNeT++ can refer only to a parameter of this module, its parent, or a submodule of either"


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
    # What those functions have worked out about the whole network, by its type.
    derived: dict[type, object] = field(default_factory=dict, compare=False)
    _reaches: dict[int, Reach[Assignment]] = field(default_factory=dict, compare=False)

    def reach_of(self, lines: list[Assignment]) -> Reach[Assignment]:
        """One object for all the modules that have this very list, which must last as long as they do."""
        if id(lines) not in self._reaches:
            self._reaches[id(lines)] = Reach.of((line.target, line) for line in lines if line.expression)
        return self._reaches[id(lines)]


# NED's assignments that can reach a module, from the innermost out, each with the module that their names refer to.
_Reaches = list[tuple["Module", Reach[Assignment]]]


class Module:
    def __init__(self, model: Model, declared: Submodule, parent: "Module | None", index: int | None = None) -> None:
        self.model = model
        self.declared = declared
        self.parent = parent
        self.index = index
        self.name = declared.name if index is None else f"{declared.name}[{index}]"
        # Of the `for` loops around a channel.
        self.variables: Mapping[str, int] = {}
        # The sizes of its vectors of gates, as far as they are connected.
        self.gate_sizes: dict[str, int] = {}
        # Another module whose values it takes, because they cannot differ.
        self.like: Module | None = None
        # The modules whose parameters its own were worked out from. None stands for an index or a loop's variable.
        self.depends_on: set[Module | None] = set()
        self._under = parent
        self._settings: dict[str, Setting | None] = {}
        self._children: dict[str, list[Module]] = {}

    @staticmethod
    def network(model: Model, type_name: str) -> "Module":
        return Module(model, Submodule(simple_name(type_name), type_name), None)

    def channel(self, declared: Submodule, start: "Module", gate: str, variables: Mapping[str, int]) -> "Module":
        """One of this module's. Its path is that of the gate that it starts at."""
        channel = Module(self.model, declared, self)
        channel._under, channel.name, channel.variables = start, f"{gate}.{declared.name}", variables
        return channel

    @cached_property
    def path(self) -> str:
        return f"{self._under.path}.{self.name}" if self._under else self.name

    @property
    def root(self) -> "Module":
        return self.parent.root if self.parent else self

    @property
    def original(self) -> "Module":
        return self.like or self

    def take_after(self, other: "Module") -> None:
        """Its single submodules will do so too. Vectors may differ in size."""
        self.like = other

    @property
    def likeness(self) -> Hashable:
        """It is the same for modules that the same lines of NED and of the ini file apply to."""
        return self.declared, self._entries, *(reach for _, reach in self._from_outside)

    def entries_for(self, name: str) -> list[Entry]:
        """For a parameter, or with dots for an option of one, in the order that they are tried."""
        return self._entries.matching(name)

    @cached_property
    def _entries(self) -> Reach[Entry]:
        around = self._under._entries if self._under else Reach.of((e.key, e) for e in self.model.run.entries)
        return around.inside(self.name)

    @cached_property
    def _from_outside(self) -> _Reaches:
        if self._under is None:
            return []
        around = self._under._from_all if self._under is self.parent else self._under._from_outside
        return [(context, inside) for context, reach in around if (inside := reach.inside(self.name))]

    @cached_property
    def _from_all(self) -> _Reaches:
        own = (self.model.reach_of(part.assignments) for part in (self.type, self.declared))
        return [*((self, reach) for reach in own if reach), *self._from_outside]

    @cached_property
    def type(self) -> NedType:
        library = self.model.library
        if self.like:
            return self.like.type
        if self.declared.choice is None:
            return library.get(self.declared.type)
        chosen = self.setting("typename")
        written = as_text(chosen.value)
        if own := library.chosen_for(self.declared.type, written):
            return library.get(own)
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
            if declared.condition and not as_bool(self.value_of(declared.condition)):
                indices: list[int | None] = []
            elif declared.size:
                indices = list(range(self._vector_size(declared)))
            else:
                indices = [None]
            self._children[name] = [Module(self.model, declared, self, index) for index in indices]
            if self.like and not declared.size:
                for child in self._children[name]:
                    child.take_after(self.like.child(name))
        return self._children[name]

    def _vector_size(self, declared: Submodule) -> int:
        size = as_quantity(self.value_of(declared.size or "")).to_int("")
        if not 0 <= size <= MOST_IN_A_VECTOR:
            raise UserError(f"{self.path} would have {size:,} of {declared.name}[]; the limit is {MOST_IN_A_VECTOR:,}")
        return size

    def value_of(self, expression: str, variables: Mapping[str, int] | None = None) -> Value:
        """Of an expression in its own NED, perhaps inside loops."""
        return evaluate(expression, _ModuleScope(self, variables=variables))

    def gate_size(self, name: str) -> int:
        if name not in self.gate_sizes:
            given = self.declared.gates.get(name) or self.type.gates[name]
            self.gate_sizes[name] = as_quantity(self.value_of(given.size)).to_int("") if given.size else 0
        return self.gate_sizes[name]

    def find(self, path: str) -> "Module | None":
        """One below it, by its path from here."""
        name, _, rest = path.partition(".")
        vector = name.partition("[")[0]
        siblings = self.children(vector) if vector in self.type.submodules else []
        found = next((child for child in siblings if child.name == name), None)
        return found.find(rest) if found and rest else found

    def submodule(self, name: str, index: int | None) -> "Module":
        siblings = self.children(name) if name in self.type.submodules else []
        if not 0 <= (index or 0) < len(siblings) or siblings[index or 0].index != index:
            raise UserError(f"{self.path} has no submodule {name}{'' if index is None else [index]}")
        return siblings[index or 0]

    def child(self, name: str) -> "Module":
        return self.children(name)[0]

    def setting(self, name: str) -> Setting:
        if self.like:
            return self.like.setting(name)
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
        return as_declared(evaluate(expression, _ModuleScope(self, self.depends_on, in_ini=True)), parameter)

    def is_fixed(self, name: str) -> bool:
        """Whether NED assigns the parameter, so that an ini file cannot."""
        return any(not assignment.is_default for assignment, _ in self._assignments(name))

    def _assignments(self, name: str) -> Iterator[tuple[Assignment, "Module"]]:
        """From the innermost out, each with the module that its names refer to."""
        if name == "typename" and self.declared.choice and self.parent:
            yield self.declared.choice, self.parent
        # The type is not known yet, so only the modules around this one have a say in it.
        for context, reach in self._from_outside if name == "typename" else self._from_all:
            yield from ((assignment, context) for assignment in reach.matching(name))

    def _parameter(self, name: str) -> Parameter:
        return Parameter(name, "string", False, {}) if name == "typename" else self.type.parameters[name]

    def _resolve(self, name: str) -> Setting:
        parameter = self._parameter(name)
        assignments = list(self._assignments(name))
        fixed = [pair for pair in assignments if not pair[0].is_default]
        entry = None if fixed else next(iter(self.entries_for(name)), None)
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
            value = evaluate(assignment.expression, _ModuleScope(context, self.depends_on, context.variables))
            return Setting(as_declared(value, parameter), assignment.place)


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
    """It notes in `used` what an expression looks up, as `Module.depends_on` has it."""

    def __init__(
        self,
        module: Module,
        used: set[Module | None] | None = None,
        variables: Mapping[str, int] | None = None,
        *,
        in_ini: bool = False,
    ) -> None:
        self.module = module
        self.used = set() if used is None else used
        self.variables = variables or {}
        self.in_ini = in_ini
        own = {name: partial(function, module) for name, function in module.model.functions.items()}
        self.functions = {**PARAMETER_FUNCTIONS, **own, "parentIndex": lambda: self._index_of(module.parent)}

    def look_up(self, path: list[Step]) -> Value:
        if len(path) == 1 and path[0][0] in self.variables:
            self.used.add(None)
            return Quantity(self.variables[path[0][0]])
        module, name, index = self._owner(path)
        if index is not None or (name == "index" and len(path) > 1 and path[-2][0] not in ("this", "parent")):
            raise UserError(_TOO_FAR)
        if name == "index":
            return self._index_of(module)
        if name not in module.type.parameters:
            hint = nearest(name, module.type.parameters)
            raise UserError(f"{module.path} has no parameter '{name}'; a string needs quotes.{hint}")
        return module.setting(name).value

    def size_of(self, path: list[Step]) -> int:
        module, name, _ = self._owner(path)
        if name in module.type.gates:
            return 1 if module.type.gates[name].size is None else module.gate_size(name)
        if name not in module.type.submodules:
            raise UserError(f"{module.path} has no gate or submodule '{name}'")
        return len(module.children(name))

    def exists(self, path: list[Step]) -> bool:
        module, name, index = self._owner(path)
        return name in module.type.submodules and index in (None, *range(self.size_of(path))) and self.size_of(path) > 0

    def _owner(self, path: list[Step]) -> tuple[Module, str, int | None]:
        """The module that the last step of a path is in, and that step."""
        module = self.module
        is_qualified = len(path) > 1 and path[0][0] in ("this", "parent")
        if is_qualified and path[0][0] == "parent":
            if module.parent is None:
                raise UserError("the network has no parent")
            module = module.parent
        *submodules, (name, index) = path[is_qualified:]
        if len(submodules) > 1:
            raise UserError(_TOO_FAR)
        for submodule in submodules:
            module = self._submodule(module, *submodule)
        self.used.add(module)
        return module, name, index

    def _index_of(self, module: Module | None) -> Quantity:
        if module is None or module.index is None:
            raise UserError("that module is not part of a vector, so it has no index")
        self.used.add(None)
        return Quantity(module.index)

    def _submodule(self, module: Module, name: str, index: int | None) -> Module:
        found = module.submodule(name, index)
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
