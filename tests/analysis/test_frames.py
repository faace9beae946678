"""No figure has text that is cut off, on top of other text, or too small, at either width."""

import pytest
from pdf_text import faults_of, page_of, text_of
from shipped import shipped_studies, shortening
from support import read_csv

from rcpsim.locations import SIMULATIONS
from rcpsim.rscript import call_r

WIDTHS = {"": 7, "-1col": 3.33}
# These have the longest legends and labels.
ALWAYS = ("SlowStart", "ChangingBandwidthSmall", "OneLinkSmall")


def faults_in(folder):
    figures = read_csv(folder / "tables" / "figures.csv")
    assert figures
    found = {}
    for figure in figures:
        for ending, inches in WIDTHS.items():
            file = folder / "figures" / f"{figure['file']}{ending}.pdf"
            # A letter that lies wholly beyond the edge is not in the file at all.
            text = text_of(file)
            missing = [key for key in figure["legend"].split("; ") if "".join(key.split()) not in text]
            assert page_of(file).width == pytest.approx(72 * inches, abs=1)
            if faults := faults_of(file) | ({"missing": missing} if missing else {}):
                found[file.name] = faults
    return found


@pytest.mark.parametrize(
    ("file", "name"),
    [pytest.param(*study, marks=[] if study[1] in ALWAYS else pytest.mark.long) for study in shipped_studies()],
)
def test_a_shipped_study(lab, file, name):
    folder = lab.run(SIMULATIONS / file, *shortening(file, name)).folder
    done = lab.rcpsim("report", folder)
    assert done.returncode == 0, done.stderr
    assert faults_in(folder) == {}


def test_folders_with_long_names(lab):
    study = "sim-time-limit = 2s\n**.datarate = 2Mbps\n**.load = ${load=0.3, 0.6}\nreport-figures = afct-by-load time\n"
    names = ["results-of-the-second-attempt-with-a-smaller-buffer-and-the-gains-of-the-thesis", "W" * 90]
    for name in names:
        lab.run(study).folder.rename(lab.folder / name)
    assert lab.rcpsim("report", *names, "--out", "both").returncode == 0
    assert names[1] in read_csv(lab.folder / "both" / "tables" / "figures.csv")[0]["legend"]
    assert faults_in(lab.folder / "both") == {}


def test_the_check_finds_each_kind_of_fault(lab):
    script = """
        pdf_device()("bad.pdf", 2, 2)
        grid::grid.text(c("edge", "one", "two"), c(1, 0.5, 0.5), c(0.9, 0.5, 0.5))
        grid::grid.text("tiny", 0.5, 0.1, gp = grid::gpar(fontsize = 5))
        dev.off()
    """
    call_r("source", "draw", lab.folder, file=str(lab.write("bad.R", script)))
    faults = faults_of(lab.folder / "bad.pdf")
    assert (faults["outside"][0], set(faults["colliding"]), faults["small"]) == ("g", set("onetw"), "tiny")
