"""`rcpsim report`."""

from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from rcpsim import __version__
from rcpsim.report.figures import draw_figures
from rcpsim.results import tables
from rcpsim.results.load import load_runs
from rcpsim.results.overview import NOTE, overview


def write_report(folder: Path) -> Path:
    runs = load_runs(folder)
    tables.export(runs, folder / "tables")
    figures = draw_figures(folder)
    studies = []
    for name in dict.fromkeys(run.study for run in runs):
        own = [run for run in runs if run.study == name]
        headings, rows = overview(own)
        shown = [figure for figure in figures if figure.study == name]
        studies.append({"name": name, "runs": own, "headings": headings, "rows": rows, "figures": shown})

    templates = Environment(loader=FileSystemLoader(Path(__file__).parent), autoescape=True, undefined=StrictUndefined)
    page = folder / "index.html"
    html = templates.get_template("page.html").render(studies=studies, note=NOTE, version=__version__)
    page.write_text(html, encoding="utf-8")
    return page
