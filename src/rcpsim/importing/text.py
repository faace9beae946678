"""The lines and fields of the formats that are plain text."""

import math
import re
from dataclasses import dataclass
from pathlib import Path

from bs4.dammit import UnicodeDammit

from rcpsim.errors import Place, UserError

MOST_BYTES = 64 << 20
_PREFIXES = {"": 1, "k": 1e3, "m": 1e6, "g": 1e9, "t": 1e12}
_SECONDS = {"s": 1, "ms": 1e-3, "us": 1e-6, "\N{MICRO SIGN}s": 1e-6, "ns": 1e-9, "ps": 1e-12}
_AMOUNT = re.compile(r"([0-9]*\.?[0-9]+(?:[eE][+-]?[0-9]+)?)\s*(\S+)")
# NED's own bounds.
FASTEST, LONGEST_DELAY = 1e15, 1000


@dataclass(frozen=True)
class Row:
    fields: list[str]
    place: Place

    def whole(self, position: int, what: str) -> int:
        number = self.number(position, what)
        if number != int(number):
            raise UserError(f"{what} must be a whole number, not '{self.fields[position]}'", self.place)
        return int(number)

    def number(self, position: int, what: str) -> float:
        if position >= len(self.fields):
            raise UserError(f"{what} is missing", self.place)
        if not is_number(self.fields[position]) or not 0 <= float(self.fields[position]) <= 1e18:
            raise UserError(f"{what} must be a number from 0 to 1e18, not '{self.fields[position]}'", self.place)
        return float(self.fields[position])


def content_of(file: Path) -> bytes:
    try:
        with file.open("rb") as source:
            content = source.read(MOST_BYTES + 1)
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}") from error
    if len(content) > MOST_BYTES:
        raise UserError(f"a file to import has at most {MOST_BYTES >> 20} MiB", Place(file))
    return content


def text_of(content: bytes) -> str:
    return UnicodeDammit(content, user_encodings=["utf-8", "windows-1252"]).unicode_markup or ""


def rows_of(text: str, file: Path) -> list[Row]:
    """Without empty ones and comments. Blanks, commas and semicolons all separate fields."""
    lines = (re.findall(r'[^\s,;"]+', line.partition("#")[0]) for line in re.split(r"\r\n?|\n", text))
    return [Row(fields, Place(file, number)) for number, fields in enumerate(lines, 1) if fields]


def is_number(text: str) -> bool:
    return re.fullmatch(r"[+-]?([0-9]+\.?[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?", text) is not None


def rate_in(text: str) -> float:
    """Such as 100Gbps or 2.5 Gbit/s. A capital B would be bytes to some tools, and bits to some people."""
    amount = _AMOUNT.fullmatch(text.strip())
    unit = amount and re.fullmatch(r"(?i:([kmgt]?))(?:b(?i:ps|/s|it/s)|BPS)", amount[2])
    if not amount or not unit:
        raise UserError(f"'{text}' is not a rate in bits with its unit, such as 100Gbps")
    return checked_rate(float(amount[1]) * _PREFIXES[unit[1].lower()], text)


def checked_rate(rate: float, written: object) -> float:
    if not 1 <= rate <= FASTEST:
        raise UserError(f"a link's rate must be from 1bps to 1000Tbps, not {written}")
    return rate


def delay_in(text: str) -> float:
    amount = _AMOUNT.fullmatch(text.strip())
    seconds = float(amount[1]) * _SECONDS.get(amount[2].lower(), math.nan) if amount else math.nan
    if not seconds <= LONGEST_DELAY:
        raise UserError(f"'{text}' is not a delay of at most {LONGEST_DELAY}s with its unit, such as 1000ns")
    return seconds


def printable(text: object) -> str:
    """A name on one line, which can neither steer a terminal nor end a comment."""
    return "".join(character if character.isprintable() else " " for character in str(text)).strip()
