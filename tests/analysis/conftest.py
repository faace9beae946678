"""Drawing takes most of a report's time, so a test that is about some of its figures draws only those."""

from pathlib import Path

import pytest
from support import read_csv

from rcpsim.locations import R_PACKAGE, find_rscript
from rcpsim.results import tables
from rcpsim.results.load import load_runs


@pytest.fixture
def points_of(lab):
    """Takes an outcome and names of figures, and gives the rows of each one's CSV file."""

    def draw(outcome, *names):
        tables.export(load_runs(outcome.folder), outcome.folder / "tables")
        done = lab.call(
            find_rscript(),
            "--vanilla",
            R_PACKAGE / "tools" / "call.R",
            R_PACKAGE,
            "source",
            f"text:file={Path(__file__).with_name('some_figures.R')}",
            FOLDER=str(outcome.folder),
            FIGURES=" ".join(names),
        )
        assert done.returncode == 0, done.stderr
        return [read_csv(outcome.folder / f"{name}.csv") for name in names]

    return draw
