"""Has the R package draw a folder's figures."""

import csv
import sys
from dataclasses import dataclass, fields
from pathlib import Path

from rcpsim.rscript import call_r


@dataclass(frozen=True)
class Panel:
    """Its edges, as shares of the image from the top left, and the times at the left and the right one."""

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
    # Whether its text would be too small at half the width of the page.
    is_wide: bool
    # Only a plot against time has them.
    panels: list[Panel]


def draw_figures(folder: Path, shown_as: Path) -> list[Figure]:
    """The tables must be there already."""
    said = call_r("draw_report", f"draw the figures of the tables in {shown_as}/tables", folder, folder=".")
    for line in said.splitlines():
        print(f"rcpsim: warning: {line}", file=sys.stderr)
    panels: dict[str, list[Panel]] = {}
    for row in _rows(folder, "panels"):
        panels.setdefault(row["file"], []).append(Panel(*(float(row[edge.name]) for edge in fields(Panel))))
    return [
        Figure(int(row["id"]), row["file"], row["title"], int(row["columns"]) > 2, panels.get(row["file"], []))
        for row in _rows(folder, "figures")
    ]


def figure_files(folder: Path) -> set[Path]:
    """Those that the report in the folder lists."""
    names = {Path(row["file"]).name for row in _rows(folder, "figures")}
    return {folder / "figures" / f"{name}.{ending}" for name in names for ending in ("png", "pdf", "csv")}


def _rows(folder: Path, table: str) -> list[dict[str, str]]:
    listing = folder / "tables" / f"{table}.csv"
    if not listing.exists():
        return []
    with listing.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
