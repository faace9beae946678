"""Reads many plain numbers at once. The grammar of expressions is too slow for a long script."""

import math
import operator
import re
from collections.abc import Sequence

from rcpsim.omnet.units import UNITS, factor

# So few digits before the point are exact as a float, as they are as an integer.
_LITERAL = re.compile(r"\0((?:[0-9]{1,15}|[0-9]{0,15}\.[0-9]+)(?:[eE][+-]?[0-9]+)?) ?([A-Za-z]*)(?=\0|$)")


def read_literals(texts: Sequence[str], unit: str, *, may_lack_unit: bool = False) -> list[float] | None:
    """In that unit. None unless each is a finite number with no sign, and with the short name of a unit that fits."""
    # No text of XML has this character.
    parts = _LITERAL.split("\0".join(["", *texts]))
    if len(parts) != 3 * len(texts) + 1 or any(parts[::3]):
        return None
    fitting = [name for name, (base, _) in UNITS.items() if unit in UNITS and base == UNITS[unit][0]]
    scales = {name: factor(name, unit) for name in fitting} | ({"": 1} if may_lack_unit or not unit else {})
    if not scales.keys() >= set(parts[2::3]):
        return None
    numbers = [*map(operator.mul, map(float, parts[1::3]), map(scales.__getitem__, parts[2::3]))]
    return numbers if math.isfinite(sum(numbers)) else None
