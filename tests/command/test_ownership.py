"""rcpsim deletes or replaces only what it has recorded as its own, and never an input."""

import shutil
from pathlib import Path

import pytest
from planning import resources
from support import Outcome

from rcpsim.claims.command import check_claims
from rcpsim.errors import FailureError, UserError
from rcpsim.locations import R_PACKAGE, find_rscript
from rcpsim.omnet.config import load_config
from rcpsim.report.page import write_report
from rcpsim.results.load import load_runs
from rcpsim.run import study
from rcpsim.run.study import run_study
from rcpsim.status import print_status

BRIEF = "sim-time-limit = 1s\n*.sampleInterval = 0.25s\n*.router[0].datarate = 1Mbps\n"
TWO_RUNS = BRIEF + "repeat = 2\n**.load = 0.5\n**.maxSize = 20\n"
STREAM = BRIEF + '**.protocol = "cbr"\n**.numFlows = 1\n**.rate = 500kbps\n'
TRACE = "start_s,size_packets\n0,5\n"
OUT = Path("out")


@pytest.fixture(autouse=True)
def in_the_lab(lab, monkeypatch):
    monkeypatch.chdir(lab.folder)


def run(ini, *settings, engine="embedded", runs="", out=OUT, **flags):
    run_study(load_config(ini, None, settings), resources(engine), out, runs, **flags)


def contents():
    """Without the indexes that OMNeT++'s reader makes."""
    return {path: path.is_file() and path.read_bytes() for path in Path().rglob("*") if path.suffix != ".vci"}


def refuses(name, action):
    """It names the file, and changes nothing."""
    before = contents()
    with pytest.raises(UserError) as refusal:
        action()
    assert str(name) in str(refusal.value)
    # OMNeT++'s reader leaves an index beside the vectors that it has read.
    assert {path: text for path, text in contents().items() if path in before or path.suffix != ".vci"} == before


def without_registers():
    """As version 0.1.0 leaves a folder."""
    for register in [*Path().rglob(".rcpsim")]:
        shutil.rmtree(register)
    for narrow_figure in [*Path().rglob("*-1col.*")]:
        narrow_figure.unlink()


@pytest.mark.parametrize("is_resumed", [False, True], ids=["new", "resumed"])
@pytest.mark.parametrize("fresh", [False, True], ids=["", "fresh"])
@pytest.mark.parametrize(
    "name",
    [
        *("slurm/submit.sh", "slurm/job.sh", "slurm/jobs.json", "summary.csv", "flows.csv", "study.json", ".lock"),
        *("General-0.json", "General-1.log", "General-1.sca", "General-1.vec", "General-0.flows.csv"),
        *(".partial", ".outdated", "slurm"),
    ],
)
def test_a_study_stops_at_a_file_that_is_in_its_way(lab, name, fresh, is_resumed):
    ini = lab.chain(TWO_RUNS)
    if is_resumed:
        run(ini, runs="0")
    file = lab.write(OUT / name, '{"mine": true}\n')
    refuses(file.relative_to(lab.folder), lambda: run(ini, fresh=fresh))


def test_a_study_leaves_other_files_alone(lab):
    names = ("notes.txt", "General-7.log", "General-01.json", "General-0.vci", "Other-0.log", "slurm/.keep")
    hidden = (".partial/mine.txt", ".outdated/mine.json", ".summary.csv.partial")
    files = [lab.write(OUT / name, "mine") for name in (*names, *hidden)]
    ini = lab.chain(TWO_RUNS)
    run(ini, flows=True)
    run(ini, "**.alpha=0.2")
    run(ini, fresh=True)
    assert all(each.vectors for each in load_runs(OUT, all_vectors=True))
    assert [file.read_text() for file in files] == ["mine"] * len(files)


def test_a_link_is_not_written_through_or_removed(lab):
    OUT.mkdir()
    (OUT / "summary.csv").symlink_to("../elsewhere.csv")
    ini = lab.chain(TWO_RUNS)
    refuses("out/summary.csv", lambda: run(ini))


