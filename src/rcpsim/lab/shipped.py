"""The lessons that come with rcpsim: the demonstrations of Qtenv, and a sandbox."""

import json
import sys
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import suppress
from pathlib import Path

from rcpsim.lab.lesson import describe_lesson
from rcpsim.lab.parts import built_parts, digest_of
from rcpsim.locations import DEMONSTRATIONS, NED_FOLDER, ROOT, SANDBOX, SIMULATIONS
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import IniFile
from rcpsim.ownership.replacing import replacing
from rcpsim.scenario.encoding import Scenario

if sys.version_info >= (3, 11):
    import tomllib
else:
    import tomli as tomllib


def shipped_texts() -> dict[str, Scenario]:
    return tomllib.loads(Path(__file__).with_name("lessons.toml").read_text(encoding="utf-8"))


def demonstrations() -> dict[str, Config]:
    files = map(IniFile, DEMONSTRATIONS)
    return {name: config for ini in files for name in ini.sections if not (config := Config(ini, name)).is_abstract}


def shipped_lessons() -> Iterator[Scenario]:
    """They take some seconds each to work out, so they are kept beside the built parts."""
    parts = built_parts()
    studies = [*SIMULATIONS.glob("*.ini"), *DEMONSTRATIONS, SANDBOX, *SANDBOX.parent.glob("*.xml")]
    code = [path for path in sorted(Path(__file__).parents[1].iterdir()) if path != ROOT]
    kept, digest = parts / "lessons.json", digest_of(*code, NED_FOLDER, *sorted(studies), parts / "digest")
    lessons = None
    with suppress(OSError, ValueError, KeyError):
        lessons = json.loads(kept.read_bytes())[digest]
    if lessons is None:
        with ProcessPoolExecutor() as pool:
            lessons = [*pool.map(_lesson_named, _configs())]
        with suppress(OSError), replacing(kept) as file:
            file.write(json.dumps({digest: lessons}).encode())
    yield from lessons


def _configs() -> dict[str, Config]:
    return demonstrations() | {"Sandbox": Config(IniFile(SANDBOX), "Sandbox")}


def _lesson_named(name: str) -> Scenario:
    return describe_lesson(_configs()[name].runs[0], shipped_texts()[name])
