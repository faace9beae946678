"""Numbers and lists as a sentence has them."""

import math
from collections.abc import Iterable

_UNITS = {
    "s": [(1, "s"), (1e-3, "ms"), (1e-6, "µs"), (1e-9, "ns")],
    "bps": [(1e12, "Tbit/s"), (1e9, "Gbit/s"), (1e6, "Mbit/s"), (1e3, "kbit/s"), (1, "bit/s")],
    "B": [(1e9, "GB"), (1e6, "MB"), (1e3, "kB"), (1, "B")],
}


def rounded(value: float, digits: int = 3) -> str:
    """To that many digits, but a whole number in full. It is never in powers of ten."""
    if not math.isfinite(value) or value == 0:
        return f"{value:g}"
    decimals = max(0, digits - 1 - math.floor(math.log10(abs(float(f"{value:.{digits}g}")))))
    return f"{value:,.{decimals}f}"


def trimmed(value: float, digits: int = 6) -> str:
    """For what was set, not measured: without zeros at the end."""
    text = rounded(value, digits)
    return text.rstrip("0").rstrip(".") if "." in text else text


def _scale(value: float, unit: str) -> tuple[float, str]:
    choices = _UNITS.get(unit, [(1, unit)])
    return next((choice for choice in choices if abs(value) >= choice[0] * 0.9995), choices[-1] if value else (1, unit))


def measured(value: float, unit: str, among: Iterable[float] = ()) -> str:
    """`value` is in the base unit: s, bps or B. It gets the unit of the largest of those that it stands `among`."""
    largest = max(map(abs, [value, *among]))
    # As in the figures and the tables, for as long as that reads well.
    size, name = (1, unit) if unit == "s" and largest >= 0.1 else _scale(largest, unit)
    return f"{rounded(value / size)} {name.replace('bps', 'bit/s')}".strip()


def as_set(value: float, unit: str) -> str:
    size, name = _scale(value, unit)
    return f"{trimmed(value / size)} {name.replace('bps', 'bit/s')}".strip()


def percent(share: float) -> str:
    """Only all is 100%."""
    return "over 99.9%" if 0.999 < share < 1 else f"{rounded(100 * share, 3 if 0.99 < share < 1 else 2)}%"


def counted(count: float, thing: str) -> str:
    return f"{trimmed(count)} {thing}{'s' * (count != 1)}"


def listed(items: Iterable[str], conjunction: str = "and", most: int = 1000) -> str:
    """Each once."""
    every = list(dict.fromkeys(items))
    if len(every) > most:
        every = [*every[: most - 1], f"{len(every) - most + 1} others"]
    return f"{', '.join(every[:-1])} {conjunction} {every[-1]}" if every[1:] else "".join(every)
