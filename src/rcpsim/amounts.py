"""Options that take a number with a unit."""

import math
from collections.abc import Callable

import click


def amount(name: str, unit: str, example: str) -> Callable[[str], float]:
    """Reads a value with a unit, as an ini file has it."""

    def read(value: str) -> float:
        from rcpsim.results.data import in_base_unit

        number, its_unit = in_base_unit(value)
        if its_unit != unit or not math.isfinite(number):
            raise click.BadParameter(f"'{value}' is not a {name} with a unit, such as {example}")
        return number

    # Click shows it in the help.
    read.__name__ = name
    return read
