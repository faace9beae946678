"""What the names in a measure mean: [case.]...[module.]result, in the one run that they single out."""

import math
import re
from collections.abc import Callable, Mapping

from rcpsim.claims import series
from rcpsim.claims.series import Point, Series
from rcpsim.errors import UserError
from rcpsim.omnet.expression import Scope, Step
from rcpsim.omnet.functions import Function
from rcpsim.omnet.iteration import holds
from rcpsim.omnet.units import Quantity
from rcpsim.omnet.values import Value, as_quantity, as_text
from rcpsim.results.data import RunResults, in_base_unit

_TOP_MODULES = ("group", "router", "monitor")
_USUAL_MODULES = ("group[0]", "router[0].forward", "router[0].forward.queue", "monitor")


def variables_in(condition: str) -> list[str]:
    return re.findall(r"\$(\w+)", condition)


class Repetition(Scope):
    """The runs of one repetition, seen from one point of their study. A case moves away from that point."""

    def __init__(self, runs: list[RunResults], point: Mapping[str, str], cases: Mapping[str, str]) -> None:
        self.runs, self.point, self.cases = runs, point, cases
        # An expression's values cannot be series, so it gets their names.
        self.series: dict[str, Series] = {}
        self.functions = {
            **{name: self._of_series(function) for name, function in series.FUNCTIONS.items()},
            "min": _of_numbers(min),
            "max": _of_numbers(max),
        }

    def look_up(self, path: list[Step]) -> Value:
        *steps, result = (name if index is None else f"{name}[{index}]" for name, index in path)
        first = next((i for i, step in enumerate(steps) if step.startswith(_TOP_MODULES)), len(steps))
        run = self._run(steps[:first])
        for module in [".".join(steps[first:])] if steps[first:] else _USUAL_MODULES:
            key = f"{run.groups[0].partition('.')[0]}.{module}", result
            if key in run.scalars:
                return Quantity(run.scalars[key])
            name = f"{run.number} {key}"
            if points := self.series.get(name) or _vector(run, *key) or _bins(run, *key):
                self.series[name] = points
                return name
        if result in run.variables:
            return Quantity(float(in_base_unit(run.variables[result])[0]))
        raise UserError(f"run {run.number} has no result '{'.'.join([*steps[first:], result])}'")

    def _run(self, cases: list[str]) -> RunResults:
        conditions = [self._condition(case) for case in cases]
        moved = {name for condition in conditions for name in variables_in(condition)}
        found = [
            run
            for run in self.runs
            if all(run.variables[name] == value for name, value in self.point.items() if name not in moved)
            and all(holds(condition, run.variables) for condition in conditions)
        ]
        if len(found) != 1:
            raise UserError(f"'{'.'.join(cases)}' at {dict(self.point)} fits {len(found)} runs, and must fit one")
        return found[0]

    def _condition(self, case: str) -> str:
        """A variable's text is a case too, if no other variable has it."""
        if case in self.cases:
            return self.cases[case]
        names = {name for run in self.runs for name, value in run.variables.items() if value == f'"{case}"'}
        if len(names) != 1:
            raise UserError(f"'{case}' is neither a case of the study nor the value of just one variable")
        return f'${names.pop()} == "{case}"'

    def _of_series(self, function: Callable[..., float]) -> Function:
        return lambda name, *more: Quantity(function(self.series[as_text(name)], *map(_number, more)))


def _number(value: Value) -> float:
    return as_quantity(value).to("")


def _of_numbers(choose: Callable[[list[float]], float]) -> Function:
    def function(*values: Value) -> Value:
        numbers = [_number(value) for value in values]
        return Quantity(math.nan if any(map(math.isnan, numbers)) else choose(numbers))

    return function


def _vector(run: RunResults, module: str, name: str) -> Series:
    return list(map(Point, *run.vectors.get((module, f"{name}:vector"), ([], []))))


def _bins(run: RunResults, module: str, name: str) -> Series:
    """Each bin counts as often as it has flows. It lies just above its smallest size, which a range includes."""
    sizes = [
        other[len(name) + 1 : -1] for where, other in run.scalars if where == module and other.startswith(f"{name}[")
    ]
    return [
        Point(int(size) + 0.5, run.scalars[module, f"{name}[{size}]"], run.scalars[module, f"binCompleted[{size}]"])
        for size in sizes
    ]
