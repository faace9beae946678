"""From result files to tables, figures and the page."""

import math
import re
import shutil
from collections import Counter

import pytest
from analysis.by_hand import GROUP, run_of, runs_of
from pdf_text import faults_of
from support import read_csv

from rcpsim.locations import R_PACKAGE, SIMULATIONS, find_prerequisites, find_rscript
from rcpsim.report.cautions import cautions
from rcpsim.results import reader
from rcpsim.results.estimate import Estimate
from rcpsim.results.overview import overview
from rcpsim.results.terminal import print_overview
from rcpsim.results.words import label_of

SWEEP = """
    description = "<script>alert('x')</script> & \\"more\\""
    sim-time-limit = 4s
    repeat = 2
    *.router[0].datarate = ${rate=1Mbps, 2Mbps}
    *.group[0].protocol = ${protocol="rcp", "sack"}
    *.group[0].load = 0.5 * ${1}
    *.group[0].watchFlows = 1
    *.numGroups = 2
"""


def test_the_r_package_installs_and_passes_its_tests(lab):
    script = """
        paths <- commandArgs(TRUE)
        install.packages(paths[1], ".", repos = NULL, type = "source")
        .libPaths(c(getwd(), .libPaths()))
        testthat::test_dir(file.path(paths[1], "tests", "testthat"), package = "rcpsim", load_package = "installed")
    """
    package = shutil.copytree(R_PACKAGE, lab.folder / "source")
    done = lab.call(find_rscript(), "--vanilla", lab.write("run.R", script), package, R_ENABLE_JIT="0")
    assert done.returncode == 0, done.stdout + done.stderr
    assert re.search(r"FAIL 0 \| WARN 0 \| SKIP 0 \| PASS [1-9]", done.stdout), done.stdout


def test_a_report_has_every_figure_and_keeps_text_as_text(lab):
    # Small flows, so that there are enough of each size for a percentile.
    sizes = '**.sizeDistribution = "uniform"\n    **.meanSize = 2\n    **.packetLength = 200B'
    folder = lab.run(SWEEP + "    " + sizes).folder
    done = lab.rcpsim("report", folder, RCPSIM_NO_INET="1")
    assert done.returncode == 0, done.stderr
    names = [
        "afct-by-rate",
        "fct-distribution",
        "afct-by-size",
        "time",
        "watched-flows",
        "fctP99-by-rate",
        "meanActiveFlows-by-rate",
        "meanQueue-by-rate",
        "lossProbability-by-rate",
        "maxFct-by-size",
        "median-slowdown-by-size",
        "slowdown-by-size",
    ]
    page = (folder / "index.html").read_text()
    assert re.findall(r'download="General-([^"]*)\.csv"', page) == names
    for name in names:
        assert (folder / "figures" / f"General-{name}.png").read_bytes().startswith(b"\x89PNG")
        assert [faults_of(folder / "figures" / f"General-{name}{end}.pdf") for end in ("", "-1col")] == [{}, {}]
        assert read_csv(folder / "figures" / f"General-{name}.csv")[0]["series"] in ("rcp", "rcp + sack")
    assert "<script>" not in page
    assert "&lt;script&gt;" in page
    rates = [row for row in read_csv(folder / "tables" / "variables.csv") if row["variable"] == "rate"]
    assert (rates[0]["value"], rates[0]["number"], rates[0]["unit"]) == ("1Mbps", "1000000", "bps")


def test_a_report_copes_with_many_links(lab):
    folder = lab.run(
        "sim-time-limit = 2s\n*.numLinks = 4\n**.datarate = 5Mbps\n**.numFlows = 2\n**.lastLink = 3\n"
    ).folder
    done = lab.rcpsim("report", folder, RCPSIM_NO_INET="1")
    assert done.returncode == 0, done.stderr
    assert (folder / "figures" / "General-time.png").exists()


@pytest.mark.parametrize("lines", ["", "**.numFlows = 1\n**.alpha = ${alpha=0.1, 0.4}"])
def test_a_report_copes_with_no_completed_flows(lab, lines):
    folder = lab.run(f"sim-time-limit = 1s\n**.datarate = 2Mbps\n{lines}\n").folder
    assert lab.rcpsim("report", folder).returncode == 0
    assert (folder / "figures" / "General-time.png").exists()
    assert ("<strong>No flows.</strong>" in (folder / "index.html").read_text()) == (not lines)


def test_a_folder_without_whole_results_is_explained(lab):
    assert "holds no results" in lab.rcpsim("report", lab.folder).stderr
    folder = lab.run("sim-time-limit = 1s\n").folder
    file = folder / "General-0.sca"
    file.write_bytes(file.read_bytes()[:-20])
    done = lab.rcpsim("report", folder)
    assert done.returncode == 2
    assert "General-0.sca: the file is only half written" in done.stderr
    file.write_bytes(b"")
    assert "General-0.sca: the file is only half written" in lab.rcpsim("report", folder).stderr


def test_missing_r_is_named(lab):
    folder = lab.run("sim-time-limit = 1s\n").folder
    done = lab.rcpsim("report", folder, PATH=str(lab.folder), XDG_CACHE_HOME=str(lab.folder))
    assert done.returncode == 1
    assert re.search("R is needed to draw the figures .* not found. To install it, run: rcpsim setup", done.stderr)


