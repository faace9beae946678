"""Reads the XML script of INET's ScenarioManager, keeping the line of each element."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from rcpsim.errors import INET_HINT, Place, UnsupportedError, UserError, blamed_on, nearest
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.values import Xml, as_quantity


@dataclass(frozen=True)
class SetParam:
    seconds: float
    module: str
    parameter: str
    expression: str
    place: Place
    # For a channel's parameter, one of these says which connection of the module is meant.
    gate: str = ""
    towards: str = ""
    # It came as `value`, which for a string is the text itself, without quotes.
    is_value: bool = False


@dataclass
class _Element:
    tag: str
    attributes: dict[str, str]
    place: Place
    children: list["_Element"] = field(default_factory=list)

    def need(self, name: str) -> str:
        if not self.attributes.get(name):
            raise UserError(f"<{self.tag}> needs the attribute '{name}'", self.place)
        return self.attributes[name]


def read_script(
    script: Xml, folder: Path, written_at: Place, known: Sequence[str], *, skip_others: bool
) -> list[SetParam]:
    """In the order written. Commands other than `at` and those that are `known` are refused, or else skipped."""
    changes: list[SetParam] = []
    for element in _parse(script, folder, written_at).children:
        with blamed_on(element.place):
            changes += _commands(element, _seconds(element.need("t")), known, skip_others)
    return changes


def _commands(element: _Element, seconds: float, known: Sequence[str], skip_others: bool) -> Iterator[SetParam]:
    if element.tag == "at":
        for child in element.children:
            yield from _commands(child, seconds, known, skip_others)
    elif element.tag == "set-param":
        if ("value" in element.attributes) == ("expr" in element.attributes):
            raise UserError("<set-param> needs either 'value' or 'expr'", element.place)
        is_value = "value" in element.attributes
        expression = element.attributes["value"] if is_value else element.need("expr")
        yield SetParam(
            seconds, element.need("module"), element.need("par"), expression, element.place, is_value=is_value
        )
    elif element.tag == "set-channel-param" and element.tag in known:
        gate = element.attributes.get("src-gate", "")
        towards = "" if gate else element.attributes.get("dest-module", "")
        if not gate and not towards:
            raise UserError("<set-channel-param> needs either 'dest-module' or 'src-gate'", element.place)
        module, name, value = map(element.need, ("src-module", "par", "value"))
        yield SetParam(seconds, module, name, value, element.place, gate, towards)
    elif not skip_others:
        hint = nearest(element.tag, ["at", *known])
        raise UnsupportedError(f"the embedded engine has no command <{element.tag}>.{hint} {INET_HINT}", element.place)


def _seconds(text: str) -> float:
    """Unlike a parameter, this time may come without a unit."""
    if not re.fullmatch(r"\s*[0-9.][0-9a-zE.\s-]*", text):
        raise UserError(f't="{text}" is not a time such as 10s')
    time = as_quantity(evaluate(text))
    seconds = time.to("s") if time.unit else time.number
    if not math.isfinite(seconds):
        raise UserError(f't="{text}" is not a finite time')
    return seconds


def _parse(script: Xml, folder: Path, written_at: Place) -> _Element:
    file = folder / script.text if script.is_file else None
    parser = expat.ParserCreate()
    open_elements = [_Element("", {}, written_at)]

    def here() -> Place:
        return Place(file, parser.CurrentLineNumber) if file else written_at

    def start(tag: str, attributes: dict[str, str]) -> None:
        if len(open_elements) > 100:
            raise UserError("the script is nested too deeply", here())
        element = _Element(tag, attributes, here())
        open_elements[-1].children.append(element)
        open_elements.append(element)

    def refuse_entity(*_details: object) -> None:
        raise UserError("a script must not define entities", here())

    parser.StartElementHandler = start
    parser.EndElementHandler = lambda _tag: open_elements.pop()
    parser.EntityDeclHandler = refuse_entity
    try:
        parser.Parse(file.read_bytes() if file else script.text, True)
    except OSError as error:
        raise UserError(f"cannot read {file}: {error.strerror}", written_at) from error
    except expat.ExpatError as error:
        raise UserError(f"this is not well-formed XML: {expat.ErrorString(error.code)}", here()) from error
    return open_elements[0].children[0]
