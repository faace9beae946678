"""The ini syntax. Each table is held against its expected answer, and against OMNeT++ where that is installed."""

import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from planning import plan, refusal

from rcpsim.errors import UserError
from rcpsim.listing import list_configs
from rcpsim.locations import find_prerequisites
from rcpsim.omnet.config import load_config
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.patterns import matches
from rcpsim.omnet.values import quote
from rcpsim.results.reader import read_run
from rcpsim.scenario.chain import Chain

ITERATIONS = {
    "list": ("**.alpha = ${a=0.1, 0.2}", ["$a=0.1", "$a=0.2"]),
    "range": ("**.alpha = ${a=0.1..0.3 step 0.1, 7}", ["$a=0.1", "$a=0.2", "$a=0.3", "$a=7"]),
    "falling": ("**.alpha = ${a=3..1 step -2}", ["$a=3", "$a=1"]),
    "unnamed": ("**.alpha = ${1,2}", ["$0=1", "$0=2"]),
    "nested": ("**.beta = ${z=1,2}\n**.alpha = ${a=3,4}", ["$z=1, $a=3", "$z=1, $a=4", "$z=2, $a=3", "$z=2, $a=4"]),
    "parallel": ("**.beta = ${b=5,6,7 ! a}\n**.alpha = ${a=1,2}", ["$a=1, $b=5", "$a=2, $b=6"]),
    "dependent": ("**.alpha = ${a=1..2}\n**.beta = ${b=$a..2}", ["$a=1, $b=1", "$a=1, $b=2", "$a=2, $b=2"]),
    "constraint": ("**.alpha = ${a=1..4}\nconstraint = $a % 2 == 0 || ${a} = 1", ["$a=1", "$a=2", "$a=4"]),
    "text": ('**.protocol = ${p="rcp", "sack"}\nconstraint = $p != "rcp"', ['$p="sack"']),
    "commas": ("**.flowDelay = ${d=uniform(1ms, 2ms), 3ms}", ["$d=uniform(1ms, 2ms)", "$d=3ms"]),
    "order": (
        "**.alpha = ${a=1,2}\n**.beta = ${b=3,4}\niteration-nesting-order = b, *",
        ["$b=3, $a=1", "$b=3, $a=2", "$b=4, $a=1", "$b=4, $a=2"],
    ),
    "continued": ("**.alpha = ${a=1, \\\n  2,  # a comment\n  3}", ["$a=1", "$a=2", "$a=3"]),
    "last comma": ("**.alpha = ${a=0.1, 0.2,}", ["$a=0.1", "$a=0.2"]),
    "stray commas": ("**.alpha = ${a=, 1,, 2 , }", ["$a=1", "$a=2"]),
    "comma before parallel": ("**.alpha = ${a=1,2,}\n**.beta = ${b=3,,4, ! a}", ["$a=1, $b=3", "$a=2, $b=4"]),
    "empty string": ('**.traceFile = ${t="", "a,b"}', ['$t=""', '$t="a,b"']),
    "single quotes": ("**.traceFile = ${t='a,b', 'c}'}", ["$t='a,b'", "$t='c}'"]),
    "empty range": ("**.alpha = ${a=3..1, 5}", ["$a=5"]),
    "empty inner range": ("**.alpha = ${a=1..3}\n**.beta = ${b=2..$a}", ["$a=2, $b=2", "$a=3, $b=2", "$a=3, $b=3"]),
    "six digits": ("**.alpha = ${a=999999..1000001}", ["$a=999999", "$a=1e+06", "$a=1e+06"]),
    "range with a unit": ("**.delay = ${d=1ms..5ms step 4ms}ms", ["$d=1", "$d=5"]),
    "range of expressions": ("**.alpha = ${a=1 << 1..hypot(3, 4) step 6 / 2}", ["$a=2", "$a=5"]),
    "variable named step": ("**.beta = ${step=2}\n**.alpha = ${a=1..3 step $step}", ["$step=2, $a=1", "$step=2, $a=3"]),
    "braced mention": ("**.alpha = ${a=1,2}\n**.beta = ${b=${a} * 2}", ["$a=1, $b=1 * 2", "$a=2, $b=2 * 2"]),
    "used before defined": ("**.beta = ${a}\n**.alpha = ${a=1,2}", ["$a=1", "$a=2"]),
    "overridden": ("**.alpha = 1\n**.alpha = ${2,3}\n**.beta = ${4}", ["$0=2, $1=4", "$0=3, $1=4"]),
    "bare words": ("**.forward.queue.typename = ${RcpQueue, RedQueue}", ["$0=RcpQueue", "$0=RedQueue"]),
    "pattern": ('**.protocol = ${p="rcp", "sack", "xcp"}\nconstraint = $p =~ "?cp"', ['$p="rcp"', '$p="xcp"']),
    "bits": ("**.alpha = ${a=1..7}\nconstraint = ($a & ~4 | 1) == 3 && $a >> 2 == 1", ["$a=6", "$a=7"]),
    "sign": ("**.alpha = ${a=1..3}\nconstraint = ($a <=> 2) < 0 || fmod($a, 3) == 0", ["$a=1", "$a=3"]),
    "division by zero": ("**.alpha = ${a=0..2}\nconstraint = 1 / $a < 0.7", ["$a=2"]),
    "outside a domain": ("**.alpha = ${a=1..4}\nconstraint = log($a - 2) < 0 || sqrt($a - 4) >= 0", ["$a=2", "$a=4"]),
    "units": ("**.delay = ${d=5ms, 1s}\nconstraint = ms($d) < 20milliseconds", ["$d=5ms"]),
    "empty constraint": ("**.alpha = ${a=1}\nconstraint =", ["$a=1"]),
}


