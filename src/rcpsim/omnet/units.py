"""The units of time, data and data rate, as OMNeT++ 6.1 spells them."""

from dataclasses import dataclass

from rcpsim.errors import INET_HINT, UnsupportedError, UserError, did_you_mean

_DECIMAL = {"": 1, "k": 10**3, "M": 10**6, "G": 10**9, "T": 10**12}
_BINARY = {"Ki": 2**10, "Mi": 2**20, "Gi": 2**30, "Ti": 2**40}
_FRACTIONS = {"": 1, "m": 1e-3, "u": 1e-6, "n": 1e-9, "p": 1e-12, "f": 1e-15, "a": 1e-18}
_TIMES = {"d": 86400, "h": 3600, "min": 60, **{f"{prefix}s": size for prefix, size in _FRACTIONS.items()}}
_SIZE_WORDS = ("", "kilo", "mega", "giga", "tera", "kibi", "mebi", "gibi", "tebi")
_FRACTION_WORDS = ("", "milli", "micro", "nano", "pico", "femto", "atto")

# Each unit's base, and how many of the base it is.
UNITS: dict[str, tuple[str, float]] = {
    **{unit: ("s", size) for unit, size in _TIMES.items()},
    **{f"{prefix}bps": ("bps", size) for prefix, size in _DECIMAL.items()},
    **{f"{prefix}b": ("b", size) for prefix, size in (_DECIMAL | _BINARY).items()},
    **{f"{prefix}B": ("b", 8 * size) for prefix, size in (_DECIMAL | _BINARY).items()},
}

_BY_LONG_NAME = {
    "day": "d",
    "hour": "h",
    "minute": "min",
    **{f"{word}second": f"{prefix}s" for word, prefix in zip(_FRACTION_WORDS, _FRACTIONS, strict=True)},
    **{f"{word}bit": f"{prefix}b" for word, prefix in zip(_SIZE_WORDS, _DECIMAL | _BINARY, strict=True)},
    **{f"{word}byte": f"{prefix}B" for word, prefix in zip(_SIZE_WORDS, _DECIMAL | _BINARY, strict=True)},
}


def short_name(unit: str) -> str:
    """A long name has any case. OMNeT++ takes an s as a plural after any name of three letters or more."""
    if unit not in UNITS and len(unit) > 3 and unit.endswith("s"):
        return unit[:-1] if unit[:-1] in UNITS else _BY_LONG_NAME.get(unit[:-1].lower(), unit)
    return _BY_LONG_NAME.get(unit.lower(), unit)


def factor(unit: str, target: str) -> float:
    """How many of `target` make one `unit`. An empty unit is a plain number."""
    if unit == target:
        return 1
    if not target:
        raise UserError(f"a plain number is wanted here, without the unit '{unit}'")
    if target not in UNITS:
        if unit and unit not in UNITS:
            raise UnsupportedError(f"the embedded engine has only units of time, data and data rate. {INET_HINT}")
        raise UserError(f"the unit '{target}' does not go with {unit or 'a plain number'}")
    base = UNITS[target][0]
    fitting = [name for name, (other, _) in UNITS.items() if other == base]
    if not unit:
        raise UserError(f"the unit is missing; write one of {', '.join(fitting)}")
    if unit not in UNITS:
        # MBps is no slip for Mbps, but eight times as much.
        alike = [name for name in fitting if ("B" in name) == ("B" in unit)]
        raise UserError(f"there is no unit '{unit}'.{did_you_mean(unit, alike)} Write one of {', '.join(fitting)}.")
    if UNITS[unit][0] != base:
        raise UserError(f"the unit '{unit}' does not fit here; write one of {', '.join(fitting)}")
    return UNITS[unit][1] / UNITS[target][1]


@dataclass(frozen=True)
class Quantity:
    """A number with its unit. As in OMNeT++, an int and a float are different types."""

    number: int | float
    unit: str = ""

    @property
    def is_int(self) -> bool:
        return isinstance(self.number, int)

    def to(self, unit: str) -> float:
        return float(self.number * factor(self.unit, unit))

    def to_int(self, unit: str) -> int:
        scale = factor(self.unit, unit)
        if not isinstance(self.number, int):
            raise UserError(
                f"an integer is wanted, but {self} is not one. Use a smaller unit, or int(...), which rounds "
                "down in the unit written"
            )
        if scale < 1 or scale != int(scale):
            raise UserError(f"an integer in '{self.unit}' cannot be converted to one in '{unit}'")
        return checked_int(self.number * int(scale))

    def in_base_unit(self) -> "Quantity":
        base = UNITS[self.unit][0] if self.unit in UNITS else self.unit
        return Quantity(self.to(base), base)

    def __str__(self) -> str:
        return f"{self.number}{self.unit}"


def checked_int(number: int) -> int:
    if not -(2**63) <= number < 2**63:
        raise UserError("the number is too large for an integer")
    return number


def in_common_unit(left: Quantity, right: Quantity) -> tuple[Quantity, Quantity]:
    """Both in the smaller of their units. They stay integers if they were, and if that is exact."""
    unit = left.unit if factor(right.unit, left.unit) >= 1 else right.unit
    scales = [factor(side.unit, unit) for side in (left, right)]
    if left.is_int and right.is_int and all(scale == int(scale) for scale in scales):
        return Quantity(left.to_int(unit), unit), Quantity(right.to_int(unit), unit)
    return Quantity(left.to(unit), unit), Quantity(right.to(unit), unit)
