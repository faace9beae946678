"""Studies with more groups, links or runs than a figure can show, and what their reports cost."""

import resource
import statistics

import pytest
from support import RCPSIM, read_csv, without_progress

from rcpsim.locations import SIMULATIONS
from rcpsim.report import progress
from rcpsim.report.cautions import cautions
from rcpsim.report.page import write_report
from rcpsim.results import load
from rcpsim.results.overview import overview

# Each link has ten groups, and the later links more load.
HUNDRED_GROUPS = """
    seed-set = ${repetition}
    *.numLinks = 10
    *.numGroups = 100
    **.datarate = 10Mbps
    **.delay = 10ms
    **.forward.queue.typename = "CoexistenceQueue"
    *.group[*].firstLink = int(floor(index / 10))
    *.group[*].lastLink = int(floor(index / 10))
    *.group[*].protocol = index % 2 == 0 ? "rcp" : "sack"
    *.group[*].maxSize = 200
    *.group[*].load = ${load=0.3, 0.5, 0.7, 0.9} * (1 + floor(index / 10)) / 100
"""


def test_many_groups_are_summarised_by_protocol_and_the_busiest_links_are_shown(lab):
    options = ("-r", "$load > 0.6", "--set", "report-figures=afct-by-load time coexistence", "--flows")
    outcome = lab.run(HUNDRED_GROUPS + "    sim-time-limit = 5s", *options)
    assert lab.rcpsim("report", outcome.folder).returncode == 0
    _, rows = overview(load.load_runs(outcome.folder))
    assert [row[:2] for row in rows[2:]] == [["0.9", "RCP, 50 groups"], ["0.9", "TCP (SACK), 50 groups"]]
    points = read_csv(outcome.folder / "figures" / "General-afct-by-load.csv")
    for protocol, row in zip(("rcp", "sack"), rows[2:], strict=True):
        times = [
            float(f["fct_s"]) for f in outcome.flows if f["fct_s"] and (f["run"], f["protocol"]) == ("3", protocol)
        ]
        (drawn,) = (float(point["mean"]) for point in points if (point["series"], point["load"]) == (protocol, "0.9"))
        assert drawn == pytest.approx(statistics.fmean(times))
        assert float(row[2]) == pytest.approx(drawn, rel=0.005)
    busiest = sorted(range(10), key=lambda link: sum(outcome.link("utilization", link, run) for run in (2, 3)))[-4:]
    queues = {
        p["module"] for p in read_csv(outcome.folder / "figures" / "General-time.csv") if p["name"] == "queueLength"
    }
    assert queues == {f"Chain.router[{link}].forward" for link in busiest}
    routers = {point["module"] for point in read_csv(outcome.folder / "figures" / "General-coexistence.csv")}
    assert routers == {f"Chain.router[{busiest[-1]}].forward.queue"}


def test_vectors_are_read_only_within_a_limit(lab, monkeypatch):
    study = (
        'sim-time-limit = 1s\n**.numFlows = ${flows=1..9}\n**.protocol = ${protocol="rcp", "sack"}\n**.datarate = 1Mbps'
    )
    folder = lab.run(study).folder
    monkeypatch.setattr(load, "_MOST_VECTOR_BYTES", 0.35 * sum(file.stat().st_size for file in folder.glob("*.vec")))
    runs = load.load_overlaid([folder])
    assert [run.variables["flows"] for run in runs if run.vectors] == ["1", "1", "5", "5", "9", "9"]
    assert "Those of 12 points of the study are not read" in cautions(runs)[-1].text


def test_a_report_that_takes_long_says_how_far_it_is(lab, monkeypatch, capsys):
    folder = lab.run("sim-time-limit = 1s\n**.numFlows = 1\nreport-figures = time router").folder
    monkeypatch.setattr(progress, "_QUIET_SECONDS", 0)
    write_report([folder])
    errors = capsys.readouterr().err
    assert without_progress(f"{errors}rcpsim: warning: lost: 5%\n{errors}") == "rcpsim: warning: lost: 5%\n"
    lines = errors.splitlines()
    assert [lines[0], *lines[-3:]] == [
        "Reading the runs: 0%",
        "Drawing the figures: 0%",
        "Drawing the figures: 50%",
        "Writing the page: 0%",
    ]


@pytest.mark.long
def test_the_first_page_is_small_and_a_hundred_groups_cost_at_most_three_times_as_much(lab):
    def cpu_seconds(folder):
        before = resource.getrusage(resource.RUSAGE_CHILDREN)
        assert lab.call(RCPSIM, "report", folder).returncode == 0
        after = resource.getrusage(resource.RUSAGE_CHILDREN)
        return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime

    small = lab.run(SIMULATIONS / "demos" / "tour.ini", "-c", "RcpVsTcp").folder
    large = lab.run(HUNDRED_GROUPS + "    sim-time-limit = 60s\n    warmup-period = 10s\n    repeat = 10").folder
    costs = cpu_seconds(small), cpu_seconds(large)
    print("CPU seconds:", *costs, "Bytes:", *((folder / "index.html").stat().st_size for folder in (small, large)))
    assert (small / "index.html").stat().st_size < 2_000_000
    assert costs[1] <= 3 * costs[0]
