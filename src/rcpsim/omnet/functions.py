"""Those of OMNeT++'s functions that the embedded engine has too."""

import math
from collections.abc import Callable

from rcpsim.errors import INET_HINT, UnsupportedError, UserError
from rcpsim.omnet.units import Quantity, checked_int, in_common_unit, short_name
from rcpsim.omnet.values import Draw, Value, Xml, apply, as_quantity, as_text, show

Function = Callable[..., Value]


def _as_number(value: Value) -> Quantity:
    if isinstance(value, str):
        raise UnsupportedError(f"the embedded engine makes no number of the string {show(value)}. {INET_HINT}")
    return Quantity(int(value)) if isinstance(value, bool) else as_quantity(value)


def _int(value: Value) -> Quantity:
    quantity = _as_number(value)
    return Quantity(checked_int(math.floor(quantity.number)), quantity.unit)


def _string(value: Value) -> str:
    if isinstance(value, str | bool):
        return value if isinstance(value, str) else show(value)
    quantity = as_quantity(value)
    return str(quantity) if quantity.is_int else f"{quantity.number:g}{quantity.unit}"


def _keeping_unit(function: Callable[[float], float]) -> Function:
    return lambda value: Quantity(function(as_quantity(value).number), as_quantity(value).unit)


def _of_plain_numbers(function: Callable[..., float]) -> Function:
    return lambda *values: Quantity(float(function(*(as_quantity(value).to("") for value in values))))


def _choosing(symbol: str) -> Function:
    return lambda left, right: as_quantity(left if apply(symbol, as_quantity(left), as_quantity(right)) else right)


def _remainder(left: Value, right: Value) -> Quantity:
    dividend = as_quantity(left)
    return Quantity(math.fmod(dividend.number, as_quantity(right).to(dividend.unit)), dividend.unit)


def _converted(value: Value, unit: Value) -> Quantity:
    name = short_name(as_text(unit))
    return Quantity(as_quantity(value).to(name), name)


def _uniform(low: Value, high: Value) -> Draw:
    start, end = in_common_unit(as_quantity(low), as_quantity(high))
    if end.number < start.number:
        raise UserError("uniform(a, b) needs a <= b")
    return Draw("uniform", start, Quantity(end.number - start.number, start.unit))


def _exponential(mean: Value) -> Draw:
    return Draw("exponential", Quantity(0, as_quantity(mean).unit), as_quantity(mean))


_OF_THE_C_LIBRARY = "sqrt exp log log10 pow floor ceil hypot sin cos tan asin acos atan atan2"

# These work in constraints and ranges too.
MATH_FUNCTIONS: dict[str, Function] = {
    **{name: _of_plain_numbers(getattr(math, name)) for name in _OF_THE_C_LIBRARY.split()},
    "fabs": _keeping_unit(abs),
    "fmod": _remainder,
    "min": _choosing("<"),
    "max": _choosing(">"),
}

PARAMETER_FUNCTIONS: dict[str, Function] = {
    **MATH_FUNCTIONS,
    "int": _int,
    "double": lambda value: _keeping_unit(float)(_as_number(value)),
    "string": _string,
    "dropUnit": lambda value: Quantity(as_quantity(value).number),
    "convertUnit": _converted,
    "xml": lambda text: Xml(as_text(text), is_file=False),
    "xmldoc": lambda name: Xml(as_text(name), is_file=True),
    "uniform": _uniform,
    "exponential": _exponential,
}