def test_a_summary_that_the_user_has_edited_is_the_users(lab):
    ini = lab.chain(TWO_RUNS)
    run(ini)
    summary = OUT / "summary.csv"
    summary.write_text(summary.read_text().replace("afct", "AFCT"))
    refuses(summary, lambda: run(ini))
    summary.rename(OUT / "mine.csv")
    run(ini)
    assert Outcome(OUT).group("afct") > 0


@pytest.mark.parametrize("name", ["General-1.log", "General-1.sca", "summary.csv"])
def test_a_file_that_appears_while_the_study_runs_is_safe_too(lab, monkeypatch, name):
    run_locally = study.run_locally
    monkeypatch.setattr(study, "run_locally", lambda *given: (lab.write(OUT / name, "mine"), run_locally(*given)))
    with pytest.raises(UserError, match=name):
        run(lab.chain(TWO_RUNS))
    assert (OUT / name).read_text() == "mine"


def test_its_own_log_and_its_own_damaged_files_are_replaced(lab):
    ini = lab.chain(TWO_RUNS)
    with pytest.raises(FailureError, match="2 of 2 runs failed"):
        run(ini, '*.flowsFile="absent/flows.csv"')
    run(ini)
    rows = Outcome(OUT).rows
    (OUT / "General-0.json").write_bytes((OUT / "General-0.json").read_bytes()[:60])
    (OUT / "General-1.sca").write_text("")
    run(ini)
    assert Outcome(OUT).rows == rows
    assert not list(OUT.glob("*.log"))


@pytest.mark.parametrize("trace", ["out/flows.csv", "out/General-0.flows.csv", "link.csv"])
def test_flows_are_not_replayed_over_themselves(lab, engine, trace):
    ini = lab.chain(BRIEF + '**.traceFile = "t.csv"')
    lab.write("t.csv", TRACE)
    run(ini, engine=engine, flows=True)
    Path("link.csv").symlink_to("out/flows.csv")
    for flags in ({}, {"fresh": True}, {"flows": True}):
        refuses(
            "flows.csv is an input", lambda flags=flags: run(ini, f'**.traceFile="{trace}"', engine=engine, **flags)
        )
    run(ini, f'**.traceFile="{trace}"', out=Path("replayed"))
    assert Outcome(Path("replayed")).group("flowsCompleted") == 1


def test_the_input_of_a_run_that_is_not_asked_for_is_safe(lab):
    lab.write("t.csv", TRACE)
    run(lab.chain(BRIEF + '**.traceFile = "t.csv"'), flows=True)
    ini = lab.chain(BRIEF + '**.traceFile = ${"t.csv", "out/flows.csv"}')
    refuses("out/flows.csv", lambda: run(ini, runs="0"))


@pytest.mark.parametrize("name", ["t.csv", "study.ini", "notes.txt", "out/summary.csv", "out/General-0.sca"])
def test_the_flows_file_takes_the_place_of_nothing_else(lab, engine, name):
    # As an earlier run lists its flows.
    lab.write("t.csv", "group,start_s,size_packets,fct_s\n0,0,5,1\n")
    lab.write("notes.txt", "mine")
    ini = lab.chain(BRIEF + f'**.traceFile = "t" + ".csv"\n*.flowsFile = "" + "{name}"')
    refuses(name, lambda: run(ini, engine=engine))


def test_the_flows_file_is_written_again_and_runs_that_share_it_are_told(lab, engine, capsys):
    ini = lab.chain(TWO_RUNS + '*.flowsFile = "listed.csv"', "sub/study.ini")
    run(ini, engine=engine, runs="0")
    (listed,) = Path().rglob("listed.csv")
    first = listed.read_text()
    assert "overwrite" not in capsys.readouterr().err
    run(ini, engine=engine)
    assert listed.read_text() != first
    assert f"2 runs list their flows in {listed.resolve()}, and overwrite each other" in capsys.readouterr().err
    listed.write_text("mine")
    refuses(listed, lambda: run(ini, engine=engine))


