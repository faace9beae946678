"""The ${...} of ini files: finding the variables, and going through their values."""

import math
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import islice

from rcpsim.errors import Place, UserError, blamed_on, nearest
from rcpsim.omnet.expression import Scope, check_length, evaluate
from rcpsim.omnet.values import as_bool, as_quantity

MAX_RUNS = 100_000
_MENTION = re.compile(r"\$(?:\{(\w+)\}|(\w+))")
_STRING = r""""(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'"""
_PIECE = re.compile(f"{_STRING}|.", re.DOTALL)
_STRING_OR_CHOICE = re.compile(rf"{_STRING}|(?<![\w$])(min|max)\s*\(", re.DOTALL)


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

    @cached_property
    def mentions(self) -> set[str]:
        return {a or b for a, b in _MENTION.findall(self.values)}

    @cached_property
    def needs(self) -> set[str]:
        return (self.mentions | {self.parallel_to}) - {""}


class _RunScope(Scope):
    selects_runs = True


def braces_in(text: str) -> Iterator[Braces]:
    start = text.find("${")
    while start >= 0:
        inside = next(_split(text[start + 2 :], "}"))
        end = start + len(inside) + 3
        if end > len(text):
            raise UserError("a '${' is not closed")
        named = re.fullmatch(r"\s*([^\W\d]\w*)\s*(?:=(?!=)(.*))?", inside, re.DOTALL)
        name, values = (named[1], named[2] or "") if named else ("", inside)
        if not named and (not inside.strip() or (re.match(r"\s*[^\W\d]", inside) and "," not in text[start:])):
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
    filled = _MENTION.sub(lambda mention: value_of(mention[1] or mention[2], variables), text)
    check_length(filled)
    return filled


def holds(condition: str, variables: Mapping[str, str]) -> bool:
    return as_bool(evaluate(substitute(condition, variables), _RunScope()))


def without_min_and_max(condition: str) -> str:
    """The same condition for OMNeT++, which has those two functions only in parameters."""
    while call := next((found for found in _STRING_OR_CHOICE.finditer(condition) if found[1]), None):
        inside = next(_split(condition[call.end() :], ")"))
        first, *others = _split(inside, ",")
        if len(others) != 1:
            raise UserError(f"{call[1]}() takes two values")
        choice = f"(({first}) {'<' if call[1] == 'min' else '>'} ({others[0]}) ? ({first}) : ({others[0]}))"
        condition = condition[: call.start()] + choice + condition[call.end() + len(inside) + 1 :]
        check_length(condition)
    return condition


def nested(variables: list[Variable], order: str) -> list[Variable]:
    """Outermost first: by iteration-nesting-order, but each inside those that it depends on."""
    by_name = {variable.name: variable for variable in variables}
    asked = [name.strip() for name in order.split(",") if name.strip()]
    if asked.count("*") > 1:
        raise UserError("the order can have only one *")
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
    for position, value in _options(variable, chosen, positions):
        yield from combinations(inner, chosen | {variable.name: value}, positions | {variable.name: position})


def count(variables: list[Variable], chosen: dict[str, str], positions: dict[str, int]) -> int:
    """Of the combinations, without going through them. Beyond MAX_RUNS it is no longer exact."""
    if not variables:
        return 1
    variable, *inner = variables
    options = _options(variable, chosen, positions)
    is_needed = any(variable.name in other.needs for other in inner)
    total = 0
    for position, value in options if is_needed else options[:1]:
        # Dead ends count too, or finding that there are no runs could take for ever.
        total += max(count(inner, chosen | {variable.name: value}, positions | {variable.name: position}), 1)
        if total > MAX_RUNS:
            break
    return total if is_needed else total * len(options)


def _options(variable: Variable, chosen: dict[str, str], positions: dict[str, int]) -> list[tuple[int, str]]:
    with blamed_on(variable.place):
        options = _values(variable.values, tuple((name, value_of(name, chosen)) for name in variable.mentions))
        if variable.parallel_to:
            value_of(variable.parallel_to, chosen)
            options = options[positions[variable.parallel_to] :][:1]
            if not options:
                raise UserError(f"${variable.name} has fewer values than ${variable.parallel_to}")
    return options


@lru_cache(maxsize=256)
def _values(text: str, outer: tuple[tuple[str, str], ...]) -> list[tuple[int, str]]:
    return list(enumerate(islice(_listed(text, dict(outer)), MAX_RUNS + 1)))


def _listed(text: str, outer: Mapping[str, str]) -> Iterator[str]:
    for written in _split(text, ","):
        item = written.strip()
        if span := re.fullmatch(r"(.*?)\.\.(.*?)(?:(?<![\w$])step(?!\w)(.*))?", item, re.DOTALL):
            yield from _range(item, [substitute(part, outer) for part in span.groups("1")])
        elif item:
            yield substitute(item, outer)


def _range(item: str, parts: list[str]) -> Iterator[str]:
    if parts[0].count('"') % 2:
        raise UserError(f"OMNeT++ reads the '..' in {item} as a range; keep it outside the ${{...}}")
    if not all(map(str.strip, parts)):
        raise UserError(f"the range {item} lacks a number; write FIRST..LAST or FIRST..LAST step SIZE")
    quantities = [as_quantity(evaluate(part, _RunScope())) for part in parts]
    if len({quantity.unit for quantity in quantities} - {""}) > 1:
        raise UserError(f"OMNeT++ drops the units of the range {item}; put one after the ${{...}}, as in ${{1..5}}ms")
    first, last, step = (float(quantity.number) for quantity in quantities)
    # The slack keeps the last value when the step is not exact in binary.
    length = (last - first + 1.000001 * step) / step if step else math.inf
    if not -math.inf < length < MAX_RUNS + 1:
        raise UserError(f"the range {item} has more than {MAX_RUNS:,} values")
    return (f"{first + step * k:g}" for k in range(math.floor(length)))


def _split(text: str, separator: str) -> Iterator[str]:
    """Splits where the separator is outside quotes and brackets."""
    start = depth = 0
    for piece in _PIECE.finditer(text):
        if piece[0] == separator and depth == 0:
            yield text[start : piece.start()]
            start = piece.end()
        else:
            depth += (piece[0] in ("(", "[", "{")) - (piece[0] in (")", "]", "}"))
    yield text[start:]
