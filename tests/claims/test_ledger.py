"""`rcpsim claims`, and the shipped ledgers."""

import re
from pathlib import Path

import pytest
from planning import resources
from support import SMALL_CLAIMS, read_csv

from rcpsim.claims import studies
from rcpsim.claims.command import check_claims
from rcpsim.claims.ledger import read_paper, shipped_ledgers
from rcpsim.errors import FailureError

LEDGERS = pytest.mark.parametrize("ledger", shipped_ledgers(), ids=lambda file: file.parent.name)


def test_every_paper_has_claims():
    counts = [len(read_paper(file, "full").claims) for file in shipped_ledgers()]
    assert len(counts) == 5
    assert min(counts) >= 5
    assert sum(counts) >= 60


@LEDGERS
def test_a_paper_opens_with_a_summary_and_with_what_it_leaves_open(ledger):
    paper = read_paper(ledger, "full")
    assert paper.summary.count(". ") >= 1
    assert paper.left_open


@LEDGERS
def test_the_full_scale_is_not_scaled_down_and_has_repetitions(lab, ledger):
    for study in read_paper(ledger, "full").studies.values():
        assert not study.is_scaled_down
        assert len({run.values["repetition"] for run in studies.plan(study, "embedded", lab.folder).runs}) >= 2


@LEDGERS
def test_each_claim_has_a_recorded_verdict_and_a_quick_study_that_can_run(lab, ledger):
    paper = read_paper(ledger, "quick")
    assert [row["claim"] for row in recorded_verdicts(paper.name)] == [claim.says for claim in paper.claims]
    for study in paper.studies.values():
        assert studies.plan(study, "embedded", lab.folder).runs


def recorded_verdicts(paper):
    """A change that is meant to alter one takes the new verdict from `rcpsim claims`, and says why."""
    return [row for row in read_csv(Path(__file__).with_name("quick_verdicts.csv")) if row["paper"] == paper]


@pytest.mark.parametrize(
    "ledger",
    [pytest.param(file, marks=[] if file.parent.name == "he" else pytest.mark.long) for file in shipped_ledgers()],
    ids=lambda file: file.parent.name,
)
def test_the_quick_ledger_gives_the_recorded_verdicts(lab, ledger):
    done = lab.rcpsim("claims", "--paper", ledger.parent.name)
    assert done.returncode == 0, done.stderr
    out, paper = lab.folder / "results" / "claims-quick", read_paper(ledger, "quick")
    rows, page = read_csv(out / "claims.csv"), (out / "index.html").read_text()
    assert list(rows[0]) == ["paper", "section", "claim", "published", "measured", "low", "high", "verdict", "reason"]
    for row, claim, recorded in zip(rows, paper.claims, recorded_verdicts(paper.name), strict=True):
        assert row["verdict"] == recorded["verdict"], row
        assert row["claim"].startswith(claim.says)
        assert row["claim"].endswith("[scaled down]") == paper.studies[claim.measure.study].is_scaled_down
        assert not row["low"] or float(row["low"]) <= float(row["measured"]) <= float(row["high"])
    assert page.count("<img ") == len({claim.measure.study for claim in paper.claims})
    assert re.findall(r'data-verdict="(\w+)"', page).count("holds") == sum(row["verdict"] == "holds" for row in rows)
    assert page.count('class="claim"') == len(rows)
    assert not re.search(r"`|\]\(|\*\*\w", re.sub(r"(?s)<(pre|code|script|style).*?</\1>", "", page)), "raw Markdown"


def test_an_unknown_paper_is_refused(lab):
    done = lab.rcpsim("claims", "--paper", "jacobson")
    assert done.returncode == 2
    assert "no paper 'jacobson', only chandrayana, dukkipati" in done.stderr


def test_verdicts_follow_the_runs_and_text_stays_text(lab, engine):
    check_claims([lab.ledger()], "quick", resources(engine), lab.folder / "out")
    right, wrong, unknown = read_csv(lab.folder / "out" / "claims.csv")
    assert (right["verdict"], wrong["verdict"], unknown["verdict"]) == ("holds", "fails", "undecided")
    assert (wrong["reason"], unknown["reason"]) == ("Cause: it is not doubled.", "The paper leaves open the <i>rate.")
    assert unknown["claim"].endswith("[≥ 0.9, ours]")
    assert float(wrong["measured"]) == pytest.approx(0.5, rel=0.05)
    assert wrong["claim"] == "'=<b>It is full</b> [1 ± 10%]"
    page, markdown = ((lab.folder / "out" / name).read_text() for name in ("index.html", "claims.md"))
    assert not re.search("<[bi]>", page)
    for text in (page, markdown):
        assert all(part in text for part in ("Half of it was reproduced.", "One that fills half", "ours for “busy”"))
        assert all(row["reason"].removesuffix("<i>rate.") in text for row in (wrong, unknown))


def test_a_run_that_fails_gives_no_verdict(lab):
    # A stream of 100 Gbit/s fills a queue that has no limit.
    flood = """set = ['**.rate = 100Gbps', '**.accessDatarate = 1Tbps', '**.bufferBdps = -1']\n[[claim]]"""
    ledger = lab.ledger(SMALL_CLAIMS.replace("[[claim]]", flood, 1))
    with pytest.raises(FailureError, match="failed"):
        check_claims([ledger], "quick", resources(memory_bytes=100 << 20), lab.folder / "out")
    assert not (lab.folder / "out" / "claims.csv").exists()
