"""Reads the connections of a NED type."""

from dataclasses import dataclass
from functools import cache
from typing import Any

from lark import Token, Tree, UnexpectedInput

from rcpsim.errors import Place, UnsupportedError, UserError
from rcpsim.omnet.grammars import parser_of
from rcpsim.omnet.ned import Assignment, Connections, assignments_in


@dataclass(frozen=True)
class End:
    # Empty for a gate of the enclosing module. Indices are expressions, or empty.
    module: str
    module_index: str
    gate: str
    # "i", "o", or empty.
    half: str
    gate_index: str
    takes_next: bool


@dataclass(frozen=True, eq=False)
class Channel:
    # Empty if only braces were written.
    type: str
    assignments: list[Assignment]


@dataclass(frozen=True)
class Line:
    start: End
    end: End
    is_both_ways: bool
    channel: Channel | None
    place: Place


@dataclass(frozen=True)
class Guard:
    """A loop, or without a `variable` the condition `first`."""

    variable: str
    first: str
    last: str
    place: Place


@dataclass(frozen=True)
class Block:
    guards: list[Guard]
    body: "list[Block | Line]"


@cache
def read_connections(section: Connections) -> list[Block]:
    try:
        tree = parser_of("connections", with_positions=True).parse(section.text)
    except UnexpectedInput as error:
        raise UnsupportedError(
            "the embedded engine cannot follow this connection. If OMNeT++ can, use --engine inet.",
            Place(section.place.file, section.place.line + max(error.line, 1) - 1),
        ) from error
    return [*map(_Reader(section).block, tree.children)]


class _Reader:
    def __init__(self, section: Connections) -> None:
        self.section = section

    def block(self, tree: Any) -> Block:
        if tree.data == "group":
            return Block(self.guards(tree.children[0]), [*map(self.block, tree.children[1:])])
        return Block(self.guards(tree.children[-1]), [self.line(tree)])

    def guards(self, tree: Tree[Any] | None) -> list[Guard]:
        return [
            Guard(str(guard.children[0]), self.text(guard.children[1]), self.text(guard.children[2]), self.place(guard))
            if guard.data == "loop"
            else Guard("", self.text(guard.children[0]), "", self.place(guard))
            for guard in (tree.children if tree else [])
        ]

    def line(self, tree: Tree[Any]) -> Line:
        parts, arrows = tree.children[:-1:2], {str(arrow) for arrow in tree.children[1:-1:2]}
        if len(arrows) > 1 or len(parts) > 3:
            raise UserError("a connection has two ends, perhaps a channel, and one kind of arrow", self.place(tree))
        start, end = (self.end(part) for part in (parts[0], parts[-1])[:: -1 if arrows == {"<--"} else 1])
        return Line(start, end, arrows == {"<-->"}, self.channel(parts[1]) if parts[2:] else None, self.place(tree))

    def end(self, part: Tree[Any]) -> End:
        names = self.children(part, "name")
        if not 1 <= len(names) <= 2 or self.children(part, "body"):
            raise UserError(f"'{self.text(part)}' is no gate", self.place(part))
        module, _, module_index = names[0].children if names[1:] else ("", None, None)
        gate, half, gate_index = names[-1].children
        takes_next = any(isinstance(child, Token) for child in part.children)
        return End(
            str(module), self.text(module_index), str(gate), str(half or "")[1:], self.text(gate_index), takes_next
        )

    def channel(self, part: Tree[Any]) -> Channel:
        name = ".".join(str(word.children[0]) for word in self.children(part, "name"))
        bodies = self.children(part, "body")
        return Channel(name, [line for body in bodies for line in assignments_in(self.text(body), self.place(body))])

    def children(self, tree: Tree[Any], rule: str) -> list[Tree[Any]]:
        return [child for child in tree.children if isinstance(child, Tree) and child.data == rule]

    def text(self, tree: Tree[Any] | None) -> str:
        return self.section.text[tree.meta.start_pos : tree.meta.end_pos] if tree else ""

    def place(self, tree: Tree[Any]) -> Place:
        return Place(self.section.place.file, self.section.place.line + tree.meta.line - 1)
