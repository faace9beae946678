"""Reads the module types of a NED file."""

import re
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import Any

from lark import Token, Tree, UnexpectedInput

from rcpsim.errors import Place, UserError
from rcpsim.omnet.grammars import parser_of


@dataclass(frozen=True)
class Assignment:
    """An expression for a parameter, or with dots in `target` for those of submodules."""

    target: str
    expression: str
    is_default: bool
    place: Place
    # A line may give only these, and no expression.
    properties: dict[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Parameter:
    name: str
    type: str
    is_volatile: bool
    # As for types, by name with any [index], and without the @.
    properties: dict[str, str]

    @property
    def unit(self) -> str:
        return self.properties.get("unit", "")


@dataclass(frozen=True)
class Gate:
    # input, output or inout. It is empty where a line only gives a size.
    direction: str
    # None for a single gate, and empty for a vector that grows as it is connected.
    size: str | None


@dataclass(frozen=True, eq=False)
class Submodule:
    name: str
    # The interface, if there is a `choice`.
    type: str
    choice: Assignment | None = None
    size: str | None = None
    condition: str | None = None
    assignments: list[Assignment] = field(default_factory=list)
    gates: dict[str, Gate] = field(default_factory=dict)
    # With its package, if it was written so.
    written_type: str = ""
    place: Place = field(default_factory=lambda: Place(""))


@dataclass(frozen=True)
class Connections:
    """A section of that name, still as text."""

    text: str
    place: Place
    # The type whose names it can use.
    owner: str


@dataclass
class NedType:
    name: str
    kind: str
    bases: list[str]
    parameters: dict[str, Parameter] = field(default_factory=dict)
    assignments: list[Assignment] = field(default_factory=list)
    properties: dict[str, str] = field(default_factory=dict)
    submodules: dict[str, Submodule] = field(default_factory=dict)
    interfaces: list[str] = field(default_factory=list)
    package: str = ""
    gates: dict[str, Gate] = field(default_factory=dict)
    connections: list[Connections] = field(default_factory=list)
    # What it takes to tell which type a name means.
    written_bases: list[str] = field(default_factory=list)
    written_interfaces: list[str] = field(default_factory=list)
    imports: list[str] = field(default_factory=list)
    # The type that it is declared inside.
    outer: str = ""
    place: Place = field(default_factory=lambda: Place(""))


_GATE = re.compile(r"(?:(input|output|inout)\s+)?(\w+)\s*(?:\[([^@]*)\])?")


@cache
def _parsed(path: Path) -> tuple[list[NedType], list[str]]:
    source = path.read_text(encoding="utf-8-sig", errors="replace")
    try:
        tree = parser_of("ned", with_positions=True).parse(source)
    except UnexpectedInput as error:
        raise UserError("cannot read this NED", Place(path, max(error.line, 1))) from error
    heads = [str(child).rstrip(";").split(maxsplit=1) for child in tree.children if isinstance(child, Token)]
    named = {word: ["".join(name.split()) for kind, name in heads if kind == word] for word in ("package", "import")}
    reader = _Reader(path, source, "".join(named["package"][:1]), named["import"])
    properties = (str(found.children[0]).rstrip("]").partition("[") for found in tree.find_data("property"))
    statistics = [index for name, _, index in properties if name in ("@statistic", "@statisticTemplate")]
    types = []
    for outer in _parts(tree, "type"):
        types += [reader.type(inner, str(outer.children[1])) for inner in _parts(outer, "type")]
        types.append(reader.type(outer))
    return types, statistics


def all_types(path: Path) -> list[NedType]:
    return _parsed(path)[0]


@cache
def read_types(path: Path) -> dict[str, NedType]:
    """By their names without the package."""
    return {ned_type.name: ned_type for ned_type in all_types(path)}


def assignments_in(body: str, place: Place) -> list[Assignment]:
    """Of a channel's braces, which begin at that line."""
    source = "\n" * (place.line - 1) + f"channel Any {body}"
    try:
        (tree,) = _parts(parser_of("ned", with_positions=True).parse(source), "type")
    except UnexpectedInput as error:
        raise UserError("cannot read this NED", Place(place.file, max(error.line, place.line))) from error
    return _Reader(Path(place.file), source, "", []).assignments(tree)


def package_in(path: Path) -> str:
    found = re.search(r"^\s*package\s+([\w.]+)", path.read_text(encoding="utf-8-sig", errors="replace"), re.MULTILINE)
    return found[1] if found else ""


def statistics_in(path: Path) -> list[str]:
    """The names of all that the file declares, for a type or for a submodule."""
    return _parsed(path)[1]


def simple_name(name: str) -> str:
    return name.rpartition(".")[2]


def _parts(tree: Tree[Any], *rules: str) -> list[Tree[Any]]:
    return [child for child in tree.children if isinstance(child, Tree) and child.data in rules]


class _Reader:
    def __init__(self, path: Path, source: str, package: str, imports: list[str]) -> None:
        self.package = package
        self.imports = imports
        self.path = path
        self.source = source

    def type(self, tree: Tree[Any], outer: str = "") -> NedType:
        kind, name = tree.children[:2]
        bases, interfaces = ([str(n) for p in _parts(tree, rule) for n in p.children] for rule in ("extends", "like"))
        result = NedType(
            str(name),
            str(kind),
            [*map(simple_name, bases)],
            assignments=self.assignments(tree),
            properties=self.properties(tree),
            interfaces=[*map(simple_name, interfaces)],
            package=self.package,
            gates=self.gates(tree),
            written_bases=bases,
            written_interfaces=interfaces,
            imports=self.imports,
            outer=outer,
            place=Place(self.path, tree.meta.line),
        )
        for section in (text for found in _parts(tree, "connections") for text in _parts(found, "text")):
            place = Place(self.path, section.meta.line)
            result.connections.append(Connections(self.text(section) or "", place, result.name))
        for declaration in _parts(tree, "declaration"):
            volatile, type_name, name = declaration.children[:3]
            result.parameters[str(name)] = Parameter(
                str(name), str(type_name), bool(volatile), self.properties(declaration)
            )
        result.submodules = {submodule.name: submodule for submodule in map(self.submodule, _parts(tree, "submodule"))}
        return result

    def submodule(self, tree: Tree[Any]) -> Submodule:
        name, size, choice, type_name, condition = tree.children[:5]
        return Submodule(
            str(name),
            simple_name(str(type_name)),
            self.assignment("typename", str(choice)[1:-1].strip(), tree) if choice else None,
            self.text(size),
            self.text(condition),
            self.assignments(tree),
            self.gates(tree),
            str(type_name),
            Place(self.path, tree.meta.line),
        )

    def gates(self, tree: Tree[Any]) -> dict[str, Gate]:
        lines = filter(None, (_GATE.match(str(gate.children[0])) for gate in _parts(tree, "gate")))
        return {line[2]: Gate(line[1] or "", line[3] and line[3].strip()) for line in lines}

    def assignments(self, tree: Tree[Any]) -> list[Assignment]:
        found = []
        for line in _parts(tree, "declaration", "assignment"):
            target = line.children[2 if line.data == "declaration" else 0]
            if expression := self.text(line.children[-1]):
                found.append(self.assignment(str(target), expression, line))
            elif line.data == "assignment":
                found.append(Assignment(str(target), "", True, Place(self.path, line.meta.line), self.properties(line)))
        return found

    def assignment(self, target: str, expression: str, tree: Tree[Any]) -> Assignment:
        default = re.fullmatch(r"default\s*\((.*)\)", expression, re.DOTALL)
        place = Place(self.path, tree.meta.line)
        return Assignment(target, default[1] if default else expression, bool(default) or not expression, place)

    def properties(self, tree: Tree[Any]) -> dict[str, str]:
        return {str(found.children[0])[1:]: self.text(found.children[1]) or "" for found in _parts(tree, "property")}

    def text(self, node: Tree[Any] | Token | None) -> str | None:
        return self.source[node.meta.start_pos : node.meta.end_pos] if isinstance(node, Tree) else None
