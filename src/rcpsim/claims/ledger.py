"""Reads a paper's claims.toml. docs/development.md describes the format."""

import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from rcpsim.claims.expectation import Expectation
from rcpsim.errors import Place, UserError, blamed_on, nearest
from rcpsim.locations import SIMULATIONS

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


@dataclass(frozen=True)
class Study:
    """The runs that claims are measured on."""

    name: str
    ini: Path
    config: str
    runs: str = ""
    set: list[str] = field(default_factory=list)
    repeat: int | None = None
    # Conditions on the iteration variables, by the names that measures use.
    cases: dict[str, str] = field(default_factory=dict)
    # One of the report's; by default its first.
    figure: str = ""
    is_shortened: bool = False
    is_scaled_down: bool = False

    @property
    def settings(self) -> list[str]:
        return [*self.set, *([f"repeat = {self.repeat}"] if self.repeat else [])]


@dataclass(frozen=True)
class Measure:
    study: str
    measure: str
    where: str = ""
    each: str = ""
    take: str = "worst"


@dataclass(frozen=True)
class Variant:
    """The claim's quantity with something changed, or another that sheds light on it."""

    change: str
    measure: Measure
    # What the paper leaves open, if the change is another choice of that.
    open: str = ""
    # The mechanism that the change takes away.
    cause: str = ""
    # In place of the measure: a script of tests/witness with its arguments, and what it gave for each seed.
    ns2: str = ""
    gave: list[float] = field(default_factory=list)

    @property
    def is_judged(self) -> bool:
        return bool(self.open or self.cause or self.ns2)


@dataclass(frozen=True)
class Claim:
    section: str
    says: str
    measure: Measure
    expected: Expectation
    # The paper's words, if the number for them is not the paper's.
    ours: str
    # What the paper leaves open that no variant can try, and that could explain a miss.
    open: str
    note: str
    variants: list[Variant]
    place: Place


@dataclass(frozen=True)
class OpenPoint:
    what: str
    chosen: str


@dataclass(frozen=True)
class Paper:
    name: str
    title: str
    summary: str
    studies: dict[str, Study]
    claims: list[Claim]
    left_open: dict[str, OpenPoint]
    # The reason for each figure or table that no claim is about.
    left_out: dict[str, str]


def shipped_ledgers(name: str | None = None) -> list[Path]:
    found = {file.parent.name: file for file in sorted(SIMULATIONS.glob("*/claims.toml"))}
    if name is not None and name.lower() not in found:
        raise UserError(f"there is no paper '{name}', only {', '.join(found)}")
    return list(found.values()) if name is None else [found[name.lower()]]


def read_paper(file: Path, scale: str) -> Paper:
    text = file.read_text(encoding="utf-8")
    lines = [number for number, line in enumerate(text.splitlines(), 1) if line == "[[claim]]"]
    place = Place(file)
    try:
        data = tomllib.loads(text)
        studies = {name: _study(name, file.parent, scale, **_entry_of(name, data)) for name in data["study"]}
        left_open = {name: OpenPoint(**entry) for name, entry in data.get("left-open", {}).items()}
        summary = " ".join(data.get("summary", "").split())
        paper = Paper(file.parent.name, data["title"], summary, studies, [], left_open, data.get("left-out", {}))
        for line, entry in zip(lines, data["claim"], strict=True):
            with blamed_on(place := Place(file, line)):
                paper.claims.append(_claim(place, paper, **entry))
        return paper
    except KeyError as error:
        raise UserError(f"{error} is missing", place) from error
    except (TypeError, ValueError) as error:
        raise UserError(str(error), place) from error


def _entry_of(study: str, data: dict[str, Any]) -> dict[str, Any]:
    """With what it takes over from the study that it is like, or else from [every-study]."""
    own = dict(data["study"][study])
    base = _entry_of(own.pop("like"), data) if "like" in own else data.get("every-study", {}) | {"config": study}
    return base | own | {"quick": base.get("quick", {}) | own.get("quick", {})}


def _study(name: str, folder: Path, scale: str, /, ini: str, quick: dict[str, Any], **given: Any) -> Study:
    if scale == "quick" and quick:
        # A config of its own brings its own length.
        given |= {"set": []} if "config" in quick else {}
        given |= quick | {"is_shortened": True, "is_scaled_down": set(quick) != {"repeat"}}
    given["set"] = [*given.get("set", []), *given.pop("change", [])]
    return Study(name, folder / ini, **given)


def _claim(place: Place, paper: Paper, /, section: str, says: str, published: str, **given: Any) -> Claim:
    expected = Expectation.read(published, given.pop("tolerance", ""))
    ours, left_open, note = given.pop("ours", ""), _open_point(paper, given), given.pop("note", "")
    listed = given.pop("variant", [])
    variants = [_variant(paper, given, variant) for variant in listed]
    return Claim(section, says, _measure(paper, given), expected, ours, left_open, note, variants, place)


def _variant(paper: Paper, of_claim: dict[str, Any], given: dict[str, Any]) -> Variant:
    change, left_open = given.pop("with"), _open_point(paper, given)
    evidence = {key: given.pop(key) for key in ("cause", "ns2", "gave") if key in given}
    if ("ns2" in evidence) != bool(evidence.get("gave")):
        raise UserError("ns2 and gave go together")
    return Variant(change, _measure(paper, of_claim | given), left_open, **evidence)


def _measure(paper: Paper, given: dict[str, Any]) -> Measure:
    measure = Measure(**given)
    if measure.study not in paper.studies:
        raise UserError(f"there is no study '{measure.study}'.{nearest(measure.study, paper.studies)}")
    return measure


def _open_point(paper: Paper, given: dict[str, Any]) -> str:
    """Takes it out of `given`."""
    name = given.pop("open", None)
    if name is not None and name not in paper.left_open:
        raise UserError(f"[left-open] has no '{name}'.{nearest(name, paper.left_open)}")
    return "" if name is None else paper.left_open[name].what
