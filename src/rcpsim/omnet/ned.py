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
class Submodule:
    name: str
    # The interface, if there is a `choice`.
    type: str
    choice: Assignment | None
    size: str | None
    condition: str | None
    assignments: list[Assignment]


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


@cache
def _parsed(path: Path) -> tuple[dict[str, NedType], list[str]]:
    source = path.read_text(encoding="utf-8", errors="replace")
    try:
        tree = parser_of("ned", with_positions=True).parse(source)
    except UnexpectedInput as error:
        raise UserError("cannot read this NED", Place(path, max(error.line, 1))) from error
    package_line = next((str(child) for child in tree.children if isinstance(child, Token)), "")
    reader = _Reader(path, source, package_line.removeprefix("package").strip("; \t\n"))
    properties = (str(found.children[0]).rstrip("]").partition("[") for found in tree.find_data("property"))
    statistics = [index for name, _, index in properties if name in ("@statistic", "@statisticTemplate")]
    return {ned_type.name: ned_type for ned_type in map(reader.type, tree.find_data("type"))}, statistics


def read_types(path: Path) -> dict[str, NedType]:
    """By their names without the package."""
    return _parsed(path)[0]


def statistics_in(path: Path) -> list[str]:
    """The names of all that the file declares, for a type or for a submodule."""
    return _parsed(path)[1]


def simple_name(name: str) -> str:
    return name.rpartition(".")[2]


def _parts(tree: Tree[Any], *rules: str) -> list[Tree[Any]]:
    return [child for child in tree.children if isinstance(child, Tree) and child.data in rules]


class _Reader:
    def __init__(self, path: Path, source: str, package: str) -> None:
        self.package = package
        self.path = path
        self.source = source

    def type(self, tree: Tree[Any]) -> NedType:
        kind, name = tree.children[:2]
        bases = [simple_name(str(base)) for extends in _parts(tree, "extends") for base in extends.children]
        result = NedType(str(name), str(kind), bases, {}, self.assignments(tree), self.properties(tree))
        result.interfaces = [simple_name(str(name)) for like in _parts(tree, "like") for name in like.children]
        result.package = self.package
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
        )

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