@pytest.mark.inet
def test_the_reader_equals_omnetpps(lab, engine):
    file = lab.run(SWEEP, "-r", "0", engine=engine).folder / "General-0.sca"
    ours = reader.read_run(file, with_vectors=True)
    tool = find_prerequisites().omnetpp / "bin" / "opp_scavetool"
    done = lab.call(tool, "export", "-x", "precision=17", "-o", "all.csv", file, file.with_suffix(".vec"))
    assert (done.returncode, done.stderr) == (0, "")
    rows = read_csv(lab.folder / "all.csv")

    def theirs(kind, value, key=lambda row: (row["module"], row["name"])):
        return {key(row): row[value] for row in reversed(rows) if row["type"] == kind}

    assert any(math.isnan(value) for value in ours.scalars.values())
    scalars = {key: float(text or "nan") for key, text in theirs("scalar", "value").items()}
    for number, link in ours.links.items():
        stored = [scalars.pop(("Chain.monitor", f"link{name}[{number}]")) for name in ("Datarate", "Delay", "Loss")]
        assert stored == [link.datarate, link.delay, link.loss]
    for group, route in ours.routes.items():
        assert route == {number: scalars.pop((group, f"routeShare[{number}]")) for number in route}
    assert ours.scalars == pytest.approx(scalars, rel=0, abs=0, nan_ok=True)
    times, values = theirs("vector", "vectime"), theirs("vector", "vecvalue")
    assert len(ours.vectors) > 10
    assert ours.vectors.keys() == {key for key, text in times.items() if text}
    for key, points in ours.vectors.items():
        for mine, text in zip(points, (times[key], values[key]), strict=True):
            assert mine == pytest.approx([*map(float, text.split())], rel=1e-15, nan_ok=True)
    assert ours.parameters == theirs("param", "value")
    heading = {
        kind: theirs(kind, "attrvalue", lambda row: row["attrname"]) for kind in ("runattr", "itervar", "config")
    }
    assert (ours.attributes, ours.settings) == (heading["runattr"], heading["config"])
    assert ours.variables == heading["itervar"] | {"0": "1"}, "OMNeT++ lists an unnamed one only in an attribute"


def test_intervals_are_students():
    # The standard error is 1/√3, and t(2) is 4.303.
    assert Estimate.of([1, 2, 3, math.nan]).half_width == pytest.approx(2.484, abs=1e-3)
    assert [str(Estimate.of(values)) for values in ([], [0.12345], [1, 2, 3])] == ["-", "0.123", "2.00 ±2.48"]


def test_an_interval_that_takes_in_impossible_values_gives_way_to_the_range(capsys):
    timed = [run_of(seed=value, afct=value, psAfct=10 + value, loss=0.7 + value / 10) for value in (1, 2, 3)]
    assert overview(timed)[1] == [["RCP", "2.00 [1.00, 3.00]", "12.0 ±2.5", "0", "0", "0.900 [0.800, 1.000]"]]
    print_overview(timed)
    assert "[a, b] is the range of the repetitions" in capsys.readouterr().out


def test_schemes_are_drawn_by_what_they_change(lab, points_of):
    study = SIMULATIONS / "comparison" / "deployment.ini"
    outcome = lab.run(study, "-c", "WhatMustChangeSmall", "--set", "repeat=1", "--set", "sim-time-limit=25s")
    (points,) = points_of(outcome, "deployment")
    times = [point for point in points if point["quantity"] == "AFCT (s)"]
    assert Counter(point["panel"] for point in times) == {
        "Nothing": 1,
        "Hosts": 2,
        "Edges": 2,
        "Routers": 2,
        "Hosts and routers": 4,
    }
    assert float(times[0]["mean"]) == pytest.approx(outcome.group("afct"))


def test_the_burst_model_is_drawn_beside_each_sender(lab, points_of):
    study = SIMULATIONS / "chandrayana" / "randomized.ini"
    outcome = lab.run(
        study, "-c", "BurstModel", "-r", "$load > 0.65", "--set", "repeat=1", "--set", "sim-time-limit=30s"
    )
    (points,) = points_of(outcome, "lossProbability-by-load")
    formula = {p["flows_of"]: float(p["mean"]) for p in points if (p["series"], p["load"]) == ("formula", "0.8")}
    assert formula["randomized"] == pytest.approx(0.2 * 0.8**11 / (1 - 0.8**12))
    assert formula["reno"] > 5 * formula["randomized"]


def test_a_web_load_that_did_not_arrive_gets_a_warning():
    def warning(arrived):
        runs = runs_of("rcp", [1] * 5, offeredLoad=arrived)
        for run in runs:
            run.parameters |= {(GROUP, "load"): "0", (GROUP, "webLoad"): "0.25"}
        return " ".join(caution.text for caution in cautions(runs) if caution.title == "Offered load")

    assert "A load of 0.2 arrived where 0.25 was asked for" in warning(0.2)
    assert warning(0.24) == ""


@pytest.mark.parametrize("name", ["jainIndex", "rttWeightedJainIndex", "shortTermJainIndex"])
def test_an_index_of_fairness_has_one_label_for_groups_and_the_monitor(name):
    assert "Jain's" in label_of("result", name)