def test_a_list_of_flows_that_lacks_runs_says_so(lab, capsys):
    ini = lab.chain(TWO_RUNS)
    run(ini, runs="0", flows=True)
    assert "covers only" not in capsys.readouterr().err
    for command in (lambda: run(ini), lambda: print_status(OUT)):
        command()
        assert "out/flows.csv covers only 1 of the 2 runs" in capsys.readouterr().err
    run(ini, flows=True)
    assert "covers only" not in capsys.readouterr().err
    assert {flow["run"] for flow in Outcome(OUT).flows} == {"0", "1"}


@pytest.mark.parametrize(
    "name", ["index.html", "tables", "tables/runs.csv", "tables/figures.csv", "figures/General-time.png"]
)
def test_a_report_stops_at_a_file_that_is_in_its_way(lab, name):
    run(lab.chain(STREAM))
    lab.write(f"site/{name}", "<html>mine</html>")
    refuses(f"site/{name}", lambda: write_report([OUT], Path("site")))


def test_a_report_replaces_and_removes_only_its_own(lab):
    run(lab.chain(STREAM))
    page = write_report([OUT])
    figures = OUT / "figures"
    # The R package keeps the same register.
    draw = (find_rscript(), R_PACKAGE / "tools" / "call.R", R_PACKAGE, "draw_report", "text:folder=out")
    assert lab.call(*draw).returncode == 0
    edited = lab.write(figures / "General-router.csv", "mine")
    assert "General-router.csv is in the way" in lab.call(*draw).stderr

    run_study(load_config(lab.chain(STREAM + "[Other]"), "Other", ()), resources(), OUT, fresh=True)
    write_report([OUT])
    assert [file.name for file in figures.glob("General-*")] == ["General-router.csv"]
    assert (edited.read_text(), (figures / "Other-time.png").exists()) == ("mine", True)
    page.write_text(page.read_text().replace("<main>", "<main>My remark"))
    refuses(page, lambda: write_report([OUT]))


def test_claims_replace_only_their_own(lab):
    ledger = lab.ledger()

    def check():
        check_claims([ledger], "quick", resources(), OUT)

    names = ("claims.csv", "claims.md", "index.html", "figures/claims/paper-General.png", "runs/paper/General/tables")
    for name in names:
        lab.write(OUT / name, "mine")
        refuses(name, check)
        shutil.rmtree(OUT)
    check()
    without_registers()
    # Version 0.1.0, which kept no register, gave no reasons either.
    table = OUT / "claims.csv"
    table.write_text(table.read_text().replace(",verdict,reason\n", ",verdict\n"))
    # Nor had it these tables, or the last columns of two others.
    tables = OUT / "runs/paper/General/tables"
    for name in ("links.csv", "nodes.csv", "packets.csv", "routes.csv"):
        (tables / name).unlink()
    for name, columns in (("runs.csv", ",figures\n"), ("variables.csv", ",label,shown\n")):
        (tables / name).write_text((tables / name).read_text().replace(columns, "\n"))
    check()
    assert "It is half full" in (OUT / "index.html").read_text()


def test_the_theorys_figures_replace_only_their_own(lab):
    def draw(alpha):
        return lab.rcpsim("theory", "stability", "--alpha", alpha, "--beta", "0.2", "--out", "out")

    assert f"Figures in {lab.folder / 'out'}: bode" in draw(0.4).stdout
    first = (OUT / "bode.csv").read_text()
    without_registers()
    assert draw(0.5).returncode == 0
    assert (OUT / "bode.csv").read_text() != first
    lab.write(OUT / "region.png", "mine")
    before = contents()
    assert "out/region.png is in the way" in draw(0.6).stderr
    assert contents() == before


def test_a_demonstration_stops_at_a_page_that_is_in_its_way(lab):
    lab.write("results/lab.html", "mine")
    before = contents()
    assert "lab.html is in the way" in lab.rcpsim("demo", "FairShare", RCPSIM_NO_INET="1").stderr
    assert contents() == before
