"""However a file is damaged, its reader gives a result or a UserError. RCPSIM_FUZZ=N tries N cases of each."""

import os
import re
from collections import Counter
from itertools import count

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from support import CHAIN, Lab

from rcpsim.errors import UserError
from rcpsim.locations import NED_FOLDER
from rcpsim.omnet import keys
from rcpsim.omnet.config import load_config
from rcpsim.omnet.library import NedLibrary
from rcpsim.results import reader, tables
from rcpsim.results.overview import overview
from rcpsim.run.folder import ResultFolder
from rcpsim.run.states import run_states
from rcpsim.run.study import plan_study
from rcpsim.slurm.jobs import Jobs

PIECES = [
    *("", " ", "\n", "\\", '"', "#", "$", "${", "}", "{", "[", "]", "(", ")", "..", ".", ",", ";", "=", "!", "*", "**"),
    *("-", "/", "%", "^", "?", ":", "@", "é", "²", "\0", "0", "-1", "1e999", "9" * 30, "nan", "inf", "s", "Mbps", "B"),
    *("true", "null", "index", "parent.", "default", "extends", "include ", "uniform(", "xml(", "attr ", "scalar "),
]
STUDY = f"""{CHAIN}sim-time-limit = 2s
warmup-period = 0.5s
repeat = 2
seed-set = ${{repetition}}
[Config A]
description = "text"
constraint = $n < 3
*.numLinks = ${{n=1..3 step 1}}
*.router[0..1].datarate = ${{rate=1, 2, 3 ! n}} * 1Mbps
*.group[*].protocol = ${{p="rcp", "sack"}}
**.forward.queue.typename = "" + queueFor(${{p}})
**.flowDelay = uniform(1ms, 2ms) + 3ms
**.load = index == 0 ? sqrt(0.25) : 2 ^ -1
**.vector-recording = false
**.script = xml("<s><set-param t='1s' module='router[0]' par='datarate' value='2Mbps'/></s>")
"""
fuzzed = settings(max_examples=int(os.environ.get("RCPSIM_FUZZ", "400")), suppress_health_check=list(HealthCheck))
_numbers = count()


@st.composite
def damaged(draw, text):
    words = re.findall(r"\w+|\W", text)
    # Integers drawn by Hypothesis would crowd at the start.
    random = draw(st.randoms(use_true_random=True))
    for _ in range(random.choice([1, 1, 1, 2, 3])):
        place = random.randrange(len(words))
        words[place : place + random.randint(0, 2)] = [random.choice(random.choice([PIECES, PIECES, words]))]
    return "".join(words)


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return (
        Lab(tmp_path_factory.mktemp("fuzz"))
        .run("sim-time-limit = 1s\n**.load = ${load=0.01}\n*.sampleInterval = 0.5s")
        .folder
    )


def attempt(read, outcomes, *, names):
    """What `read` gives; or None if it refuses, with a message that names the file."""
    try:
        outcome = read()
    except UserError as error:
        outcome, message = None, str(error)
    outcomes["refused" if outcome is None else "read"] += 1
    if outcome is None:
        assert names in message
    return outcome


@pytest.fixture
def outcomes():
    """Damage that is always refused, or never, would leave half of a test's checks idle."""
    counts = Counter()
    yield counts
    assert counts["read"] >= 5
    assert counts["refused"] >= 5


@fuzzed
@given(damaged(STUDY))
def test_ini(lab, outcomes, text):
    ini, out = lab.write("s.ini", text), lab.folder / "out"
    if plan := attempt(lambda: plan_study(load_config(ini, "A", ()), "embedded", out), outcomes, names="s.ini"):
        # What passes the checks is not refused later, when the result folder has been touched.
        assert all(re.match(r".*s\.ini:\d+: ", warning) for warning in plan.engine.warnings(plan.runs))
        plan.folder.record = {"study": plan.study}
        assert [task.number for task in plan.tasks(plan.runs, 0)] == list(range(len(plan.runs)))


@fuzzed
@given(damaged(re.sub(r"//.*", "", (NED_FOLDER / "Chain.ned").read_text() + (NED_FOLDER / "RedQueue.ned").read_text())))
def test_ned(lab, outcomes, text):
    file = lab.write(f"{next(_numbers)}.ned", text)
    library = NedLibrary([file])

    def read():
        library.check_all_read()
        return [library.get(name) for name in library.names()]

    if types := attempt(read, outcomes, names=file.name):
        assert all(name in text for ned_type in types for name in (*ned_type.parameters, *ned_type.submodules))
        assert not keys.fits("**.noSuchParameter", "Chain", library)


@fuzzed
@given(st.data(), st.sampled_from([".sca", ".vec"]))
def test_result_files(lab, results, outcomes, data, ending):
    for suffix in (".sca", ".vec"):
        lines = (results / f"General-0{suffix}").read_text().splitlines(keepends=True)
        text = "".join(lines[:30] + lines[-40:])
        lab.write(f"r{suffix}", data.draw(damaged(text)) if suffix == ending else text)
    file = lab.folder / "r.sca"
    if run := attempt(lambda: reader.read_run(file, with_vectors=ending == ".vec"), outcomes, names=f"r{ending}"):
        tables.export([run], lab.folder / "tables")
        headings, rows = overview([run])
        assert all(len(row) == len(headings) for row in rows)


@fuzzed
@given(st.data(), st.sampled_from(["study.json", "General-0.json"]))
def test_records(results, outcomes, data, name):
    whole = (results / name).read_text()
    try:
        (results / name).write_text(data.draw(damaged(whole)))
        states = attempt(
            lambda: run_states(folder := ResultFolder.of_study(results), Jobs.of(folder)), outcomes, names=str(results)
        )
    finally:
        (results / name).write_text(whole)
    assert {state.name for state in (states or {}).values()} <= {"done", "missing"}
