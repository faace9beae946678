"""A script's changes are handled as columns. That must give what reading them one by one does."""

import math

import pytest
from engines.scenarios import script
from hypothesis import given
from hypothesis import strategies as st

from rcpsim.omnet import expression
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import IniFile
from rcpsim.omnet.literals import read_literals
from rcpsim.scenario.chain import Chain
from rcpsim.scenario.timed import describe_changes

LINK = "sim-time-limit = 10s\n*.router[0].datarate = 10Mbps\n*.group[0].numFlows = 2\n"


def changes_of(lab, lines):
    return describe_changes(Chain(Config(IniFile(lab.chain(LINK + lines)), "General").runs[0]))


def write_rates(lab, rates):
    lines = (
        f'<set-param t="{10 * number / len(rates)}s" module="router[0]" par="datarate" value="{rate}"/>\n'
        for number, rate in enumerate(rates)
    )
    file = lab.write("rates.xml", f"<scenario>\n{''.join(lines)}</scenario>\n")
    return f'*.scenarioManager.script = xmldoc("{file}")\n'


NEARLY_NUMBERS = st.from_regex(
    r"[-+ ]?[0-9]{0,18}\.?[0-9]{0,4}([eE][+-]?[0-9]{0,3})? ?[kMGm]?(bps|s|B|)", fullmatch=True
)


@given(st.lists(NEARLY_NUMBERS, min_size=1, max_size=2), st.sampled_from(["bps", "s", "b", "B", ""]))
def test_plain_numbers_are_what_the_grammar_makes_of_them(texts, unit):
    if (numbers := read_literals(texts, unit)) is not None:
        assert numbers == [expression.evaluate(text).to(unit) for text in texts]
        assert all(map(math.isfinite, numbers))


def test_only_plain_numbers_are_read_at_once():
    assert read_literals(["1Mbps", "2.5 kbps", ".5e3bps"], "bps") == [1e6, 2500, 500]
    for other in ("1Mbps+1bps", "1", "1s", "-1bps", "1e999bps", "0x10bps", "1Mbps 2kbps", ""):
        assert read_literals(["1Mbps", other], "bps") is None, other


def test_100000_changes_all_act_and_never_meet_the_grammar(lab):
    rates = [4 + number % 5000 / 1000 for number in range(100_000)]
    lines = write_rates(lab, [f"{rate}Mbps" for rate in rates])
    parsed = expression._parse.cache_info().misses
    assert len(changes_of(lab, lines)) == 2 * len(rates)
    assert expression._parse.cache_info().misses - parsed < 1000
    outcome = lab.run(LINK + '*.group[0].protocol = "cbr"\n**.rate = 10Mbps\n**.startSpread = 0s\n' + lines)
    # What is sent in the last 50 ms, at 8.75 Mbit/s, is still on its way.
    assert outcome.group("packetsDelivered") == pytest.approx((6.4995e6 * 10 - 8.75e6 * 0.05) / 8000, abs=2)


def test_expressions_give_what_their_numbers_do(lab):
    plain = changes_of(lab, write_rates(lab, ["4Mbps", "2500kbps", "0bps"]))
    assert changes_of(lab, write_rates(lab, ["4Mbps", "2Mbps + 500kbps", "0bps"])) == plain
    assert [change["value"] for change in plain] == [4e6, 4e6, 2.5e6, 2.5e6, 0, 0]


@pytest.mark.parametrize(
    ("wrong", "cause"), [("5Mbp", "there is no unit 'Mbp'"), ("-5Mbps", "at least"), ("5", "unit")]
)
def test_one_wrong_value_among_many_is_named_by_its_line(lab, wrong, cause):
    rates = ["5Mbps"] * 700 + [wrong] + ["6Mbps"] * 300
    done = lab.rcpsim("run", lab.chain(LINK + write_rates(lab, rates)))
    assert done.returncode == 2
    assert f"rates.xml:702: datarate = {wrong}: " in done.stderr
    assert cause in done.stderr


def test_changes_of_one_time_keep_the_order_written(lab):
    written = [
        (2, "router[0]", "datarate", "1Mbps"),
        (2, "group[0]", "numFlows", 3),
        (2, "Chain.router[0]", "datarate", "2Mbps"),
        (2, "router[0]", "datarate", "3Mbps"),
    ]
    forward = [change["value"] for change in changes_of(lab, script(*written)) if change.get("link") != 1]
    assert forward == [1e6, 3, 2e6, 3e6]
    flood = '*.group[0].protocol = "cbr"\n**.rate = 10Mbps\nwarmup-period = 3s\n'
    assert lab.run(LINK + flood + script(*written)).group("throughput") == pytest.approx(3e6, rel=0.001)


def test_the_way_back_follows_the_link_while_it_has_no_rate_of_its_own(lab):
    written = [
        (4, "router[0]", "reverseDatarate", "-1bps"),
        (1, "router[0]", "datarate", "1Mbps"),
        (2, "router[0]", "reverseDatarate", "2Mbps"),
        (3, "router[0]", "datarate", "3Mbps"),
    ]
    back = {change["time"]: change["value"] for change in changes_of(lab, script(*written)) if change["link"] == 1}
    assert back == {1: 1e6, 2: 2e6, 3: 2e6, 4: 3e6}
