"""Warnings about doubtful input files, and about groups that made no flow."""

import pytest

from rcpsim.report.cautions import cautions
from rcpsim.results.load import load_runs

# Groups 0 and 1 are sound, and each of the others is idle for a cause of its own.
GROUPS = """
    sim-time-limit = 2s
    warmup-period = 0.5s
    *.router[0].datarate = 1Mbps
    *.numGroups = 7
    *.group[0].numFlows = 1
    *.group[0].stopTime = 1s
    *.group[1].traceFile = "sound.csv"
    *.group[2].traceFile = "late.csv"
    *.group[3].numFlows = 1
    *.group[3].startTime = 3s
    *.group[4].concurrentFlows = 1
    *.group[4].stopTime = 0.4s
    *.group[5].load = 1e-9
    *.group[5].numFlows = 1
    *.group[5].sizeFile = "packets.txt"
"""
CAUSES = {2: "late.csv", 3: "its startTime", 4: "its stopTime", 5: "at this load", 6: "it has none of numFlows"}
OF_FILES = [
    "sound.csv:1: the column 'Latency (ms)' is ignored",
    "late.csv: its first flow starts at 20 s, but sim-time-limit ends the run at 2 s",
    "packets.txt:2: the sizes are taken to be in bytes",
]


@pytest.fixture
def study(lab):
    lab.write("sound.csv", "start_s,size_packets,Latency (ms)\n1,2,300\n")
    lab.write("late.csv", "start_s,size_packets\n20,2\n")
    lab.write("packets.txt", "30\n20 0.5\n40 1\n")
    return lab.chain(GROUPS)


def warnings_of(done):
    assert done.returncode == 0, done.stderr
    return [line for line in done.stderr.splitlines() if line.startswith("rcpsim: warning: ")]


def test_the_terminal_and_the_report_give_each_cause(lab, study, engine):
    warnings = warnings_of(lab.rcpsim("run", study, "--engine", engine, "--out", "out"))
    for warning, words in zip(warnings, [*OF_FILES, *CAUSES.values()], strict=True):
        assert words in warning
    idle = warnings[len(OF_FILES) :]
    assert [warning.split()[2] for warning in idle] == [f"Chain.group[{index}]" for index in CAUSES]
    in_report = [caution.text for caution in cautions(load_runs(lab.folder / "out")) if caution.title == "No flows"]
    assert [f"rcpsim: warning: {text}" for text in in_report] == [f"{warning}." for warning in idle]


@pytest.mark.inet
def test_plain_opp_run_warns_too(lab, study):
    warnings = warnings_of(lab.opp_run(study))
    for warning, words in zip(warnings, [*OF_FILES, *(f"group[{i}] made no flow" for i in CAUSES)], strict=True):
        assert words in warning
    assert "late.csv" in warnings[len(OF_FILES)]


def test_a_sweep_names_its_empty_runs_but_may_turn_one_group_off(lab):
    lines = "sim-time-limit = 1s\n**.datarate = 1Mbps\n*.numGroups = 2\n"
    done = lab.rcpsim("run", lab.chain(lines + "*.group[0].numFlows = ${a=0, 1}\n*.group[1].numFlows = ${b=0, 1}"))
    assert [warning.partition(": it has")[0] for warning in warnings_of(done)] == [
        f"rcpsim: warning: Chain.group[{index}] made no flow that counts in run 0 (a = 0, b = 0)" for index in (0, 1)
    ]


def test_a_percentile_of_too_few_flows_is_empty(lab, engine):
    lab.write("t.csv", "start_s,size_packets\n" + "".join(f"{flow / 10},{1 + flow % 2}\n" for flow in range(12)))
    outcome = lab.run('sim-time-limit = 2s\n**.traceFile = "t.csv"', engine=engine)
    values = {row["name"]: row["value"] for row in outcome.rows}
    assert (float(values["fctP90"]), values["fctP99"], values["slowdownP999"]) == (
        pytest.approx(0.15, abs=0.01),
        "",
        "",
    )
    assert "Too few flows" in [caution.title for caution in cautions(load_runs(outcome.folder))]
