"""Types each page's examples, in order, in a folder that looks like a clone.

A block whose language is `console` needs what a test does not have. extending.md is built in test_installing.py.
"""

import os
import re
import shlex
import shutil
import sys

import networkx as nx
import pytest
from planning import plan

from rcpsim import cli, completion
from rcpsim.locations import ROOT, SIMULATIONS, find_prerequisites, find_rscript

BLOCK = re.compile(
    r"(?:^`([\w./]+)`\n\n)?^```(sh|console|diff|ini|ned|xml|python|r)\n(.*?)^```", re.MULTILINE | re.DOTALL
)
PAGES = [ROOT / "README.md", *sorted(set((ROOT / "docs").rglob("*.md")) - {ROOT / "docs" / "how-to" / "extending.md"})]
# The commands of the other pages make whole studies of the papers, and are typed by make test-long.
QUICK_PAGES = {
    "compare.md",
    "inet.md",
    "lab.md",
    "networks.md",
    "rate-laws.md",
    "report.md",
    "teaching.md",
    "try-an-idea.md",
    "tutorial.md",
}
NOT_TYPED = {
    r"make ": "it runs these tests, or sets up what they run in",
    r"rcpsim demo \w": "it waits in a window, which test_qtenv.py opens",
    r"\$ rcpsim import": "it needs other people's files, whose formats test_import.py tries",
    r"\$ .*crowdControl": "test_crowds.py runs it",
    r"\$ ": "it needs a cluster, which test_slurm.py starts",
}
NEEDS_INET = re.compile(r"--engine inet|opp_run|\.tcp\.")
# What the fragments of ini files take for granted.
AROUND_A_FRAGMENT = """sim-time-limit = 1s
*.numGroups = 2
*.group[*].numFlows = 1
*.router[0].datarate = 1Mbps
*.group[*].protocol = ${protocol="sack"}
"""


def blocks(page, *languages):
    return [(file, language, text) for file, language, text in BLOCK.findall(page.read_text()) if language in languages]


def lines_of(block):
    return block.replace("\\\n", " ").splitlines()


def commands(page):
    lines = [(language, line) for _, language, block in blocks(page, "sh", "console") for line in lines_of(block)]
    return [line for language, line in lines if language == "sh" or line.startswith("$ ")]


def why_not_typed(command):
    return next((reason for start, reason in NOT_TYPED.items() if re.match(start, command)), "")


def engine_of(text):
    return "inet" if NEEDS_INET.search(text) else "embedded"


def marks(engine):
    return [pytest.mark.inet] * (engine == "inet")


@pytest.fixture
def clone(lab):
    shutil.copytree(ROOT / "simulations", lab.folder / "simulations")
    for name in ("bin", "ned", "src"):
        (lab.folder / name).symlink_to(ROOT / name)
    # In place of the Zoo's file, which the tutorial has its reader fetch.
    sites = nx.cycle_graph(5)
    for site, data in sites.nodes(data=True):
        data.update(label=f"Site {site}", Latitude=30.0 + 5 * (site % 3), Longitude=-120.0 + 10 * site)
    nx.write_graphml(sites, lab.folder / "Abilene.graphml")
    return lab


def type_command(lab, command):
    found = find_prerequisites()
    setenv = f'. "{found.omnetpp}/setenv" -q; . "{found.inet}/setenv" -q; ' if "opp_run" in command else ""
    done = lab.call("bash", "-c", setenv + command, PATH=f"{ROOT / 'bin'}{os.pathsep}{os.environ['PATH']}")
    assert done.returncode == 0, f"{command}\n{done.stderr}"


def run_r(lab, block):
    library = lab.folder / "library"
    library.mkdir(exist_ok=True)
    installed = lab.call(find_rscript().with_name("R"), "CMD", "INSTALL", "-l", library, ROOT / "analysis")
    assert installed.returncode == 0, installed.stderr
    done = lab.call(find_rscript(), lab.write("example.R", block), R_LIBS=str(library))
    assert done.returncode == 0, done.stderr


def apply_diff(file, block):
    old, new = ("".join(line[1:] for line in block.splitlines(True) if line[0] != other) for other in "+-")
    assert file.read_text().count(old) == 1
    file.write_text(file.read_text().replace(old, new))


