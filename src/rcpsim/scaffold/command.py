"""Writes a plug-in's files from the templates beside this one."""

import re
import shlex
import sys
from pathlib import Path

from rcpsim.errors import UserError
from rcpsim.omnet.ned import package_in
from rcpsim.omnet.own_types import package_root
from rcpsim.scenario.functions import sender_type
from rcpsim.scenario.library import embedded_library
from rcpsim.templating import templates

_NAME = re.compile(r"[a-z][a-z0-9]*(-[a-z][a-z0-9]*)*")
_LONGEST_NAME = 40
_NED_KEYWORDS = """allowunconnected bool channel channelinterface connections const default double exists extends false
    for gates if import index inf inout input int like module moduleinterface nan network null nullptr object output
    package parameters parent property simple sizeof string submodules this true typename types undefined volatile xml
    xmldoc"""


def write_plug_in(folder: Path, kind: str) -> None:
    """`kind` is sender or router."""
    name = folder.name
    _check_name(name)
    title = sender_type(name).removesuffix("Sender")
    ned_type = title + {"sender": "Sender", "router": "Queue"}[kind]
    _check_is_free(name, ned_type)
    package = _package_for(folder.resolve())
    files = {
        f"{title}.cc": f"{kind}.cc.in",
        f"{ned_type}.ned": f"{kind}.ned.in",
        "study.ini": f"{kind}.ini.in",
        f"test_{name.replace('-', '_')}.py": "test.py.in",
        ".gitignore": "gitignore.in",
        **({"package.ned": "package.ned.in"} if package else {}),
    }
    if taken := [folder / file for file in files if (folder / file).exists()]:
        raise UserError(f"{taken[0]} is there already, so nothing was written; choose another name")
    environment = templates(Path(__file__).parent)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        for file, template in files.items():
            text = environment.get_template(template).render(name=name, title=title, kind=kind, package=package)
            with (folder / file).open("x", encoding="utf-8") as written:
                print(text, file=written)
    except OSError as error:
        raise UserError(f"cannot write {error.filename or folder}: {error.strerror}") from error
    out = shlex.quote(f"results/{name}")
    print(
        f"Wrote {folder}/. The scheme is in {title}.cc, and its parameters are in {ned_type}.ned. Next:\n"
        f"  rcpsim run {shlex.quote(str(folder / 'study.ini'))} --out {out}\n  rcpsim report {out}\n"
        f"  {shlex.join([sys.executable, '-m', 'unittest', 'discover', '-s', str(folder)])}"
    )


def _check_name(name: str) -> None:
    if not _NAME.fullmatch(name) or len(name) > _LONGEST_NAME:
        plain = re.sub(r"(?<=[a-z0-9])(?=[A-Z])|[_ ]", "-", name).lower()
        example = plain if _NAME.fullmatch(plain) and len(plain) <= _LONGEST_NAME else "my-tcp2"
        raise UserError(
            f"'{name}' cannot name a scheme. Take up to {_LONGEST_NAME} small letters and digits, in words that begin "
            f"with a letter and have hyphens between them, such as {example}"
        )


def _check_is_free(name: str, ned_type: str) -> None:
    stock = embedded_library()
    schemes = (stock.get(other).properties.get("scheme") for other in stock.names())
    if name in schemes or ned_type.lower() in map(str.lower, stock.names()):
        raise UserError(f"rcpsim has a scheme or a type of that name; choose another, such as my-{name}")


def _package_for(folder: Path) -> str:
    """With one that is named after it, the folder is sound both by itself and inside another folder of NED files."""
    root = package_root(folder.parent)
    above = [package_in(root / "package.ned"), *folder.parent.relative_to(root).parts] if root else []
    package = ".".join(filter(None, [*above, folder.name]))
    if all(re.fullmatch(r"[A-Za-z_]\w*", word) and word not in _NED_KEYWORDS.split() for word in package.split(".")):
        return package
    if root:
        raise UserError(
            f"{root} is a NED package, in which this folder would be '{package}'. NED allows no hyphen or keyword "
            "there: choose another name or place"
        )
    return ""
