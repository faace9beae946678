"""Has the R package draw a folder's figures."""

import csv
import os
import subprocess
from dataclasses import dataclass, fields
from pathlib import Path

from rcpsim.errors import FailureError
from rcpsim.locations import R_PACKAGE, find_rscript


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


def draw_figures(folder: Path) -> list[Figure]:
    """The tables must be there already. Figures of an earlier report that no longer apply are removed."""
    rscript = find_rscript()
    if rscript is None:
        raise FailureError(
            f"the figures need R, which was not found. Run: make setup-r. The tables are in {folder}/tables"
        )
    earlier = {Path(row["file"]).name for row in _rows(folder, "figures")}
    done = subprocess.run(
        [rscript, "--vanilla", R_PACKAGE / "tools" / "draw.R", R_PACKAGE, "."],
        cwd=folder,
        env={"LANG": "C.UTF-8"} | dict(os.environ),
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        check=False,
    )
    if done.returncode:
        advice = "\nRun: make setup-r" if "there is no package" in done.stderr else ""
        raise FailureError(f"R could not draw the figures:\n{done.stderr.strip()}{advice}")
    panels: dict[str, list[Panel]] = {}
    for row in _rows(folder, "panels"):
        panels.setdefault(row["file"], []).append(Panel(*(float(row[edge.name]) for edge in fields(Panel))))
    figures = [
        Figure(int(row["id"]), row["file"], row["title"], int(row["columns"]) > 2, panels.get(row["file"], []))
        for row in _rows(folder, "figures")
    ]
    for name in earlier - {figure.file for figure in figures}:
        for ending in ("png", "pdf", "csv"):
            (folder / "figures" / f"{name}.{ending}").unlink(missing_ok=True)
    return figures


def _rows(folder: Path, table: str) -> list[dict[str, str]]:
    listing = folder / "tables" / f"{table}.csv"
    if not listing.exists():
        return []
    with listing.open(newline="", encoding="utf-8") as file:
        return list(csv.DictReader(file))
