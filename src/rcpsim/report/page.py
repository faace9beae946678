"""`rcpsim report`."""

import base64
import gzip
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path

from rcpsim.errors import FailureError
from rcpsim.ownership.register import check_folders, check_replaceable, is_own, publish, staging
from rcpsim.report.figures import draw_figures, figure_files
from rcpsim.report.paper_tables import sort_key
from rcpsim.report.progress import ReportProgress
from rcpsim.report.scoreboard import scoreboard_of
from rcpsim.report.study import Study, studies_of
from rcpsim.report.terms import Glossary
from rcpsim.results import tables
from rcpsim.results.load import load_overlaid
from rcpsim.results.versions import rcpsim_version
from rcpsim.templating import templates
from rcpsim.templating.pictures import pictures

_COMPARISON = Path("results") / "comparison"
# Those whose names follow from a study's, but for the figures.
_OF_STUDIES = ("study-*.html", "tables/*.tex", "tables/*.md")


def write_report(folders: Sequence[Path], out: Path | None = None, size_unit: str = "packets") -> Path:
    """Writes pages that need no other file, and returns the first one's path."""
    out = out or (folders[0] if len(folders) == 1 else _COMPARISON)
    with ReportProgress() as progress:
        runs = load_overlaid(folders, partial(progress.show, "Reading the runs"))
        check_report_folder(out)
        earlier = [*figure_files(out), *(file for pattern in _OF_STUDIES for file in out.glob(pattern))]
        with staging(out) as stage:
            tables.export(runs, stage / "tables", partial(progress.show, "Writing the tables"))
            try:
                figures = draw_figures(stage, out, size_unit, partial(progress.show, "Drawing the figures"))
            except FailureError:
                # The tables are of use without R.
                publish(stage / "tables", out / "tables")
                raise
            progress.show("Writing the page", 0)
            _write_pages(studies_of(runs, figures), stage)
            outdated = [file for file in earlier if is_own(file) and not (stage / file.relative_to(out)).exists()]
            publish(stage, out)
    for file in outdated:
        file.unlink()
    return out / "index.html"


def check_report_folder(out: Path) -> None:
    """Finds, before the slow work, what is in the way of any report."""
    check_folders([out / "tables", out / "figures"])
    check_replaceable([out / "index.html", out / "tables" / "figures.csv"])


def _write_pages(studies: list[Study], folder: Path) -> None:
    """Several studies get a summary, and a page each."""
    scoreboard = scoreboard_of({study.name: study.comparison for study in studies})
    # No study's stem has a dot.
    named = {f"scoreboard.{table.name}": table for table in (scoreboard.tables if scoreboard else [])}
    named |= {f"{study.stem}-{table.name}": table for study in studies for table in study.tables}
    for name, table in named.items():
        for ending, text in (("tex", table.as_latex()), ("md", table.as_markdown())):
            (folder / "tables" / f"{name}.{ending}").write_text(text, encoding="utf-8")
    environment = templates(Path(__file__).parent)
    environment.globals.update(
        version=rcpsim_version(),
        has_summary=bool(studies[1:]),
        pictures=cache(lambda figure: pictures(folder / "figures" / figure)),
        packed=lambda file: base64.b64encode(gzip.compress((folder / file).read_bytes(), mtime=0)).decode(),
        sort_key=sort_key,
    )

    def write(name: str, template: str, **content: object) -> None:
        page = environment.get_template(template).render(content, glossary=Glossary())
        (folder / name).write_text(page, encoding="utf-8")

    if studies[1:]:
        write("index.html", "summary.html", studies=studies, scoreboard=scoreboard)
    for study in studies:
        write(f"study-{study.stem}.html" if studies[1:] else "index.html", "page.html", study=study)
