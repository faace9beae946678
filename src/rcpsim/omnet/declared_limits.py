"""Holds a value to what NED declares of its parameter."""

import math
import operator
import re

from rcpsim.errors import INET_HINT, UnsupportedError, UserError, did_you_mean
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.ned import Parameter
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Draw, Value, Xml, as_bool, as_quantity, as_text, show

_BOUNDS = (("min", operator.ge, "at least"), ("max", operator.le, "at most"), ("above", operator.gt, "above"))


def as_declared(value: Value, parameter: Parameter) -> Value:
    """The value in the parameter's type and unit, if it is within what the parameter allows."""
    if parameter.type == "bool":
        return as_bool(value)
    if parameter.type == "object":
        raise UnsupportedError(f"the embedded engine has no parameters of the type object. {INET_HINT}")
    if parameter.type == "xml":
        if not isinstance(value, Xml):
            raise UserError('XML is wanted: write xmldoc("file.xml") or xml("<script>...</script>")')
        return value
    if parameter.type == "string":
        allowed = re.findall(r'"([^"]*)"', parameter.properties.get("enum", ""))
        if allowed and as_text(value) not in allowed:
            raise UserError(f"{show(value)} is none of {', '.join(allowed)}.{did_you_mean(as_text(value), allowed)}")
        return as_text(value)
    unit = parameter.unit
    if isinstance(value, Draw) and parameter.is_volatile:
        return Draw(value.shape, Quantity(value.offset.to(unit), unit), Quantity(value.scale.to(unit), unit))
    number = as_quantity(value).to_int(unit) if parameter.type == "int" else as_quantity(value).to(unit)
    if not math.isfinite(number):
        raise UserError("it must be a finite number")
    for name, holds, words in _BOUNDS:
        bound = parameter.properties.get(name)
        if bound and not holds(number, as_quantity(evaluate(bound)).to(unit)):
            raise UserError(f"it must be {words} {bound}")
    if "even" in parameter.properties and number % 2:
        raise UserError("it must be even")
    return Quantity(number, unit)