@pytest.mark.parametrize("name", ITERATIONS)
def test_runs_are_numbered_as_expected(lab, name):
    lines, expected = ITERATIONS[name]
    runs = load_config(lab.chain(f"{lines}\nrepeat = 2\n"), None, []).runs
    assert [str(run) for run in runs] == [f"{point}, $repetition={k}" for point in expected for k in (0, 1)]


@pytest.mark.inet
@pytest.mark.parametrize("name", ITERATIONS)
def test_runs_are_numbered_as_omnetpp_does(lab, capsys, name):
    ini = lab.chain(f"{ITERATIONS[name][0]}\nrepeat = 2\n")
    listing = lab.call(find_prerequisites().opp_run, "-u", "Cmdenv", "-f", ini, "-c", "General", "-q", "runs")
    theirs = re.findall(r"Run \d+: .*", listing.stdout)
    assert theirs
    list_configs(ini, with_runs=True)
    assert re.findall(r"Run \d+: .*", capsys.readouterr().out) == theirs


def test_min_and_max_work_in_a_constraint(lab, engine):
    lines = "**.alpha = ${a=1..3} / 10\n**.beta = ${b=2} / 10\nconstraint = max(min($a, $b), 0) == ${b}\n"
    outcome = lab.run(f"sim-time-limit = 1ms\n{lines}", "-r", "1", engine=engine)
    assert outcome.results(1).variables == {"a": "3", "b": "2"}


@pytest.mark.inet
@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("**.alpha = ${my_gain=1, 2}", "no _ in a variable's name"),
        ("**.alpha = ${a=1, 2}\n**.beta = ${b=1, 2 ! a} * ${c=3, 4 ! a}", "misreads"),
        ("**.alpha = ${a=1..min(2, 3)}", "cannot list"),
    ],
)
def test_iterations_that_omnetpp_misreads_are_refused_on_inet_alone(lab, lines, words):
    assert len(plan(lab, f"sim-time-limit = 1s\n{lines}").runs) == 2
    if "my_gain" in lines and find_prerequisites().omnetpp_version >= "6.2":
        assert len(plan(lab, f"sim-time-limit = 1s\n{lines}", "inet").runs) == 2
    else:
        assert words in refusal(lab, f"sim-time-limit = 1s\n{lines}", "inet")


