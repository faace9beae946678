"""Those of OMNeT++'s functions that the embedded engine has too."""

import math
from collections.abc import Callable

from rcpsim.errors import UserError
from rcpsim.omnet.units import Quantity, checked_int, in_common_unit
from rcpsim.omnet.values import Draw, Value, Xml, apply, as_quantity, as_text, show

Function = Callable[..., Value]


def _int(value: Value) -> Quantity:
    if isinstance(value, bool):
        return Quantity(int(value))
    quantity = as_quantity(value)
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


def _uniform(low: Value, high: Value) -> Draw:
    start, end = in_common_unit(as_quantity(low), as_quantity(high))
    if end.number < start.number:
        raise UserError("uniform(a, b) needs a <= b")
    return Draw("uniform", start, Quantity(end.number - start.number, start.unit))


def _exponential(mean: Value) -> Draw:
    return Draw("exponential", Quantity(0, as_quantity(mean).unit), as_quantity(mean))


# These work in options, constraints and ranges too.
MATH_FUNCTIONS: dict[str, Function] = {
    **{
        name: _of_plain_numbers(getattr(math, name)) for name in ("sqrt", "exp", "log", "log10", "pow", "floor", "ceil")
    },
    "fabs": _of_plain_numbers(abs),
}

PARAMETER_FUNCTIONS: dict[str, Function] = {
    **MATH_FUNCTIONS,
    "int": _int,
    "double": _keeping_unit(float),
    "string": _string,
    "fabs": _keeping_unit(abs),
    "min": _choosing("<"),
    "max": _choosing(">"),
    "dropUnit": lambda value: Quantity(as_quantity(value).number),
    "convertUnit": lambda value, unit: Quantity(as_quantity(value).to(as_text(unit)), as_text(unit)),
    "xml": lambda text: Xml(as_text(text), is_file=False),
    "xmldoc": lambda name: Xml(as_text(name), is_file=True),
    "uniform": _uniform,
    "exponential": _exponential,
}
