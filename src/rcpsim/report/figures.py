"""Has the R package draw a folder's figures."""

import csv
import sys
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from rcpsim.results.words import capitalized, word_for
from rcpsim.rscript import call_r
from rcpsim.templating.pictures import ENDINGS

_EDGES = ("left", "right", "top", "bottom", "start", "end")


@dataclass(frozen=True)
class Panel:
    """Its edges, as shares of the frame's image from the top left, and the times at the left and the right one."""

    frame: str
    left: float
    right: float
    top: float
    bottom: float
    start: float
    end: float


@dataclass(frozen=True)
class Figure:
    # The position of one of its study's runs in the exported tables.
    run_id: int
    # In figures/, without its ending.
    file: str
    title: str
    # The scalar that it shows, if it is just one.
    result: str
    legend: str
    # Among the few that lead the page, from 1; and 0 for the rest.
    rank: int
    # Only a plot against time has them.
    panels: list[Panel]

    @property
    def meaning(self) -> str:
        word = word_for("result", self.result)
        return f"{capitalized(word.meaning)}." if word and word.meaning else ""


def draw_figures(folder: Path, shown_as: Path, size_unit: str, on_progress: Callable[[float], None]) -> list[Figure]:
    """The tables must be there already."""

    def hear(line: str) -> None:
        if line.startswith("progress "):
            on_progress(float(line.split()[1]))
        else:
            print(f"rcpsim: warning: {line}", end="", file=sys.stderr)

    purpose = f"draw the figures of the tables in {shown_as}/tables"
    call_r("draw_report", purpose, folder, hear, folder=".", size_unit=size_unit, progress=1)
    panels: dict[str, list[Panel]] = {}
    for row in _rows(folder, "panels"):
        panels.setdefault(row["file"], []).append(Panel(row["frame"], *(float(row[edge]) for edge in _EDGES)))
    return [
        Figure(
            int(row["id"]),
            row["file"],
            row["title"],
            row["result"],
            row["legend"],
            int(row["rank"] or 0),
            panels.get(row["file"], []),
        )
        for row in _rows(folder, "figures")
    ]


def figure_files(folder: Path) -> set[Path]:
    """Those that the report in the folder lists."""
    names = {Path(row["file"]).name for row in _rows(folder, "figures")}
    endings = [".csv", *(f"{frame}.{kind}" for frame in ENDINGS.values() for kind in ("png", "pdf"))]
    return {folder / "figures" / f"{name}{ending}" for name in names for ending in endings}


def _rows(folder: Path, table: str) -> list[dict[str, str]]:
    listing = folder / "tables" / f"{table}.csv"
    if not listing.exists():
        return []
    with listing.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