def sessions():
    """A page's commands for INET make a case of their own, so that they are skipped openly without it."""
    for page in PAGES:
        for engine in sorted({engine_of(command) for command in commands(page) if not why_not_typed(command)}):
            length = [pytest.mark.long] * (page.name not in QUICK_PAGES)
            yield pytest.param(page, engine, id=f"{page.name}-{engine}", marks=marks(engine) + length)


@pytest.mark.parametrize(("page", "engine"), list(sessions()))
def test_the_examples_work(clone, page, engine):
    for file, language, block in BLOCK.findall(page.read_text()):
        if language == "diff":
            apply_diff(clone.folder / file, block)
        elif file:
            clone.write(file, block)
        elif language == "sh":
            for command in lines_of(block):
                if engine_of(command) == engine and not why_not_typed(command):
                    type_command(clone, command)
        elif language == "python" and engine == "embedded":
            done = clone.call(sys.executable, "-c", block)
            assert (done.returncode, bool(done.stdout)) == (0, True), done.stderr
        elif language == "r" and engine == "embedded":
            run_r(clone, block)


def test_every_program_is_on_a_page_that_is_typed():
    typed = {case.values[0] for case in sessions() if case.values[1] == "embedded"}
    assert {page for page in PAGES if blocks(page, "python", "r")} <= typed


def check_without_running(lab, page, words):
    if words[0] == "make":
        assert re.search(rf"^{words[1]}:", (ROOT / "Makefile").read_text(), re.MULTILINE)
        return
    assert words[0] in ("rcpsim", "bin/rcpsim")
    command, arguments = cli.rcpsim, words[1:]
    while hasattr(command, "commands"):
        command, arguments = command.commands[arguments[0]], arguments[1:]
    given = command.make_context(command.name, arguments).params
    if command.name == "demo" and given["name"]:
        assert given["name"] in completion.demos(None, None, "")
    if command.name == "run":
        # What `rcpsim init` writes, and the files that the page gives.
        shutil.copy(ROOT / "src" / "rcpsim" / "starter.ini", lab.folder / "study.ini")
        for file, _, block in blocks(page, "ini"):
            if file:
                lab.write(file, block)
        assert plan(lab, given["ini"], given["engine"], given["config"], given["settings"]).runs


@pytest.mark.parametrize(
    ("page", "command"),
    [
        pytest.param(page, command, id=f"{page.name}-{number}", marks=marks(engine_of(command)))
        for page in PAGES
        for number, command in enumerate(commands(page))
        if page.name not in QUICK_PAGES or why_not_typed(command)
    ],
)
def test_a_command_that_is_long_or_not_typed_passes_the_checks_before_a_run(clone, monkeypatch, page, command):
    monkeypatch.chdir(clone.folder)
    for part in command.removeprefix("$ ").split("&&"):
        check_without_running(clone, page, shlex.split(part, comments=True))
    if reason := why_not_typed(command):
        pytest.skip(f"only its names are checked: {reason}")


@pytest.mark.parametrize(
    ("page", "fragment"),
    [
        pytest.param(page, block, id=f"{page.name}-{number}", marks=marks(engine_of(block)))
        for page in PAGES
        for number, (file, _, block) in enumerate(blocks(page, "ini"))
        if not file
    ],
)
def test_a_fragment_of_an_ini_file_works(lab, page, fragment):
    if "*.router." in fragment:
        # It is for the reader's own network. The shipped one calls its first router "left".
        ini = lab.write(
            "study.ini",
            f"[General]\nned-path = {SIMULATIONS}\ninclude {SIMULATIONS}/examples/stock.ini\n"
            f"[Own]\nsim-time-limit = 1.5s\n{fragment.replace('*.router.', '*.left.')}",
        )
        vectors = lab.run(ini, "-c", "Own", engine="inet").results().vectors
        assert any(name == "fairRate:vector" for _, name in vectors)
    else:
        for _, _, script in blocks(page, "xml"):
            lab.write("events.xml", script)
        assert lab.run(fragment + AROUND_A_FRAGMENT, engine=engine_of(fragment)).group("packetsDelivered") > 0
