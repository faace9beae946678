"""A page's tables: whose numbers they hold, their words, and their forms for a paper."""

import pytest
from analysis.by_hand import GROUP, LINK, run_of, runs_of
from markdown_it import MarkdownIt

from rcpsim.report.paper_tables import Table, tables_of
from rcpsim.results.contest import comparison_of
from rcpsim.results.data import Link
from rcpsim.results.load import load_runs
from rcpsim.results.overview import overview
from rcpsim.results.variables import variables_of

AWKWARD = ["a|b <i>*c*</i>", "[50%] & #1_x", "\\input{x} $~^", "1.00 ±0.25"]


def test_a_group_has_the_queue_and_loss_of_its_own_path(lab, engine):
    lines = """
        sim-time-limit = 4s
        *.numLinks = 2
        *.numGroups = 2
        **.datarate = 1Mbps
        **.protocol = "cbr"
        **.numFlows = 1
        **.forward.queue.packetCapacity = 10
        *.group[0].lastLink = 0
        *.group[0].rate = 500kbps
        *.group[1].firstLink = 1
        *.group[1].lastLink = 1
        *.group[1].rate = 2Mbps
    """
    headings, rows = overview(load_runs(lab.run(lines, engine=engine).folder))
    calm, flooded = (
        [float(row[headings.index(x)]) for x in ("Mean queue (packets)", "Loss probability")] for row in rows
    )
    assert calm == [0, 0]
    assert flooded == pytest.approx([9.7, 0.49], rel=0.04)


def test_queues_add_up_along_a_path_and_losses_compound():
    run, second = run_of(afct=1, queue=3, loss=0.1), "Chain.router[1].forward"
    run.links |= {1: Link(interface=second), 2: Link(interface="Chain.elsewhere")}
    run.routes[GROUP][1] = 1
    run.scalars |= {(second, "meanQueue"): 4, (second, "lossProbability"): 0.5, ("Chain.elsewhere", "meanQueue"): 99}
    assert run.scalars[LINK, "meanQueue"] == 3
    assert overview([run])[1][0][-2:] == ["7", "0.550"]


def test_the_comparison_has_the_lead_and_the_factor():
    runs = runs_of("rcp", [1, 1, 1]) + runs_of("sack", [2.9, 3, 3.1]) + runs_of("xcp", [0.9, 1.1, 1.3])
    comparison, results = tables_of(runs, comparison_of(runs))
    assert comparison.rows == [
        ["RCP", "XCP", "1.00", "1.10", "0.100 ±0.50", "1.10 (0.603 to 1.60)", "no"],
        ["RCP", "TCP (SACK)", "1.00", "3.00", "2.00 ±0.25", "3.00 (2.75 to 3.25)", "yes"],
    ]
    assert results.as_markdown().splitlines()[::3] == [
        "| Protocol | Average completion time (s) | Unfinished flows | Mean queue (packets) | Loss probability |",
        "| TCP (SACK) | 3.00 ±0.25 | 0 | 0 | 0 |",
    ]


def test_markdown_keeps_text_as_text():
    table = Table("t", "T", AWKWARD, [AWKWARD], "").as_markdown()
    cells = [token.children for token in MarkdownIt().enable("table").parse(table) if token.type == "inline"]
    assert [[(part.type, part.content) for part in cell] for cell in cells] == [[("text", x)] for x in AWKWARD * 2]


def test_latex_keeps_text_as_text():
    lines = Table("t", "T", list("abcd"), [AWKWARD], "").as_latex().splitlines()
    assert r"\begin{tabular}{lllr}" in lines
    assert lines[-3].removesuffix(r" \\").split(" & ") == [
        r"a\textbar{}b \ensuremath{<}i\ensuremath{>}*c*\ensuremath{<}/i\ensuremath{>}",
        r"{}[50\%] \& \#1\_x",
        r"{\textbackslash}input\{x\} \${\textasciitilde}{\textasciicircum}",
        r"1.00 \ensuremath{\pm}0.25",
    ]


@pytest.mark.parametrize(
    ("lines", "label", "shown"),
    [
        ("**.bufferBdps = ${b=0.5, 1}", "Buffer, in bandwidth-delay products", "0.5"),
        ('**.protocol = ${p="sack", "rcp"}', "Protocol", "TCP (SACK)"),
        ("**.datarate = ${500kbps, 2Mbps}", "Link rate", "500 kbit/s"),
        ("**.delay = ${d=5, 10}ms", "One-way delay, in ms", "5"),
        ("**.delay = ${maxRtt=10ms, 20ms} / 2", "Maximum round-trip time", "10 ms"),
        ('**.delay = ${x=10ms, 20ms} / 2\nreport-labels = "x: Round trip; y: Other"', "Round trip", "10 ms"),
    ],
)
def test_a_variable_is_named_for_what_it_sets(lab, lines, label, shown):
    runs = load_runs(lab.run(f"sim-time-limit = 0.1s\n**.numFlows = 1\n{lines}\n").folder)
    (variable,) = variables_of(runs)
    assert (variable.label, variable.shown(runs[0])) == (label, shown)
