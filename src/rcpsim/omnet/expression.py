"""Parses and evaluates expressions. Nothing in one is ever run as Python."""

import math
import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any

from lark import Token, Tree, UnexpectedInput

from rcpsim.errors import INET_HINT, UnsupportedError, UserError, nearest
from rcpsim.omnet.functions import MATH_FUNCTIONS, PARAMETER_FUNCTIONS, Function
from rcpsim.omnet.grammars import parser_of
from rcpsim.omnet.units import UNITS, Quantity, checked_int, short_name
from rcpsim.omnet.values import NotFiniteError, Value, apply, as_bool, as_quantity, unquote

# A name in a dotted reference, with its index if it has one.
Step = tuple[str, int | None]

_MAX_DEPTH = 100
_MAX_LENGTH = 100_000
_CONSTANTS: dict[str, Value] = {"true": True, "false": False}
_KEYWORDS_OF_OMNETPP = ("typename", "undefined", "null", "nullptr")
_MEMBER_OF_AN_OBJECT = re.compile(r"""\.\s*\w+\s*\(|[)"']\s*[.[]|\w::\w""")


class Scope:
    """What the names in an expression mean. This one knows no parameters."""

    functions: Mapping[str, Function] = MATH_FUNCTIONS
    # Conditions and ranges decide which runs there are, so no engine can do more with them.
    # They may compare with a single "=", and go on with a value that is not finite.
    selects_runs = False

    def look_up(self, path: list[Step]) -> Value:
        raise UserError(f"'{path[0][0]}' has no meaning here; a string needs quotes")

    def size_of(self, path: list[Step]) -> int:
        """Of a vector of submodules or gates."""
        raise UserError(f"'{path[-1][0]}' has no size here")

    def exists(self, path: list[Step]) -> bool:
        raise UserError(f"'{path[-1][0]}' is no submodule here")


class OptionScope(Scope):
    functions = PARAMETER_FUNCTIONS


@cache
def _parse(text: str) -> Tree[Token]:
    check_length(text)
    try:
        tree = parser_of("expression").parse(text)
    except UnexpectedInput as error:
        found = getattr(error, "char", None) or getattr(error, "token", "")
        problem = f"'{found}' is out of place" if found else "it ends too soon"
        if found == "$":
            problem += "; in a value, write a variable as ${name}"
        elif found in ("[", "{") or _MEMBER_OF_AN_OBJECT.search(text):
            raise UnsupportedError(
                f"cannot read '{text}': {problem}. The embedded engine has no arrays, objects or methods. {INET_HINT}"
            ) from error
        raise UserError(f"cannot read '{text}': {problem}") from error
    level = [tree]
    for _ in range(_MAX_DEPTH):
        level = [child for node in level for child in node.children if isinstance(child, Tree)]
        if not level:
            return tree
    raise UserError(f"the expression is nested too deeply: more than {_MAX_DEPTH} levels")


def check_length(text: str) -> None:
    if len(text) > _MAX_LENGTH:
        raise UserError(f"a value has at most {_MAX_LENGTH:,} characters")


def evaluate(text: str, scope: Scope | None = None) -> Value:
    # Most options are this plain, and each run has several.
    if text.isascii() and text.isdigit() and len(text) < 18:
        return Quantity(int(text))
    if len(text) > 1 and text[0] == text[-1] == '"' and not set(text[1:-1]) & set('"\\\n'):
        return text[1:-1]
    try:
        return _Evaluation(scope or OptionScope()).of(_parse(text))
    except RecursionError as error:
        raise UserError("the expression is nested too deeply") from error


