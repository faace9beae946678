"""Result folders of format version 1 open whole, report and resume.

Version 0.1.0 (commit 828a2e9) wrote those in stored/, from stored/study.ini. Never write them anew.

    whole     run -c Sweep --flows --slurm. The path of Python is taken out of job.sh
    half      run -c Sweep -j 1, killed as it ended the second run
    reported  run -c Stream, and report. To save room, the images are emptied, and the page's figures and code cut
    inet      run -c Stream --flows --engine inet. Its paths are replaced with others of the same length

Version 0.2.0 wrote one more, from stored/testbed.ini, with what that version added to the format.

    testbed   run --flows
"""

import shutil
from pathlib import Path

import pytest
from support import Outcome, read_csv

from rcpsim.results import tables
from rcpsim.results.load import load_runs
from rcpsim.rscript import call_r

GROUP, LINK = "Chain.group[0]", "Chain.router[0].forward"
AFCTS = [0.40017388881713, 0.58800145108457, 0.4696699085634, 0.46970993660161]


@pytest.fixture(autouse=True)
def stored(lab):
    shutil.copytree(Path(__file__).with_name("stored"), lab.folder, dirs_exist_ok=True)


def succeeds(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def contents(folder):
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


@pytest.mark.parametrize(
    ("name", "said"),
    [
        ("whole", "Sweep: 4 of 4 runs done\nResults: whole/summary.csv\n"),
        ("half", "Sweep: 1 of 4 runs done, 3 missing\nNothing is working on it."),
        ("reported", "Stream: 1 of 1 runs done\nResults: "),
        ("inet", "Stream: 1 of 1 runs done\nResults: "),
        ("testbed", "General: 1 of 1 runs done\nResults: "),
    ],
)
def test_status_knows_them_even_without_slurm_and_changes_nothing(lab, name, said):
    before = contents(lab.folder)
    assert succeeds(lab.rcpsim("status", name, PATH="")).startswith(said)
    assert contents(lab.folder) == before


def test_the_runs_have_their_values(lab):
    runs = load_runs(lab.folder / "whole", all_vectors=True)
    assert [(run.variables["protocol"], run.repetition) for run in runs] == [
        (protocol, repetition) for protocol in ('"rcp"', '"sack"') for repetition in (0, 1)
    ]
    assert [run.scalars[GROUP, "afct"] for run in runs] == pytest.approx(AFCTS)
    assert runs[3].vectors[LINK, "busyShare:vector"] == (
        [1, 2, 3, 4],
        pytest.approx([0.605613988258, 0.584522011742, 0.239712806898, 0.98449648]),
    )
    assert (runs[0].description, runs[0].parameters[GROUP, "load"]) == ("Two protocols at half load", "0.5")
    (kept,) = load_runs(lab.folder / "half")
    assert kept.scalars[GROUP, "afct"] == runs[0].scalars[GROUP, "afct"]


def test_a_run_of_the_inet_engine_has_its_values_and_is_reported_without_inet(lab):
    (run,) = load_runs(lab.folder / "inet")
    assert (run.engine, run.description) == ("inet", "A stream of half the link's rate")
    assert run.scalars[LINK, "utilization"] == pytest.approx(0.496)
    succeeds(lab.rcpsim("report", "inet", RCPSIM_NO_INET="1"))
    assert "OMNeT++ 6.1, INET 4.5.4" in (lab.folder / "inet" / "index.html").read_text()


@pytest.mark.inet
def test_a_study_of_the_inet_engine_resumes(lab):
    options = ("-c", "Stream", "--engine", "inet", "--flows", "--set", "repeat=2", "--out", "inet")
    assert "2 runs done" in succeeds(lab.rcpsim("run", "study.ini", *options))
    resumed = Outcome(lab.folder / "inet")
    assert [resumed.link("utilization", run=run) for run in (0, 1)] == pytest.approx([0.5, 0.5], rel=0.02)


@pytest.mark.parametrize("name", ["whole", "reported", "inet"])
def test_nothing_in_the_files_is_left_unread(lab, name):
    runs = load_runs(lab.folder / name, all_vectors=True)
    for run in runs:
        scalars = run.file.read_text().splitlines()
        points = [line for line in run.file.with_suffix(".vec").read_text().splitlines() if line[:1].isdigit()]
        assert len(run.scalars) == sum(line.startswith("scalar ") for line in scalars) > 0
        assert len(run.parameters) == sum(line.startswith("par ") for line in scalars) > 0
        assert sum(len(times) for times, _ in run.vectors.values()) == len(points) > 0
    for row in Outcome(lab.folder / name).rows:
        value = runs[int(row["run"])].scalars[row["module"], row["name"]]
        assert value == pytest.approx(float(row["value"] or "nan"), nan_ok=True)


def test_they_are_reported(lab):
    succeeds(lab.rcpsim("report", "whole"))
    page = (lab.folder / "whole" / "index.html").read_text()
    assert "Two protocols at half load" in page
    assert "rcpsim 0.1.0 (828a2e9)" in page
    points = read_csv(lab.folder / "whole" / "figures" / "Sweep-afct-by-protocol.csv")
    means = [float(point["mean"]) for point in points if point["series"] == "rcp"]
    assert means == pytest.approx([sum(AFCTS[:2]) / 2], rel=1e-4)
    # The means of AFCTS.
    assert "was 0.470 s with TCP (SACK) and 0.494 s with RCP." in page
    assert "These runs cannot tell TCP (SACK) and RCP apart" in page
    assert 'class="network"' in page
    assert "| TCP (SACK) | 0.470 ±0.001 |" in (lab.folder / "whole" / "tables" / "Sweep-results.md").read_text()


def test_their_distribution_is_drawn_beside_that_of_a_new_run(lab):
    new = lab.run(lab.folder / "study.ini", "-c", "Sweep", "--set", "report-figures=fct-distribution").folder
    succeeds(lab.rcpsim("report", "whole", new, "--out", "both"))
    points = read_csv(lab.folder / "both" / "figures" / "Sweep-fct-distribution.csv")
    for folder in (lab.folder / "whole", new):
        drawn = {p["share"]: float(p["fct_s"]) for p in points if p["series"] == f"rcp, {folder.name}"}
        medians, flows = (
            [run.scalars[GROUP, x] for run in load_runs(folder)[:2]] for x in ("fctP50", "flowsCompleted")
        )
        counted = [(median, count) for median, count in zip(medians, flows, strict=True) if count >= 10]
        assert list(drawn) == ["0.5", "0.9"]
        assert drawn["0.5"] == pytest.approx(
            sum(m * count for m, count in counted) / sum(count for _, count in counted)
        )


def test_they_get_their_links_and_routes(lab):
    for name in ("whole", "inet"):
        run = load_runs(lab.folder / name)[0]
        assert run.routes == {GROUP: {0: 1, 2: 1}}
        assert [link.interface for link in run.links.values()] == [LINK, "Chain.router[1].reverse", "", ""]


def test_r_gives_their_tables_the_links_and_routes_that_a_new_report_has(lab):
    script = """
        old <- read_results("reported")
        new <- read_results("again")
        stopifnot(all.equal(old[c("links", "routes")], new[c("links", "routes")]), nrow(old$links) == 4)
        chain <- chain_of(old, 0)
        cat(chain$links$module, chain$queues$module, chain_max_min(chain, 1)$rate)
    """
    tables.export(load_runs(lab.folder / "reported"), lab.folder / "again" / "tables")
    said = call_r("source", "read them", lab.folder, file=str(lab.write("read.R", script)))
    assert said == f"Chain.router[0] {LINK}.queue 5e+05"


def test_a_report_is_made_again_in_its_place(lab):
    notes = lab.write("reported/figures/notes.csv", "mine")
    succeeds(lab.rcpsim("report", "reported"))
    assert (lab.folder / "reported" / "figures" / "Stream-time.png").read_bytes().startswith(b"\x89PNG")
    assert "base64,iVBOR" in (lab.folder / "reported" / "index.html").read_text()
    assert notes.read_text() == "mine"


@pytest.mark.parametrize(("name", "options"), [("whole", ["--flows"]), ("half", [])])
def test_they_resume(lab, name, options):
    assert "4 runs done" in succeeds(lab.rcpsim("run", "study.ini", "-c", "Sweep", "--out", name, *options, PATH=""))
    resumed, fresh = Outcome(lab.folder / name), lab.run(lab.folder / "study.ini", "-c", "Sweep", *options)
    assert resumed.rows == fresh.rows
    assert not options or resumed.flows == fresh.flows
    assert not [part for part in ("slurm", ".partial", ".outdated") if (resumed.folder / part).exists()]


def test_their_runs_are_kept_until_a_changed_study_is_whole(lab):
    before = {file.read_bytes() for file in lab.folder.glob("whole/Sweep-[123].sca")}
    (lab.folder / "whole" / "Sweep-0.sca").unlink()
    succeeds(lab.rcpsim("run", "study.ini", "-c", "Sweep", "--out", "whole", "-r", "0", "--set", "**.beta=1"))
    assert len(before) == 3
    assert before <= {file.read_bytes() for file in lab.folder.glob("whole/.outdated/*.sca")}


@pytest.mark.parametrize("name", ["summary.csv", "flows.csv", "Sweep-1.log", "Sweep-0.json", "slurm/mine.sh"])
def test_a_users_file_in_them_is_safe(lab, name):
    file = lab.folder / "whole" / name
    file.write_text((file.read_text() if file.suffix == ".csv" else "") + "my notes\n")
    before = contents(lab.folder)
    done = lab.rcpsim("run", "study.ini", "-c", "Sweep", "--out", "whole", "--fresh")
    assert (done.returncode, f"whole/{name}" in done.stderr) == (2, True)
    assert contents(lab.folder) == before


def test_a_testbed_has_its_network_and_routes(lab):
    (run,) = load_runs(lab.folder / "testbed")
    assert run.scalars["Star.group[0]", "afct"] == pytest.approx(0.2200180648335)
    assert [node.tier for node in run.nodes] == [0, 0, 0, 1]
    assert [(link.datarate, link.delay) for link in run.links.values()] == [(1e6, 0.01)] * 6
    shares = {run.links[number].interface: share for number, share in run.routes["Star.group[0]"].items()}
    assert shares == {"Star.host[0].ppp[0]": 0.5, "Star.host[1].ppp[0]": 0.5, "Star.switch.ppp[2]": 1}
    read = len(run.scalars) + 3 * len(run.links) + len(run.nodes) + len(shares)
    assert read == run.file.read_text().count("\nscalar ")


def test_a_testbed_is_reported_with_its_packet_trace(lab):
    succeeds(lab.rcpsim("report", "testbed"))
    page = (lab.folder / "testbed" / "index.html").read_text()
    assert "(AFCT) was 0.220 s" in page
    assert "rcpsim 0.2.0 (5d7973b)" in page
    assert read_csv(lab.folder / "testbed" / "figures" / "General-packet-trace.csv")


def test_a_testbed_resumes(lab):
    options = ("--flows", "--set", "repeat=2")
    assert "2 runs done" in succeeds(lab.rcpsim("run", "testbed.ini", "--out", "testbed", *options))
    resumed, fresh = Outcome(lab.folder / "testbed"), lab.run(lab.folder / "testbed.ini", *options)
    assert (resumed.rows, resumed.flows) == (fresh.rows, fresh.flows)
