"""Each of OMNeT++'s options works, cannot matter, or is refused or warned of by name."""

import re

import pytest
from planning import plan, refusal, warnings
from support import ENDLESS

from rcpsim.errors import UserError
from rcpsim.locations import SIMULATIONS

SOUND = "sim-time-limit = 1s\n*.router[0].datarate = 1Mbps\n*.group[0].numFlows = 1\n"
HARMLESS = """
num-rngs = 3
cpu-time-limit = 1h
real-time-limit = 2hours
simtime-resolution = ps
output-scalar-precision = 14
record-eventlog = false
eventlog-file = run.elog
parallel-simulation = false
scheduler-class = "omnetpp::cSequentialScheduler"
**.result-recording-modes = default
**.bin-recording = false
**.param-record-as-scalar = false
**.vector-record-eventnumbers = false
*.group[0].packetLength = 1000bytes
"""


def values(outcome):
    return {(row["module"], row["name"]): row["value"] for row in outcome.rows}


def test_harmless_options_change_no_result_and_bring_no_warning(lab, engine):
    assert warnings(lab, HARMLESS + SOUND, engine) == []
    plain = values(lab.run(SOUND, engine=engine))
    assert float(plain["Chain.group[0]", "throughput"]) > 0
    assert values(lab.run(HARMLESS + SOUND, engine=engine)) == plain


@pytest.mark.inet
def test_every_option_of_omnetpp_is_known(lab):
    manual = lab.opp_run(lab.chain(""), "-h", "configdetails").stdout
    listed = re.findall(r"^(\S+)=<.*\n +(Global|Per-)", manual, re.MULTILINE)
    assert len(listed) > 120
    for key, kind in listed:
        name = key.replace("%", "0")
        # In a section that is not run, only a key's name and its place count.
        try:
            plan(lab, f"{SOUND}[Unused]\n{name} = General\n")
            complaint = ""
        except UserError as error:
            complaint = error.cause
        assert complaint == (f"{name} may stand only in [General]" if kind == "Global" else "")


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("num-rngs = 0", "at least 1"),
        ("cpu-time-limit = 5", "unit is missing"),
        ("simtime-resolution = 3ns", "power of ten"),
        ("**.bin-recording = no", "needs quotes"),
        ("parallel-simulation = true", "one process"),
        ("record-scalar-results = false", "needs each run"),
        ('outputscalarmanager-class = "omnetpp::envir::SqliteOutputScalarManager"', "text format"),
        ("seed-set = ${processid}", "repeatable"),
    ],
)
def test_an_option_that_cannot_work_is_refused(lab, engine, line, words):
    assert re.search(rf"study\.ini:3: .*{words}", refusal(lab, f"{line}\n{SOUND}", engine))


@pytest.mark.parametrize(
    "line",
    [
        "record-eventlog = true",
        "fingerprint = 0000-0000",
        "scheduler-class = cRealTimeScheduler",
        "**.vector-recording-intervals = 0..0.5",
        "**.alpha.param-record-as-scalar = true",
        "**.afct.result-recording-modes = +histogram",
    ],
)
def test_an_option_that_needs_inet_says_so(lab, line):
    assert re.search(r"study\.ini:3: .*--engine inet", refusal(lab, f"{line}\n{SOUND}"))


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("seed-0-mt = ${1, 2}", "follow seed-set"),
        ("seed-0-lcg32 = 7", "follow seed-set"),
        ("rng-class = cLCG32", "follow seed-set"),
        ("**.rng-0 = 0", "follow seed-set"),
        ("cmdenv-runs-to-execute = 0", "use -r"),
        ("simtime-resolution = ms", "simtime-resolution"),
        ("**.queueingTime:vector.vector-recording = true", "records nothing"),
        ("**.queueingTime.vector-recording = true", "records nothing"),
        ("**.queueingTime.result-recording-modes = +histogram", "records nothing"),
        ("*.group[0].sender.**.vector-recording = true", "records nothing"),
        ("**.throughptu.statistic-recording = true", "Did you mean 'throughput'?"),
    ],
)
def test_a_line_that_does_nothing_gets_a_warning(lab, engine, line, words):
    (warning,) = warnings(lab, f"{line}\n{SOUND}", engine)
    assert "study.ini:3: " in warning
    assert words in warning


