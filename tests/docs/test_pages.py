"""The manual's links, and the pages that are generated."""

import re
import sys
from pathlib import Path

import pytest

from rcpsim.claims.ledger import read_paper, shipped_ledgers
from rcpsim.locations import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.glob("*.md"))]


def anchors(page):
    headings = re.findall(r"^#+ (.*)", re.sub(r"\]\(.*?\)", "", page.read_text()), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def links(page):
    for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
        yield (page.parent / path).resolve() if path else page, anchor


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    broken = [(to, anchor) for to, anchor in links(page) if not to.exists() or (anchor and anchor not in anchors(to))]
    assert broken == []


def test_the_readme_lists_every_page_and_every_figure_is_shown():
    assert set(PAGES[1:]) <= {target for target, _ in links(PAGES[0])}
    assert set(DOCS.rglob("*.png")) <= {target for page in PAGES for target, _ in links(page)}


def test_the_parameter_reference_is_current(lab):
    made = lab.call(sys.executable, ROOT / "scripts" / "parameters.py", PYTHONUTF8="1").stdout
    assert made == (DOCS / "parameters.md").read_text(), "run make parameters"
    assert not re.search(r"\| \w[^|]* \| inherited \|", made), "a parameter lacks its comment"


@pytest.mark.parametrize(
    "name",
    ["analysis/inst/protocols.csv", "analysis/inst/words.csv", "src/rcpsim/scenario/stable_gains.csv"],
    ids=lambda name: Path(name).stem,
)
def test_the_tables_that_follow_from_other_files_are_current(lab, name):
    made = lab.call(sys.executable, ROOT / "scripts" / f"{Path(name).stem}.py", PYTHONUTF8="1").stdout
    assert made == (ROOT / name).read_text(), "run make parameters"


def test_the_ledger_has_the_current_claims():
    page = (DOCS / "claims.md").read_text()
    for claim in (claim for file in shipped_ledgers() for claim in read_paper(file, "full").claims):
        assert f"| {claim.section} | {claim.says} | {claim.expected}" in page, "run make claims"
        assert all(f"| ↳ {variant.change} |" in page for variant in claim.variants), "run make claims"
        assert claim.note in page, "run make claims"