# A key under *.group[1], a value, and what it comes to: None if it is refused.
VALUES = [
    ("accessDelay", "1s 500ms", 1.5),
    ("accessDelay", "2ms + 1s / 4", 0.252),
    ("accessDelay", "index * 10ms", 0.01),
    ("accessDelay", "parent.router[0].delay / 2", 0.025),
    ("accessDelay", "max(3ms, 2000us)", 0.003),
    ("accessDelay", "default", 0),
    ("accessDelay", "0", None),
    ("accessDelay", "5", None),
    ("accessDelay", "5Mbps", None),
    ("accessDelay", "1ms * 1ms", None),
    ("accessDelay", "parent.parent.numLinks * 1s", None),
    ("accessDelay", "-1ms", None),
    ("accessDatarate", "2.4Gbps", 2.4e9),
    ("accessDatarate", "10Kbps", None),
    ("packetLength", "1kB", 1000),
    ("packetLength", "1KiB + 6B", 1030),
    ("packetLength", "int(0.5 * 3000B)", 1500),
    ("packetLength", "int(1.5kB)", 1000),
    ("packetLength", "1.5kB", None),
    ("packetLength", "0.5 * 2000B", None),
    ("packetLength", "8000b", None),
    ("packetLength", "1KB", None),
    ("packetLength", "1000bytes", 1000),
    ("packetLength", "1 Kilobyte + 2byte", 1002),
    ("packetLength", "1KiBs", 1024),
    ("packetLength", "1e3B", 1000),
    ("packetLength", "1.5kB 0B", 1500),
    ("packetLength", "B(900)", 900),
    ("accessDelay", "2milliseconds", 0.002),
    ("accessDelay", "0.5minutes", 30),
    ("accessDelay", "5e15as", 0.005),
    ("accessDelay", "2sec", None),
    ("accessDelay", "fmod(7ms, 4000us)", 0.003),
    ("accessDatarate", "1megabit", None),
    ("watchFlows", "1 << 2 | 1", 5),
    ("watchFlows", 'protocol =~ "r*" ? 1 : 2', 1),
    ("watchFlows", "7 % 4", 3),
    ("watchFlows", "2 ^ 3 ^ 0", 2),
    ("watchFlows", "-2 ^ 2", 4),
    ("watchFlows", "0x10", 16),
    ("watchFlows", "1 < 2 && !false ? 5 : 6", 5),
    ("watchFlows", "6 / 2", None),
    ("watchFlows", "1e1", None),
    ("watchFlows", "2.", None),
    ("watchFlows", "+2", None),
    ("watchFlows", "true", None),
    ("watchFlows", '"2"', None),
    ("meanSize", "7 / 2", 3.5),
    ("meanSize", "sqrt(16) + floor(2.5)", 6),
    ("meanSize", "30ms / 1us", 30000),
    ("meanSize", "shape * 10", 12),
    ("meanSize", "5s", None),
    ("meanSize", "meanSize", None),
    ("sizeDistribution", '"con" + "stant"', '"constant"'),
    ("sizeDistribution", "constant", None),
    ("sizeDistribution", '"normal"', None),
    ("reverse", "1", None),
]


def value_study(lab, key, text):
    return lab.chain(f"sim-time-limit = 1ms\n*.numGroups = 2\n*.group[1].{key} = {text}\n")


def recorded(results, key):
    text = results.parameters["Chain.group[1]", key]
    return (
        text
        if text.startswith('"')
        else pytest.approx(evaluate(text).in_base_unit().number / (8 if text[-1] == "B" else 1))
    )


@pytest.mark.parametrize(("key", "text", "expected"), VALUES)
def test_values(lab, key, text, expected):
    group = Chain(load_config(value_study(lab, key, text), None, []).runs[0]).groups[1]
    if expected is None:
        with pytest.raises(UserError, match=r"study\.ini:5: "):
            group.setting(key)
    elif isinstance(expected, str):
        assert quote(group.text(key)) == expected
    else:
        assert group.number(key) == pytest.approx(expected)


