"""What the page says: overlays, warnings, and how to reproduce it."""

import html
import re
import shlex

import pytest
from support import read_csv

from rcpsim.errors import UserError
from rcpsim.report.cautions import cautions
from rcpsim.report.recipes import recipes
from rcpsim.results.data import RunResults
from rcpsim.results.load import load_overlaid, load_runs

SWEEP = """
    sim-time-limit = 3s
    repeat = 2
    *.router[0].datarate = ${rate=1Mbps, 2Mbps}
    *.group[0].load = 0.5
    *.group[0].sizeDistribution = "constant"
"""
GROUP = "Chain.group[0]"


def test_folders_are_overlaid_and_never_pooled(lab):
    before = lab.run(SWEEP).folder.rename(lab.folder / "before")
    after = lab.run(SWEEP, "--set", "**.delay=100ms").folder.rename(lab.folder / "after")
    done = lab.rcpsim("report", before, after, "--out", "both")
    assert done.returncode == 0, done.stderr
    assert not (before / "index.html").exists()

    points = read_csv(lab.folder / "both" / "figures" / "General-afct-by-rate.csv")
    drawn = {row["series"]: float(row["mean"]) for row in points if row["rate (Mbit/s)"] == "2"}
    for folder in (before, after):
        afcts = [run.scalars[GROUP, "afct"] for run in load_runs(folder) if run.variables["rate"] == "2Mbps"]
        assert drawn[f"rcp, {folder.name}"] == pytest.approx(sum(afcts) / 2)
    over_time = read_csv(lab.folder / "both" / "figures" / "General-time.csv")
    assert {row["series"] for row in over_time} == {"rcp, before", "rcp, after"}
    page = (lab.folder / "both" / "index.html").read_text()
    assert re.findall(r"<tr><td>(\w+)</td>", page) == ["before", "before", "after", "after"]
    assert "<strong>Too few repetitions.</strong>" in page


def test_studies_with_other_variables_stay_apart(lab):
    sweep, single = lab.run(SWEEP).folder, lab.run("sim-time-limit = 1s\n").folder
    runs = load_overlaid([sweep, single])
    assert {run.study for run in runs} == {"General in out0", "General in out1"}
    assert cautions(runs[-1:])[0].title == "Not overlaid"
    with pytest.raises(UserError, match="out0 is given twice"):
        load_overlaid([sweep, sweep / ".." / "out0"])


def test_names_never_become_formulas_or_markup(lab):
    study = 'sim-time-limit = 1s\n**.numFlows = 1\ndescription = ${tag="=1+1", "@<i>"}\n'
    for name in ("=a", "-b"):
        lab.run(study).folder.rename(lab.folder / name)
    assert lab.rcpsim("report", "./=a", "./-b").returncode == 0
    out = lab.folder / "results" / "comparison"
    assert {row["tag"] for row in read_csv(out / "figures" / "General-utilization-by-tag.csv")} == {"'=1+1", "'@<i>"}
    for file in out.rglob("*.csv"):
        cells = {cell for row in read_csv(file) for cell in row.values()}
        assert not [cell for cell in cells if re.match(r"[=@]|[+-][^0-9]", cell)], file
    page = (out / "index.html").read_text()
    assert "<i>" not in page
    assert "<td>=a</td><td>@&lt;i&gt;</td>" in page


@pytest.mark.parametrize(
    ("seeds", "unfinished", "offered", "expected"),
    [
        (range(5), 1, 0.76, []),
        (range(5), 5, 0.8, ["5.0% of the flows did not finish"]),
        (range(4), 0, 0.8, ["only 4 seed sets"]),
        ([7] * 5, 0, 0.8, ["one seed set"]),
        (range(5), 0, 0.6, ["0.6 arrived where 0.8 was asked for"]),
        (range(5), 0, 0.95, ["0.95 arrived where 0.8 was asked for"]),
    ],
)
def test_what_would_mislead_is_warned_of(seeds, unfinished, offered, expected):
    scalars = {"afct": 1, "flowsCompleted": 100 - unfinished, "flowsUnfinished": unfinished, "offeredLoad": offered}
    runs = [
        RunResults(
            attributes={"seedset": str(seed)},
            parameters={(GROUP, "load"): "0.8"},
            scalars={(GROUP, name): value for name, value in scalars.items()},
        )
        for seed in seeds
    ]
    for caution, words in zip(cautions(runs), expected, strict=True):
        assert words in caution.text


def test_the_command_shown_makes_the_same_results(lab, engine):
    folder = lab.run(SWEEP, "-r", "0,2..3", "--set", '*.group[0].protocol="sack"', engine=engine).folder
    runs = load_runs(folder)
    (recipe,) = recipes(runs)
    assert recipe.seed_sets == ["0", "2", "3"]
    assert re.match(r"rcpsim \d.*OMNeT\+\+ \d.*INET \d" if engine == "inet" else r"rcpsim \d", recipe.versions)
    assert lab.rcpsim(*shlex.split(recipe.command)[1:], "--out", "again").returncode == 0
    assert read_csv(lab.folder / "again" / "summary.csv") == read_csv(folder / "summary.csv")


def test_the_loader_reads_all_vectors_on_request(lab):
    folder = str(lab.run(SWEEP).folder)
    assert [bool(run.vectors) for run in load_runs(folder)] == [True, False, True, False]
    assert [bool(run.vectors) for run in load_runs(folder, all_vectors=True)] == [True] * 4


@pytest.mark.inet
def test_results_of_plain_opp_run_are_reported(lab):
    done = lab.opp_run(lab.chain(SWEEP))
    assert done.returncode == 0, done.stderr
    assert lab.rcpsim("report", "results").returncode == 0
    page = html.unescape((lab.folder / "results" / "index.html").read_text())
    assert re.search(r"<code>opp_run -u Cmdenv -f \S*study.ini -c General -r 0..3</code>", page)
    assert 'download="General-afct-by-rate.csv"' in page
