"""Writes the results that the manual quotes, from runs of the shipped studies.

    fill.py [--check] [--runs DIR] [PAGE...]

What stands on a page between `<!-- make manual: NAME -->` and `<!-- end -->` is made by the macro NAME, in one of the
templates beside this file. With --check nothing is written, and a page that is out of date is an error.
"""

import argparse
import os
import re
import subprocess
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from studies import Study, scores, study

from rcpsim.locations import ROOT

_HERE = Path(__file__).parent
_PASSAGE = re.compile(r"^(<!-- make manual: (\w+) -->\n).*?^(<!-- end -->)", re.MULTILINE | re.DOTALL)


def _table_of(script: str) -> str:
    printed = subprocess.run([sys.executable, ROOT / script], stdout=subprocess.PIPE, text=True, check=True).stdout
    return "\n".join(line for line in printed.splitlines() if line.startswith("|"))


def _macros(page: Path, runs: Path, *, draws: bool) -> dict[str, Callable[[], str]]:
    def figure(of: Study, name: str, stem: str, description: str) -> str:
        file = ROOT / "docs" / "figures" / f"{stem}.png"
        if draws:
            of.draw(name, file)
        return f"![{description}]({os.path.relpath(file, page.parent)})"

    environment = Environment(loader=FileSystemLoader(_HERE), undefined=StrictUndefined, trim_blocks=True)
    environment.globals.update(
        study=partial(study, runs), scores=partial(scores, runs), figure=figure, table_of=_table_of
    )
    modules = (environment.get_template(file.name).module for file in _HERE.glob("*.j2"))
    return {name: macro for module in modules for name, macro in vars(module).items()}


def filled(page: Path, runs: Path, *, draws: bool) -> str:
    macros = _macros(page, runs, draws=draws)
    return _PASSAGE.sub(
        lambda found: f"{found[1]}\n{macros[found[2]]().strip()}\n\n{found[3]}", page.read_text(encoding="utf-8")
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--runs", type=Path, default=ROOT / "results" / "manual")
    parser.add_argument("pages", nargs="*", type=Path)
    given = parser.parse_args()
    for page in given.pages or [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]:
        text = filled(page.resolve(), given.runs, draws=not given.check)
        if text != page.read_text(encoding="utf-8"):
            if given.check:
                sys.exit(f"{page} is out of date: run make manual")
            page.write_text(text, encoding="utf-8")
            print(f"Rewrote {page}")


if __name__ == "__main__":
    main()