def test_asking_for_what_is_recorded_gets_none(lab, engine):
    lines = "**.vector-recording = true\n**.afct.scalar-recording = true\n**.fairRate.statistic-recording = true\n"
    assert warnings(lab, f"{lines}{SOUND}include {SIMULATIONS / 'recording.ini'}\n", engine) == []


def test_a_statistic_of_inets_needs_inet(lab):
    (warning,) = warnings(lab, f"**.queueingTime.statistic-recording = true\n{SOUND}")
    assert "--engine inet" in warning


@pytest.mark.inet
def test_the_advice_on_a_statistic_of_inets_works(lab):
    asking = f"{SOUND}**.queueingTime:vector.vector-recording = true\n"
    (warning,) = warnings(lab, asking, "inet")
    advice = re.search(r"Write (.* = true)", warning)[1] + "\n"
    assert len(warnings(lab, f"{SOUND}include {SIMULATIONS / 'recording.ini'}\n{advice}", "inet")) == 1
    assert warnings(lab, asking + advice, "inet") == []
    assert lab.run(asking + advice, engine="inet").vector("router[0].forward.queue", "queueingTime")


def test_recording_modes_turn_results_off(lab, engine):
    lines = "**.throughput.result-recording-modes = -\n**.activeFlows.result-recording-modes = -vector\n"
    results = lab.run(f"{lines}**.result-recording-modes = all\n{SOUND}", engine=engine).results()
    names = {name for module, name in (*results.scalars, *results.vectors) if module == "Chain.group[0]"}
    assert {"packetsDelivered", "deliveryRate:vector"} <= names
    assert not {"throughput", "activeFlows:vector"} & names


@pytest.mark.parametrize("option", ["cpu-time-limit", "real-time-limit"])
def test_a_run_that_reaches_a_limit_of_the_clock_fails_and_leaves_no_results(lab, engine, option):
    done = lab.rcpsim("run", lab.chain(f"{option} = 0.2s\n{ENDLESS}"), "--engine", engine, "--out", "out")
    assert done.returncode == 1
    assert f"it reached {option}" in done.stderr
    assert [file.suffix for file in (lab.folder / "out").glob("General-0.*")] == [".log"]


def test_raising_a_limit_of_the_clock_keeps_the_runs_that_are_done(lab, engine):
    plans = [plan(lab, f"cpu-time-limit = {limit}\n{SOUND}", engine) for limit in ("1h", "2h")]
    assert len({each.engine.identity(each.runs[0]).digest for each in plans}) == 1


def test_the_embedded_engine_needs_a_limit_of_simulated_time(lab):
    assert "sim-time-limit = 10s" in refusal(lab, "cpu-time-limit = 1s\n**.numFlows = 1\n")


@pytest.mark.inet
def test_on_inet_the_clock_alone_may_end_a_run(lab):
    lines = "cpu-time-limit = 0.3s\n**.numFlows = 1\n"
    (warning,) = warnings(lab, lines, "inet")
    assert "machine's speed" in warning
    assert lab.run(lines, engine="inet").group("packetsDelivered") > 0


@pytest.mark.inet
def test_a_resolution_too_fine_for_the_run_is_refused(lab):
    assert "beyond 9.223s" in refusal(lab, "simtime-resolution = as\nsim-time-limit = 10s\n", "inet")


def test_run_numbers_can_be_padded(lab):
    run = plan(lab, f"runnumber-width = 3\nrepeat = 11\n{SOUND}").runs[10]
    assert (run.variables["runnumber"], run.variables["seedset"]) == ("010", "10")