class _Evaluation:
    """A method for each rule of the grammar. Operands are evaluated only when they are needed."""

    def __init__(self, scope: Scope) -> None:
        self.scope = scope

    def of(self, tree: Tree[Any]) -> Value:
        value: Value = getattr(self, tree.data)(*tree.children)
        return value

    def number(self, digits: Token) -> Quantity:
        if digits.lower().startswith("0x"):
            return Quantity(checked_int(int(digits, 16)))
        if digits.isdigit():
            # Twenty digits are too many anyway, and Python refuses to convert thousands.
            return Quantity(checked_int(int(digits.lstrip("0")[:20] or "0")))
        return Quantity(float(digits))

    def quantity(self, *tokens: Token) -> Value:
        first, *more = (
            Quantity(self.number(digits).number, short_name(str(unit)))
            for digits, unit in zip(tokens[::2], tokens[1::2], strict=True)
        )
        total: Value = first
        for part in more:
            total = apply("+", total, part)
        # With a unit, 1e3 and 2.0 are integers to OMNeT++.
        number, unit = as_quantity(total).number, as_quantity(total).unit
        return Quantity(int(number), unit) if abs(number) < 2**53 and number == int(number) else total

    def string(self, literal: Token) -> Value:
        return unquote(literal)

    def choice(self, condition: Tree[Any], then: Tree[Any], otherwise: Tree[Any]) -> Value:
        return self.of(then if as_bool(self.of(condition)) else otherwise)

    def unary(self, symbol: Token, operand: Tree[Any]) -> Value:
        value = self.of(operand)
        if symbol == "~":
            return apply("#", value, Quantity(-1))
        return not as_bool(value) if symbol == "!" else apply("*", value, Quantity(-1))

    def binary(self, left: Tree[Any], symbol: Token, right: Tree[Any]) -> Value:
        if symbol == "&&":
            return as_bool(self.of(left)) and as_bool(self.of(right))
        if symbol == "||":
            return as_bool(self.of(left)) or as_bool(self.of(right))
        if symbol == "=" and not self.scope.selects_runs:
            raise UserError("write == to compare")
        first, second = self.of(left), self.of(right)
        try:
            return apply("==" if symbol == "=" else str(symbol), first, second)
        except NotFiniteError:
            if symbol == "/" and self.scope.selects_runs:
                return Quantity(as_quantity(first).number * math.inf)
            raise

    def call(self, name: Token, *arguments: Tree[Any] | None) -> Value:
        if name in ("sizeof", "exists") and len(arguments) == 1 and arguments[0] and arguments[0].data == "reference":
            path = self._path(arguments[0].children)
            return Quantity(self.scope.size_of(path)) if name == "sizeof" else self.scope.exists(path)
        if name not in self.scope.functions and short_name(name) in UNITS and len(arguments) == 1 and arguments[0]:
            quantity, unit = as_quantity(self.of(arguments[0])), short_name(str(name))
            return Quantity(quantity.to(unit) if quantity.unit else quantity.number, unit)
        if name not in self.scope.functions:
            if self.scope.selects_runs:
                raise UserError(f"there is no function {name}() here.{nearest(name, self.scope.functions)}")
            raise UnsupportedError(
                f"the embedded engine has no function {name}().{nearest(name, self.scope.functions)} "
                "If it is one of OMNeT++'s, use --engine inet."
            )
        values = [self.of(argument) for argument in arguments if argument is not None]
        try:
            return self.scope.functions[name](*values)
        except TypeError as error:
            raise UnsupportedError(f"{name}() cannot take {len(values)} arguments here") from error
        except (ArithmeticError, ValueError) as error:
            if self.scope.selects_runs and isinstance(error, ValueError):
                return Quantity(-math.inf if name.startswith("log") and values == [Quantity(0)] else math.nan)
            raise UserError(f"{name}() has no finite value here") from error

    def _path(self, steps: Iterable[Any]) -> list[Step]:
        path: list[Step] = []
        for step in steps:
            name, index = step.children
            path.append((str(name), as_quantity(self.of(index)).to_int("") if isinstance(index, Tree) else None))
        return path

    def reference(self, *steps: Tree[Any]) -> Value:
        path = self._path(steps)
        if len(path) == 1 and path[0][0] in _CONSTANTS:
            return _CONSTANTS[path[0][0]]
        if path[-1][0] in _KEYWORDS_OF_OMNETPP:
            raise UnsupportedError(f"the embedded engine has no '{path[-1][0]}' in expressions. {INET_HINT}")
        return self.scope.look_up(path)