@pytest.mark.inet
def test_omnetpp_reads_the_same_values(lab):
    """One opp_run makes a run for each value, in which the other keys have their defaults."""
    cases = [case for case in VALUES if case[2] is not None]
    lines = [f"sim-time-limit = 1ms\n*.numGroups = 2\nseed-set = ${{case=0..{len(cases) - 1}}}"]
    for key in dict.fromkeys(key for key, _, _ in cases):
        texts = ", ".join(text if own == key else "default" for own, text, _ in cases)
        lines.append(f"*.group[1].{key} = ${{{key}={texts} ! case}}")
    ini = lab.chain("\n".join(lines))
    done = lab.opp_run(ini, "--output-scalar-file=${case}.sca", "--**.statistic-recording=false")
    assert done.returncode == 0, done.stderr
    read = [(key, text, recorded(read_run(lab.folder / f"{n}.sca"), key)) for n, (key, text, _) in enumerate(cases)]
    assert read == cases


@pytest.mark.inet
@pytest.mark.parametrize(("key", "text"), [(key, text) for key, text, expected in VALUES if expected is None])
def test_omnetpp_refuses_the_same_values(lab, key, text):
    done = lab.opp_run(value_study(lab, key, text))
    assert done.returncode != 0
    assert "Chain.group[1]" in done.stderr


@pytest.mark.parametrize(
    ("pattern", "path", "expected"),
    [
        ("*.router[*].delay", "Chain.router[12].delay", True),
        ("*.delay", "Chain.router[0].delay", False),
        ("**.delay", "Chain.router[0].delay", True),
        ("**delay", "Chain.router[0].delay", True),
        ("**.router[1..10].*", "Chain.router[10].delay", True),
        ("**.router[1..10].*", "Chain.router[11].delay", False),
        ("**.router[2..].*", "Chain.router[1].delay", False),
        ("**.router[{..3}].*", "Chain.router[3].delay", True),
        ("**.router[?].delay", "Chain.router[10].delay", False),
        ("**.{a-d}elay", "Chain.delay", True),
        ("**.{^a-d}elay", "Chain.delay", False),
    ],
)
def test_wildcards(pattern, path, expected):
    assert matches(pattern, path) == expected


def test_sections_includes_and_the_first_match(lab):
    lab.write("common/base.ini", '[Base]\n*.router[*].delay = 1ms\n*.group[0].traceFile = "t.csv"\n')
    ini = lab.chain("""
        *.numLinks = 3
        *.router[*].delay = 9ms
        include common/base.ini
        [Config Left]
        extends = Base
        *.router[0].delay = 2ms
        *.router[0].delay = 3ms
        [Config Right]
        extends = Base
        *.router[0..1].delay = 4ms
        [Both]
        extends = Left, Right
    """)
    chain = Chain(load_config(ini, "Both", []).runs[0])
    assert [router.number("delay") for router in chain.routers[:3]] == [0.002, 0.004, 0.001]
    assert chain.groups[0].file("traceFile") == lab.folder / "common" / "t.csv"
    assert Chain(load_config(ini, "Both", ["**.delay=5ms", "**.delay=6ms"]).runs[0]).routers[0].number("delay") == 0.006


@pytest.mark.parametrize(
    ("line", "seeds"), [("", "0123"), ("seed-set = ${repetition}", "0101"), ("seed-set = 5 + ${a}", "6677")]
)
def test_seed_sets(lab, line, seeds):
    runs = load_config(lab.chain(f"repeat = 2\n**.alpha = ${{a=1,2}}\n{line}\n"), None, []).runs
    assert "".join(run.variables["seedset"] for run in runs) == seeds


@pytest.mark.parametrize(
    ("run_filter", "numbers"),
    [("", range(6)), ("4", [4]), ("0,3..5", [0, 3, 4, 5]), ("1-2", [1, 2]), ("$a > 1 && $repetition == 1", [3, 5])],
)
def test_run_filters(lab, run_filter, numbers):
    config = load_config(lab.chain("repeat = 2\n**.alpha = ${a=1..3}\n"), None, [])
    assert [run.number for run in config.select(run_filter)] == list(numbers)


@given(st.text())
def test_any_string_survives_quoting(text):
    assert evaluate(quote(text)) == text


@given(
    st.lists(st.sampled_from([*"+-*/%^()?:<!,. ", "0", "9", "1e308", "2.5", "ms", "kB", "true", '"x"', "pow", "&&"]))
)
def test_any_expression_gives_a_value_or_a_clear_error(pieces):
    try:
        assert evaluate("".join(pieces)) is not None
    except UserError as error:
        message = error.cause
        assert message
