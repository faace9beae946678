"""`rcpsim report`."""

import base64
import math
import re
from collections.abc import Sequence
from pathlib import Path

from rcpsim.errors import FailureError
from rcpsim.ownership.register import check_folders, check_replaceable, is_own, publish, staging
from rcpsim.report.cautions import cautions
from rcpsim.report.figures import Figure, draw_figures, figure_files
from rcpsim.report.recipes import recipes
from rcpsim.results import tables
from rcpsim.results.data import RunResults, in_base_unit, plain
from rcpsim.results.load import load_overlaid
from rcpsim.results.overview import NOTE, overview
from rcpsim.results.versions import rcpsim_version
from rcpsim.templating import templates

_COMPARISON = Path("results") / "comparison"
_MEDIA_TYPES = {"png": "image/png", "pdf": "application/pdf", "csv": "text/csv;charset=utf-8"}
_NUMBER_CELL = re.compile(r"(-?[0-9.]+(?:[eE][+-]?[0-9]+)?[A-Za-z]*)(?: ±.*)?")


def write_report(folders: Sequence[Path], out: Path | None = None, autoplay: bool = False) -> Path:
    """Writes one page that needs no other file, and returns its path. With `autoplay`, plots play when it opens."""
    runs = load_overlaid(folders)
    out = out or (folders[0] if len(folders) == 1 else _COMPARISON)
    check_report_folder(out)
    earlier = figure_files(out)
    with staging(out) as stage:
        tables.export(runs, stage / "tables")
        try:
            figures = draw_figures(stage, out)
        except FailureError:
            # The tables are of use without R.
            publish(stage / "tables", out / "tables")
            raise
        (stage / "index.html").write_text(_page(runs, figures, stage, autoplay), encoding="utf-8")
        outdated = [file for file in earlier if is_own(file) and not (stage / file.relative_to(out)).exists()]
        publish(stage, out)
    for file in outdated:
        file.unlink()
    return out / "index.html"


def check_report_folder(out: Path) -> None:
    """Finds, before the slow work, what is in the way of any report."""
    check_folders([out / "tables", out / "figures"])
    check_replaceable([out / "index.html", out / "tables" / "figures.csv"])


def _page(runs: Sequence[RunResults], figures: list[Figure], folder: Path, autoplay: bool) -> str:
    if autoplay:
        # What plays should be in view.
        figures.sort(key=lambda figure: not figure.panels)
    studies = [
        _study([run for run in runs if run.study == name], [f for f in figures if runs[f.run_id].study == name])
        for name in dict.fromkeys(run.study for run in runs)
    ]

    def embedded(figure: Figure, ending: str) -> str:
        content = (folder / "figures" / f"{figure.file}.{ending}").read_bytes()
        return f"data:{_MEDIA_TYPES[ending]};base64,{base64.b64encode(content).decode()}"

    return (
        templates(Path(__file__).parent)
        .get_template("page.html")
        .render(
            studies=studies,
            note=NOTE,
            version=rcpsim_version(),
            autoplay=autoplay,
            embedded=embedded,
            sort_key=_sort_key,
        )
    )


def _study(runs: Sequence[RunResults], figures: Sequence[Figure]) -> dict[str, object]:
    headings, rows = overview(runs)
    return {
        "name": runs[0].study,
        "descriptions": [text for text in dict.fromkeys(run.description for run in runs) if text],
        "facts": _facts(runs),
        "cautions": cautions(runs),
        "figures": figures,
        "headings": headings,
        "rows": rows,
        "recipes": recipes(runs),
    }


def _facts(runs: Sequence[RunResults]) -> list[tuple[str, str]]:
    """What was run: each heading with the values that it takes."""
    facts = [
        ("Folders", [run.folder for run in runs]),
        ("Runs", [str(len(runs))]),
        ("Engine", [run.engine for run in runs]),
        ("Network", [run.attributes.get("network", "") for run in runs]),
        ("Simulated time", [run.settings.get("sim-time-limit", "") for run in runs]),
        ("Warm-up", [run.settings.get("warmup-period", "") for run in runs]),
        *((f"${name}", [plain(run.variables.get(name, "")) for run in runs]) for name in tables.variable_names(runs)),
    ]
    return [(heading, ", ".join(dict.fromkeys(filter(None, values)))) for heading, values in facts if any(values)]


def _sort_key(cell: str) -> float | None:
    """A cell's mean or value in its base unit, so that 500kbps comes before 2Mbps. None for text."""
    found = _NUMBER_CELL.fullmatch(cell)
    number = in_base_unit(found[1])[0] if found else math.nan
    return number if math.isfinite(number) else None
