"""Reads an ini file into its sections, as OMNeT++ does."""

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from bs4.dammit import UnicodeDammit

from rcpsim.errors import Place, UserError, blamed_on, nearest

GENERAL = "General"
_MAX_DEPTH = 100
_MAX_INCLUDES = 1000
_MAX_BYTES = 2_000_000
_BEFORE_COMMENT = re.compile(r'(?:"(?:\\.|[^"\\])*"|[^"#])*')

# It would complain of an empty file.
logging.getLogger("bs4.dammit").setLevel(logging.ERROR)


@dataclass(frozen=True)
class Entry:
    key: str
    value: str
    place: Place

    @property
    def folder(self) -> Path:
        """What a relative path in the value is relative to."""
        return self.place.file.parent if isinstance(self.place.file, Path) else Path()


@dataclass
class Section:
    name: str
    place: Place
    entries: list[Entry] = field(default_factory=list)

    def find(self, key: str) -> Entry | None:
        return next((entry for entry in self.entries if entry.key == key), None)


class IniFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.sections = {GENERAL: Section(GENERAL, Place(path))}
        self._chains: dict[str, list[str]] = {}
        # By absolute path, its own first.
        self.texts: dict[Path, str] = {}
        self._is_plain = True
        self._includes = 0
        self._read(path, self.sections[GENERAL], [])
        if extends := self.sections[GENERAL].find("extends"):
            raise UserError("[General] cannot extend another section", extends.place)
        for name in self.sections:
            self._chain(name, [])

    def chain(self, config: str) -> list[Section]:
        """The sections that make up a config, the most specific first."""
        if config not in self.sections:
            raise UserError(f"there is no config '{config}'.{nearest(config, self.sections)}", Place(self.path))
        return [self.sections[name] for name in self._chains[config]]

    def plain_copies(self) -> dict[str, str]:
        """The text of each file by its path, if OMNeT++ cannot read them all as they are."""
        return {} if self._is_plain else {str(path): text for path, text in self.texts.items()}

    def _read(self, path: Path, section: Section, including: list[Path]) -> None:
        if path.resolve() in including or len(including) > _MAX_DEPTH:
            raise UserError(f"{path} includes itself, or includes go more than {_MAX_DEPTH} deep")
        self._includes += bool(including)
        if self._includes > _MAX_INCLUDES:
            raise UserError(f"there are more than {_MAX_INCLUDES:,} includes")
        text, is_plain = _text_of(path)
        # OMNeT++ too drops a ".." with the name before it, whether or not that is a link.
        self.texts[Path(os.path.normpath(path.absolute()))] = text
        self._is_plain &= is_plain
        seen: set[str] = set()
        for place, line in _logical_lines(path, text):
            with blamed_on(place):
                if included := re.match(r"include\s+(.*)", line, re.DOTALL):
                    self._read(path.parent / included[1], section, [*including, path.resolve()])
                elif line.startswith("["):
                    name = _section_name(line)
                    if name in seen:
                        raise UserError(f"the section [{name}] appears twice")
                    seen.add(name)
                    section = self.sections.setdefault(name, Section(name, place))
                else:
                    section.entries.append(parse_entry(line, place))

    def _chain(self, name: str, below: list[str]) -> list[str]:
        if name not in self._chains:
            extends = self.sections[name].find("extends")
            bases = re.findall(r"[^,\s]+", extends.value) if extends else []
            with blamed_on(extends.place if extends else self.sections[name].place):
                if name in below or len(below) > _MAX_DEPTH:
                    raise UserError(f"[{name}] extends itself, or extends go more than {_MAX_DEPTH} deep")
                for base in bases:
                    if base not in self.sections:
                        raise UserError(f"there is no config '{base}'.{nearest(base, set(self.sections) - {name})}")
                bases = bases or ([] if name == GENERAL else [GENERAL])
                self._chains[name] = [name, *_merge([*(self._chain(base, [*below, name]) for base in bases), bases])]
        return self._chains[name]


def parse_entry(line: str, place: Place) -> Entry:
    key, equals, value = line.partition("=")
    if not equals or not key.strip():
        raise UserError(f"'{line[:60]}' is not of the form key = value", place)
    return Entry(key.strip(), value.strip(), place)


def _section_name(line: str) -> str:
    heading = re.fullmatch(r"\[\s*(?:Config\s+)?([^\W\d][\w@-]*)\s*\]", line)
    if not heading:
        raise UserError(f"'{line}' is not a section heading: a name has letters, digits, '_' and '-', and no spaces")
    return heading[1]


def _merge(orders: list[list[str]]) -> list[str]:
    """The C3 linearization: one order that agrees with all of these."""
    merged = []
    while orders := [order for order in orders if order]:
        head = next((o[0] for o in orders if not any(o[0] in other[1:] for other in orders)), None)
        if head is None:
            raise UserError("the sections are listed in an order that contradicts how they extend each other")
        merged.append(head)
        orders = [order[1:] if order[0] == head else order for order in orders]
    return merged


def _text_of(path: Path) -> tuple[str, bool]:
    """With LF at the end of each line; and whether OMNeT++ could read the file as it is."""
    try:
        with path.open("rb") as file:
            data = file.read(_MAX_BYTES + 1)
    except (OSError, ValueError) as error:
        raise UserError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from error
    if len(data) > _MAX_BYTES:
        raise UserError(f"an ini file has at most {_MAX_BYTES:,} bytes", Place(path))
    # A byte order mark decides. Windows saves "ANSI" as windows-1252 in the West.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"]).unicode_markup
    text = re.sub(r"\r\n?", "\n", decoded or "")
    if "\0" in text:
        raise UserError("this is not a text file", Place(path, text.count("\n", 0, text.index("\0")) + 1))
    return text, text.encode() == data.replace(b"\r\n", b"\n")


def _logical_lines(path: Path, text: str) -> Iterator[tuple[Place, str]]:
    """Lines without their comments. A backslash at the end, or an indented next line, continues one."""
    joined: list[tuple[int, str]] = []
    for number, line in enumerate(text.split("\n"), 1):
        start, previous = joined[-1] if joined else (0, "")
        if previous.endswith("\\"):
            joined[-1] = start, previous[:-1] + line
        elif line.strip() and line[0] in " \t" and previous.strip() and not previous.lstrip().startswith("#"):
            joined[-1] = start, f"{previous}\n{line}"
        else:
            joined.append((number, line))
    for number, line in joined:
        place = Place(path, number)
        # Only the file's last line can still end in a backslash.
        content = "\n".join(_without_comment(part, place) for part in line.removesuffix("\\").split("\n")).rstrip()
        if content[:1].isspace():
            raise UserError("a line must not be indented, unless it continues the one above", place)
        if content.startswith(";"):
            raise UserError("a comment starts with #, not with ;", place)
        if content:
            yield place, content


def _without_comment(line: str, place: Place) -> str:
    content = _BEFORE_COMMENT.match(line)
    assert content is not None
    if line[content.end() :].startswith('"'):
        raise UserError("a quote is not closed", place)
    return content[0]
