"""Puts the lessons and the built parts into one HTML file."""

import base64
import gzip
import json
from collections.abc import Iterator
from pathlib import Path

from markupsafe import Markup

from rcpsim import __version__
from rcpsim.errors import UserError
from rcpsim.lab.choices import protocols, queue_for, queue_types
from rcpsim.lab.lesson import describe_lesson
from rcpsim.lab.parts import built_parts
from rcpsim.omnet.config import Run, text_option
from rcpsim.omnet.ini import GENERAL
from rcpsim.omnet.ned import NedType, simple_name
from rcpsim.ownership.replacing import replacing
from rcpsim.scenario.encoding import Scenario
from rcpsim.scenario.gains import stable_boundary
from rcpsim.templating import templates

DEFAULT_PAGE = Path("results", "lab.html")
_MARK = b'<meta name="generator" content="rcpsim lab'


def own_lesson(run: Run) -> Scenario:
    config = run.config
    names = config.name, config.ini.path.stem, simple_name(run.variables["network"])
    return describe_lesson(run, {"title": next((name for name in names if name not in (GENERAL, "omnetpp")), GENERAL)})


def write_page(lessons: Iterator[Scenario], out: Path) -> None:
    _check_is_free(out)
    described = [*lessons]
    parts = built_parts()
    library = {
        "version": __version__,
        "protocols": {name: _looks(each) | {"queue": queue_for(name)} for name, each in protocols().items()},
        "queues": {name: _looks(each) for name, each in queue_types().items()},
        "stableGains": stable_boundary(),
        "lessons": [{"name": each["name"], "title": each["title"], "packed": _packed(each)} for each in described],
    }
    page = templates(Path(__file__).parent).get_template("page.html")
    text = page.render(
        version=__version__,
        library=library,
        engine=_packed((parts / "engine.wasm").read_bytes()),
        worker=_packed((parts / "worker.js").read_bytes()),
        script=Markup((parts / "page.js").read_text(encoding="utf-8")),
        style=Markup((parts / "page.css").read_text(encoding="utf-8")),
        licences=(parts / "licences.txt").read_text(encoding="utf-8"),
    )
    try:
        out.parent.mkdir(parents=True, exist_ok=True)
        with replacing(out) as file:
            file.write(text.encode(errors="replace"))
    except OSError as error:
        raise UserError(f"cannot write {out}: {error.strerror}") from error


def _check_is_free(out: Path) -> None:
    if out.is_dir():
        raise UserError(f"{out} is a folder. Name the page: --out {out / 'lab.html'}")
    if out.is_file() and out.stat().st_size:
        with out.open("rb") as file:
            if _MARK not in file.read(1000):
                raise UserError(f"{out} is in the way, and is no page of the lab. Move it, or choose another --out.")
    elif out.exists() and not out.is_file():
        raise UserError(f"{out} is not a plain file")


def _looks(scheme: NedType) -> Scenario:
    wanted = ("label", "colour", "needs", "feedback")
    return {name: text_option(scheme.properties[name]) for name in wanted if name in scheme.properties}


def _packed(content: bytes | Scenario) -> str:
    data = content if isinstance(content, bytes) else json.dumps(content, separators=(",", ":")).encode()
    return base64.b64encode(gzip.compress(data, mtime=0)).decode()
