"""The values of expressions, and the operators on them, by OMNeT++'s rules."""

import math
import operator
import re
from collections.abc import Callable
from dataclasses import dataclass, replace

from rcpsim.errors import INET_HINT, UnsupportedError, UserError
from rcpsim.omnet.patterns import matches
from rcpsim.omnet.units import Quantity, checked_int, in_common_unit


class NotFiniteError(UserError):
    """Such as a division by zero."""


@dataclass(frozen=True)
class Draw:
    """A random value that is not yet drawn: offset + scale * X, for a standard uniform or exponential X."""

    shape: str
    offset: Quantity
    scale: Quantity


@dataclass(frozen=True)
class Xml:
    """What xml() or xmldoc() was given: a document, or the name of a file."""

    text: str
    is_file: bool


Value = bool | str | Quantity | Draw | Xml

_COMPARISONS: dict[str, Callable[..., bool]] = {
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}
_ON_BITS: dict[str, Callable[[int, int], int]] = {
    "&": operator.and_,
    "|": operator.or_,
    "#": operator.xor,
    "<<": lambda number, places: number << min(places, 64) if places > 0 else number >> -places,
    ">>": lambda number, places: _ON_BITS["<<"](number, -places),
}
_ESCAPES = {"n": "\n", "t": "\t", "r": "\r", "b": "\b", "f": "\f", "\\": "\\", '"': '"', "'": "'"}


def unquote(literal: str) -> str:
    def unescape(match: re.Match[str]) -> str:
        code = match[1]
        if len(code) > 1:
            return chr(int(code[1:], 16))
        if code not in _ESCAPES:
            raise UserError(f"'\\{code}' is not an escape; in a path, write / or \\\\")
        return _ESCAPES[code]

    return re.sub(r"\\(x[0-9a-fA-F]{1,2}|.)", unescape, literal[1:-1], flags=re.DOTALL)


def quote(text: str) -> str:
    escapes = {character: f"\\{code}" for code, character in _ESCAPES.items() if code != "'"}
    return '"' + "".join(escapes.get(character, character) for character in text) + '"'


def show(value: Value) -> str:
    """The value as it would be written in an ini file."""
    if isinstance(value, bool):
        return str(value).lower()
    if isinstance(value, Xml):
        return f"{'xmldoc' if value.is_file else 'xml'}({quote(value.text)})"
    if isinstance(value, Draw):
        draw = "uniform(0, 1)" if value.shape == "uniform" else "exponential(1)"
        return f"{value.offset} + {value.scale} * {draw}"
    return quote(value) if isinstance(value, str) else str(value)


def as_quantity(value: Value) -> Quantity:
    if isinstance(value, Draw):
        raise UnsupportedError(f"a random value is used here, where the embedded engine draws none. {INET_HINT}")
    if not isinstance(value, Quantity):
        raise UserError(f"a number is wanted, not {show(value)}")
    return value


def as_bool(value: Value) -> bool:
    if not isinstance(value, bool):
        raise UserError(f"true or false is wanted, not {show(value)}")
    return value


def as_text(value: Value) -> str:
    if not isinstance(value, str):
        raise UserError(f"a string in quotes is wanted, not {show(value)}")
    return value


def apply(symbol: str, left: Value, right: Value) -> Value:
    """Any binary operator but && and ||."""
    if isinstance(left, Draw) or isinstance(right, Draw):
        return _with_draw(symbol, left, right)
    if symbol == "##":
        return as_bool(left) != as_bool(right)
    if symbol == "=~":
        return matches(as_text(right), as_text(left))
    if symbol == "<=>":
        return Quantity(float(as_bool(apply(">", left, right)) - as_bool(apply("<", left, right))))
    if symbol in _ON_BITS:
        return Quantity(checked_int(_ON_BITS[symbol](as_quantity(left).to_int(""), as_quantity(right).to_int(""))))
    if symbol in _COMPARISONS:
        if isinstance(left, str | bool) and type(left) is type(right):
            return _COMPARISONS[symbol](left, right)
        first, second = in_common_unit(as_quantity(left), as_quantity(right))
        return _COMPARISONS[symbol](first.number, second.number)
    if symbol == "+" and isinstance(left, str) and isinstance(right, str):
        return left + right
    return _calculate(symbol, as_quantity(left), as_quantity(right))


def _calculate(symbol: str, left: Quantity, right: Quantity) -> Quantity:
    try:
        result = _ARITHMETIC[symbol](left, right)
    except (ArithmeticError, ValueError) as error:
        raise NotFiniteError(f"{left} {symbol} {right} has no finite value") from error
    if isinstance(result.number, int):
        checked_int(result.number)
    return result


def _add(left: Quantity, right: Quantity) -> Quantity:
    left, right = in_common_unit(left, right)
    return Quantity(left.number + right.number, left.unit)


def _multiply(left: Quantity, right: Quantity) -> Quantity:
    if left.unit and right.unit:
        raise UserError(f"OMNeT++ cannot multiply two values with units: {left} * {right}")
    return Quantity(left.number * right.number, left.unit or right.unit)


def _divide(left: Quantity, right: Quantity) -> Quantity:
    if right.unit:
        return Quantity(left.number / right.to(left.unit))
    return Quantity(left.number / right.number, left.unit)


def _remainder(left: Quantity, right: Quantity) -> Quantity:
    left, right = in_common_unit(left, right)
    if not left.is_int:
        raise UserError("% takes integers")
    size = abs(left.number) % abs(right.number)
    return Quantity(-size if left.number < 0 else size, left.unit)


def _power(left: Quantity, right: Quantity) -> Quantity:
    # The float comes first, so that an absurd power overflows instead of filling the memory.
    approximate = math.pow(left.to(""), right.to(""))
    if not (left.is_int and right.is_int):
        return Quantity(approximate)
    if right.number < 0:
        raise UserError("an integer cannot have a negative exponent; write the base with a decimal point")
    return Quantity(left.number**right.number)


_ARITHMETIC: dict[str, Callable[[Quantity, Quantity], Quantity]] = {
    "+": _add,
    "-": lambda left, right: _add(left, Quantity(-right.number, right.unit)),
    "*": _multiply,
    "/": _divide,
    "%": _remainder,
    "^": _power,
}


def _with_draw(symbol: str, left: Value, right: Value) -> Draw:
    if isinstance(right, Draw) and symbol in "+*":
        left, right = right, left
    if not isinstance(left, Draw) or isinstance(right, Draw) or symbol not in ("+", "-", "*", "/"):
        raise UnsupportedError(f"the embedded engine can only shift or scale one random value. {INET_HINT}")
    shifted = replace(left, offset=_calculate(symbol, left.offset, as_quantity(right)))
    return shifted if symbol in "+-" else replace(shifted, scale=_calculate(symbol, left.scale, as_quantity(right)))
