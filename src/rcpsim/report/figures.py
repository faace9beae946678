"""Has the R package draw a folder's figures."""

import csv
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

from rcpsim.errors import FailureError
from rcpsim.locations import R_PACKAGE, find_rscript


@dataclass(frozen=True)
class Figure:
    study: str
    # In figures/, without its ending.
    file: str
    title: str


def draw_figures(folder: Path) -> list[Figure]:
    """The tables must be there already. Figures of an earlier report that no longer apply are removed."""
    rscript = find_rscript()
    if rscript is None:
        raise FailureError(
            f"the figures need R, which was not found. Run: make setup-r. The tables are in {folder}/tables"
        )
    earlier = _listed(folder)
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
    figures = _listed(folder)
    for name in {Path(figure.file).name for figure in earlier} - {figure.file for figure in figures}:
        for ending in ("png", "pdf"):
            (folder / "figures" / f"{name}.{ending}").unlink(missing_ok=True)
    return figures


def _listed(folder: Path) -> list[Figure]:
    listing = folder / "tables" / "figures.csv"
    if not listing.exists():
        return []
    with listing.open(newline="", encoding="utf-8") as file:
        return [Figure(row["study"], row["file"], row["title"]) for row in csv.DictReader(file)]
