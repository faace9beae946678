"""The ${...} of ini files: finding the variables, and going through their values."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from rcpsim.errors import Place, UserError, blamed_on, nearest
from rcpsim.omnet.expression import Scope, evaluate
from rcpsim.omnet.values import as_bool, as_quantity

MAX_RUNS = 1_000_000  # OMNeT++'s own limit
_MENTION = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_PIECE = re.compile(r'"(?:\\.|[^"\\])*"|.', re.DOTALL)


@dataclass(frozen=True)
class Braces:
    """One ${...} in a value. It defines a variable if it has values, and otherwise uses one."""

    start: int
    end: int
    name: str
    values: str = ""
    parallel_to: str = ""


@dataclass(frozen=True)
class Variable:
    name: str
    values: str
    parallel_to: str
    place: Place

    @property
    def needs(self) -> set[str]:
        return ({a or b for a, b in _MENTION.findall(self.values)} | {self.parallel_to}) - {""}


class _ConditionScope(Scope):
    single_equals = True


def braces_in(text: str) -> Iterator[Braces]:
    start = text.find("${")
    while start >= 0:
        inside, *rest = _split(text[start + 2 :], "}")
        if not rest:
            raise UserError("a '${' is not closed")
        end = start + len(inside) + 3
        named = re.fullmatch(r"\s*([^\W\d]\w*)\s*(?:=(?!=)(.*))?", inside, re.DOTALL)
        name, values = (named[1], named[2] or "") if named else ("", inside)
        if not named and (not inside.strip() or (re.match(r"\s*[^\W\d]", inside) and "," not in inside)):
            raise UserError(f"'${{{inside}}}' is neither a variable nor name=values")
        parallel = re.fullmatch(r"(.*)!\s*([^\W\d]\w*)\s*", values, re.DOTALL)
        yield Braces(start, end, name, parallel[1], parallel[2]) if parallel else Braces(start, end, name, values)
        start = text.find("${", end)


def value_of(name: str, variables: Mapping[str, str]) -> str:
    if name not in variables:
        raise UserError(f"there is no variable ${name}.{nearest(name, variables)}")
    return variables[name]


def substitute(text: str, variables: Mapping[str, str]) -> str:
    """Fills in both $name and ${name}, as lists and conditions allow."""
    return _MENTION.sub(lambda mention: value_of(mention[1] or mention[2], variables), text)


def holds(condition: str, variables: Mapping[str, str]) -> bool:
    return as_bool(evaluate(substitute(condition, variables), _ConditionScope()))


def nested(variables: list[Variable], order: str) -> list[Variable]:
    """Outermost first: by iteration-nesting-order, but each inside those that it depends on."""
    by_name = {variable.name: variable for variable in variables}
    asked = [name.strip() for name in order.split(",") if name.strip()]
    for name in set(asked) - {"*"}:
        value_of(name, dict.fromkeys(by_name, ""))
    star = asked.index("*") if "*" in asked else len(asked)
    names = [*asked[:star], *(name for name in by_name if name not in asked), *asked[star + 1 :]]
    waiting = [by_name[name] for name in dict.fromkeys(names) if name != "*"]
    result = []
    while waiting:
        ready = next((v for v in waiting if not v.needs & {other.name for other in waiting}), None)
        if ready is None:
            raise UserError("iteration variables depend on each other in a circle", waiting[0].place)
        waiting.remove(ready)
        result.append(ready)
    return result


def combinations(
    variables: list[Variable], chosen: dict[str, str], positions: dict[str, int]
) -> Iterator[dict[str, str]]:
    """Every way to go on from the values chosen so far, the last variable changing fastest."""
    if not variables:
        yield chosen
        return
    variable, *inner = variables
    with blamed_on(variable.place):
        options = list(enumerate(_values(variable, chosen)))
        if variable.parallel_to:
            value_of(variable.parallel_to, chosen)
            options = options[positions[variable.parallel_to] :][:1]
            if not options:
                raise UserError(f"${variable.name} has fewer values than ${variable.parallel_to}")
    for position, value in options:
        yield from combinations(inner, chosen | {variable.name: value}, positions | {variable.name: position})


def _values(variable: Variable, outer: Mapping[str, str]) -> Iterator[str]:
    for written in _split(variable.values, ","):
        item = substitute(written.strip(), outer)
        span = re.fullmatch(r"(.*?)\.\.(.*?)(?:(?<!\w)step(?!\w)(.*))?", item, re.DOTALL)
        if not span:
            yield item
            continue
        if '"' in item:
            raise UserError(f"OMNeT++ reads the '..' in {item} as a range; keep it outside the ${{...}}")
        first, last, step = (as_quantity(evaluate(part or "1")).to("") for part in span.groups())
        # The slack keeps the last value when the step is not exact in binary.
        count = (last - first) / step + 1.000001 if step else math.inf
        if not -math.inf < count <= MAX_RUNS:
            raise UserError(f"the range {item} has more than {MAX_RUNS:,} values")
        yield from (f"{first + step * k:g}" for k in range(math.floor(count)))


def _split(text: str, separator: str) -> list[str]:
    """Splits where the separator is outside quotes and brackets."""
    parts, depth = [""], 0
    for piece in _PIECE.findall(text):
        if piece == separator and depth == 0:
            parts.append("")
            continue
        depth += (piece in ("(", "[", "{")) - (piece in (")", "]", "}"))
        parts[-1] += piece
    return parts
