"""The manual's links, and the pages that are generated."""

import re
import sys
from pathlib import Path

import pytest
from support import succeeds

from rcpsim.claims.ledger import read_paper, shipped_ledgers
from rcpsim.locations import ROOT

DOCS = ROOT / "docs"
PAGES = [ROOT / "README.md", *sorted(DOCS.rglob("*.md"))]
LEDGER = DOCS / "evidence" / "claims.md"
FILL = ROOT / "scripts" / "manual" / "fill.py"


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
    assert made == (DOCS / "reference" / "parameters.md").read_text(), "run make parameters"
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
    page = LEDGER.read_text()
    for claim in (claim for file in shipped_ledgers() for claim in read_paper(file, "full").claims):
        assert f"| {claim.section} | {claim.says} | {claim.expected}" in page, "run make claims"
        assert all(f"| ↳ {variant.change} |" in page for variant in claim.variants), "run make claims"
        assert claim.note in page, "run make claims"


def test_the_readme_counts_the_verdicts_as_the_ledger_does():
    rows = re.findall(r"^\| \[.*\) \| (\d+) \| (\d+) \| (\d+) \| (\d+) \|$", LEDGER.read_text(), re.MULTILINE)
    holds, partly, fails, undecided = counts = [sum(map(int, column)) for column in zip(*rows, strict=True)]
    readme = PAGES[0].read_text()
    assert f"[{sum(counts)} claims]" in readme
    assert f"{holds} hold, {partly} hold partly, {fails} fail, and {undecided} are undecided" in readme


def test_the_pages_that_the_code_names_exist(lab):
    named = lab.call("git", "-C", ROOT, "grep", "-ohE", r"docs/[a-z/-]+\.md").stdout.split()
    assert len(named) > 20
    assert {name for name in named if not (ROOT / name).exists()} == set()


def test_every_passage_of_results_has_its_macro_and_stands_once():
    passages = [name for page in PAGES for name in re.findall(r"<!-- make manual: (\w+) -->", page.read_text())]
    macros = [name for file in FILL.parent.glob("*.j2") for name in re.findall(r"macro (\w+)\(\)", file.read_text())]
    assert sorted(passages) == sorted(macros)


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "docs/how-to/teaching-answers.md",
        "docs/evidence/rival-studies.md",
        *(
            pytest.param(f"docs/evidence/{name}.md", marks=pytest.mark.long)
            for name in ("contest", "network-studies", "rcp-deployment")
        ),
    ],
)
def test_the_results_on_a_page_are_current(lab, page):
    succeeds(lab.call(sys.executable, FILL, "--check", "--runs", lab.folder, ROOT / page, timeout=3600))


def test_a_result_that_is_out_of_date_is_noticed_and_rewritten(lab):
    page = lab.write("page.md", "Before.\n\n<!-- make manual: unknown_rate -->\n0.5\n<!-- end -->\n\nAfter.\n")
    fill = (sys.executable, FILL, "--runs", lab.folder, page)
    assert "out of date" in lab.call(*fill, "--check").stderr
    succeeds(lab.call(*fill))
    assert re.fullmatch(r'(?s)Before\..*\| `"none"` \| 0\.\d{3} \|.*After\.\n', page.read_text())
    succeeds(lab.call(*fill, "--check"))
