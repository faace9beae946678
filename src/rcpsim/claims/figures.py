"""One of the report's figures for each study that a claim is about."""

import os
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from pathlib import Path

from rcpsim.claims.ledger import Paper
from rcpsim.ownership.register import publish, staging
from rcpsim.results import tables
from rcpsim.results.data import RunResults
from rcpsim.rscript import call_r
from rcpsim.run.local import processor_count
from rcpsim.templating.pictures import ENDINGS

_FOLDER = Path("figures") / "claims"


@dataclass(frozen=True)
class Sketch:
    results: Path
    figure: str
    stem: Path


def stem_of(paper: str, study: str) -> Path:
    """Of a study's images, relative to the pages."""
    return _FOLDER / f"{paper}-{study}"


def images_of(paper: str, study: str) -> list[Path]:
    return [Path(f"{stem_of(paper, study)}{ending}.png") for ending in ENDINGS.values()]


def prepare(paper: Paper, study: str, runs: list[RunResults], folder: Path) -> Sketch:
    # As in a report, plots against time show the first repetition.
    drawn = [replace(run, study=run.config, vectors={} if run.repetition else run.vectors) for run in runs]
    with staging(folder) as stage:
        tables.export(drawn, stage / "tables")
        publish(stage, folder)
    return Sketch(folder, paper.studies[study].figure, stem_of(paper.name, study))


def draw(sketches: list[Sketch], out: Path, jobs: int | None) -> None:
    """`out` is a staging folder."""
    (out / _FOLDER).mkdir(parents=True, exist_ok=True)
    count = min(jobs or processor_count(), processor_count(), len(sketches))

    # R takes longer to start than to draw, so each process gets a list.
    def draw_share(share: int) -> None:
        listing = out / _FOLDER / f"list-{share}.csv"
        rows = [(os.path.relpath(s.results, out), s.figure, str(s.stem)) for s in sketches[share::count]]
        tables.write(listing, [("results", "figure", "stem"), *rows])
        call_r("draw_listed_figures", "draw the figures of the claims", out, listing=str(listing.relative_to(out)))
        listing.unlink()

    with ThreadPoolExecutor(count) as pool:
        list(pool.map(draw_share, range(count)))
