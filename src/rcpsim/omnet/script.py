"""Reads the XML script of INET's ScenarioManager, keeping the line of each element."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from xml.parsers import expat

from rcpsim.errors import INET_HINT, Place, UnsupportedError, UserError, blamed_on, nearest
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.literals import read_literals
from rcpsim.omnet.values import Xml, as_quantity

_DEEPEST = 100


@dataclass(frozen=True, eq=False)
class SetParam:
    """The commands that differ only in their times and values. A script can have very many, so these are columns."""

    module: str
    parameter: str
    file: Path | str
    # For a channel's parameter, one of these says which connection of the module is meant.
    gate: str = ""
    towards: str = ""
    # They came as `value`, which for a string is the text itself, without quotes.
    is_value: bool = False
    seconds: list[float] = field(default_factory=list)
    expressions: list[str] = field(default_factory=list)
    lines: list[int] = field(default_factory=list)
    # They rise through the script.
    positions: list[int] = field(default_factory=list)

    def place(self, index: int) -> Place:
        return Place(self.file, self.lines[index])


def read_script(
    script: Xml, folder: Path, written_at: Place, known: Sequence[str], *, skip_others: bool
) -> list[SetParam]:
    """In the order of their first commands. Those other than `at` and `known` are refused, or else skipped."""
    file = folder / script.text if script.is_file else None
    reader = _Reader(Place(file) if file else written_at, known, is_file=script.is_file, skip_others=skip_others)
    try:
        return reader.read(file.read_bytes() if file else script.text)
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}", written_at) from error
    except expat.ExpatError as error:
        raise UserError(f"this is not well-formed XML: {expat.ErrorString(error.code)}", reader.here()) from error


class _Reader:
    def __init__(self, source: Place, known: Sequence[str], *, is_file: bool, skip_others: bool) -> None:
        self.source, self.known, self.is_file, self.skip_others = source, known, is_file, skip_others
        self.parser = expat.ParserCreate()
        self.opened = 0
        self.closed: list[str] = []
        # Elements below this depth are inside a command, and mean nothing here.
        self.deepest = 0
        self.times: list[str] = []
        self.time_lines: list[int] = []
        # By all but the value. Each has the positions of its times.
        self.alike: dict[tuple[str, ...], tuple[SetParam, list[int]]] = {}

    def here(self) -> Place:
        return Place(self.source.file, self.parser.CurrentLineNumber if self.is_file else self.source.line)

    def read(self, text: str | bytes) -> list[SetParam]:
        self.parser.StartElementHandler = self.start
        self.parser.EndElementHandler = self.closed.append
        self.parser.EntityDeclHandler = self.refuse_entity
        self.parser.Parse(text, True)
        seconds = self.seconds()
        for commands, times in self.alike.values():
            commands.seconds.extend(map(seconds.__getitem__, times))
        return [commands for commands, _ in self.alike.values()]

    def refuse_entity(self, *_details: object) -> None:
        raise UserError("a script must not define entities", self.here())

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        depth = self.opened - len(self.closed)
        self.opened += 1
        if depth >= _DEEPEST:
            raise UserError("the script is nested too deeply", self.here())
        if depth > self.deepest:
            return
        line = self.parser.CurrentLineNumber if self.is_file else self.source.line
        if depth == 1:
            self.times.append(attributes.pop("t", "") or self.need(tag, attributes, "t"))
            self.time_lines.append(line)
        if tag == "at" or not depth:
            self.deepest = depth + 1
            return
        self.deepest = depth
        given = "value" if "value" in attributes else "expr"
        expression = attributes.pop(given, None)
        key = (tag, given, *attributes, *attributes.values())
        if not expression or key not in self.alike:
            first = self.command(tag, attributes if expression is None else attributes | {given: expression})
            if not first:
                return
            self.alike.setdefault(key, (first, []))
        commands, times = self.alike[key]
        times.append(len(self.times) - 1)
        commands.expressions.append(expression or "")
        commands.lines.append(line)
        commands.positions.append(self.opened)

    def need(self, tag: str, attributes: dict[str, str], name: str) -> str:
        if not attributes.get(name):
            raise UserError(f"<{tag}> needs the attribute '{name}'", self.here())
        return attributes[name]

    def command(self, tag: str, attributes: dict[str, str]) -> SetParam | None:
        need = partial(self.need, tag, attributes)
        if tag == "set-param":
            if ("value" in attributes) == ("expr" in attributes):
                raise UserError("<set-param> needs either 'value' or 'expr'", self.here())
            if "expr" in attributes:
                need("expr")
            return SetParam(need("module"), need("par"), self.source.file, is_value="value" in attributes)
        if tag == "set-channel-param" and tag in self.known:
            gate = attributes.get("src-gate", "")
            towards = "" if gate else attributes.get("dest-module", "")
            if not gate and not towards:
                raise UserError("<set-channel-param> needs either 'dest-module' or 'src-gate'", self.here())
            module, name, _ = map(need, ("src-module", "par", "value"))
            return SetParam(module, name, self.source.file, gate, towards)
        if self.skip_others:
            return None
        hint = nearest(tag, ["at", *self.known])
        raise UnsupportedError(f"the embedded engine has no command <{tag}>.{hint} {INET_HINT}", self.here())

    def seconds(self) -> list[float]:
        plain = read_literals(self.times, "s", may_lack_unit=True)
        if plain is not None:
            return plain
        found = []
        for text, line in zip(self.times, self.time_lines, strict=True):
            with blamed_on(Place(self.source.file, line)):
                found.append(_seconds(text))
        return found


def _seconds(text: str) -> float:
    """Unlike a parameter, this time may come without a unit."""
    if not re.fullmatch(r"\s*[0-9.][0-9a-zE.\s-]*", text):
        raise UserError(f't="{text}" is not a time such as 10s')
    time = as_quantity(evaluate(text))
    seconds = time.to("s") if time.unit else time.number
    if not math.isfinite(seconds):
        raise UserError(f't="{text}" is not a finite time')
    return seconds
