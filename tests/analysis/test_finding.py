"""The sentences that open a report, on results worked by hand. With three repetitions, Student's t is 4.303."""

import html
import math

import pytest
from analysis.by_hand import GROUP, run_of, runs_of
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from rcpsim.results.contest import comparison_of
from rcpsim.results.contrast import contrast
from rcpsim.results.finding import finding
from rcpsim.results.setting import setting

# Its standard error is 0.1 / √3, so its interval is 3 ± 0.248.
ABOUT_THREE = [2.9, 3, 3.1]
ONES = [1, 1, 1]


def said(*sides):
    return finding(comparison_of([run for side in sides for run in side]))


def test_a_lead_has_its_factor_its_interval_and_its_price():
    assert said(runs_of("sack", ABOUT_THREE, loss=0.012, queue=30), runs_of("rcp", ONES, queue=2.5)) == [
        "Flows finished soonest with RCP: with TCP (SACK) they took 3.00 times as long (95% interval 2.75 to 3.25).",
        "The average flow completion time (AFCT) was 1.00 s with RCP and 3.00 s with TCP (SACK).",
        "With RCP, queues dropped no packets and held 2.50 on average. "
        "With TCP (SACK), queues dropped 1.2% of the packets and held 30.0 on average.",
        "Intervals come from paired differences over 3 repetitions, with the same flows for both.",
    ]


def test_rcp_can_lose():
    answer = said(runs_of("rcp", ABOUT_THREE), runs_of("sack", ONES))[0]
    assert answer.startswith("Flows finished soonest with TCP (SACK): with RCP they took 3.00 times as long")


def test_a_tie_names_no_winner():
    # The differences are 0.2, -0.1 and 0.2: their mean is 0.1, and so is its standard error.
    lines = said(runs_of("rcp", [1, 2, 3]), runs_of("sack", [1.2, 1.9, 3.2]))
    assert lines[0] == (
        "These runs cannot tell RCP and TCP (SACK) apart: the difference has a 95% interval of -0.330 s to 0.530 s."
    )
    assert "soonest" not in " ".join(lines)


def test_numbers_that_stand_together_have_one_unit():
    # The differences are 0.06, 0.04 and 0.02, so the interval is 0.04 ± 0.0497.
    answer, times, *_ = said(runs_of("rcp", [0.09] * 3), runs_of("sack", [0.15, 0.13, 0.11]))
    assert answer.endswith("-9.68 ms to 89.7 ms.")
    assert times.endswith("0.0900 s with RCP and 0.130 s with TCP (SACK).")


@pytest.mark.parametrize("times", [[2], [1, 2, 3]])
def test_equal_results_are_a_tie(times):
    answer = said(runs_of("rcp", times), runs_of("sack", times))[0]
    assert answer == "These runs cannot tell RCP and TCP (SACK) apart: their results are the same."


def test_pairing_finds_a_lead_that_the_spread_of_the_flows_would_hide():
    # The differences are 1, 1.1 and 0.9. Unpaired, their standard error is 8.1.
    rcp, later = runs_of("rcp", [10, 20, 30]), [11, 21.1, 30.9]
    assert said(rcp, runs_of("sack", later))[0] == (
        "Flows finished soonest with RCP: with TCP (SACK) they took 1.05 times as long "
        "(the difference has a 95% interval of 0.752 s to 1.25 s)."
    )
    unpaired = said(rcp, runs_of("sack", later, first_seed=3))
    assert unpaired[0].startswith("These runs cannot tell RCP and TCP (SACK) apart")
    assert "not paired: seed-set = ${repetition}" in unpaired[-1]


def test_the_same_seeds_are_not_called_the_same_flows_if_others_arrived():
    basis = said(runs_of("rcp", ONES), runs_of("sack", ABOUT_THREE, flowsCompleted=90))[-1]
    assert basis.endswith("with the same seeds for both.")


@pytest.mark.parametrize("copies", [1, 3], ids=["once", "one seed set again"])
def test_a_single_repetition_has_no_interval(copies):
    lines = said(runs_of("rcp", [2]) * copies, runs_of("sack", [5]) * copies)
    assert lines[0] == (
        "In a single repetition, flows finished soonest with RCP: with TCP (SACK) they took 2.50 times as long."
    )
    assert lines[-1] == "One repetition gives no interval, so it cannot say how much of a difference is chance."
    assert "95%" not in " ".join(lines)


def test_a_scheme_does_not_win_by_leaving_flows_unfinished():
    lines = said(runs_of("rcp", ONES, flowsCompleted=60, flowsUnfinished=40), runs_of("sack", ABOUT_THREE))
    assert lines[0] == (
        "These runs cannot rank RCP and TCP (SACK). The flows that finished did so sooner with RCP, "
        "but more did not finish: 40% with RCP and 0% with TCP (SACK)."
    )


def test_a_lead_stands_if_it_is_the_rival_that_left_flows_unfinished():
    lines = said(runs_of("rcp", ONES), runs_of("sack", ABOUT_THREE, flowsCompleted=75, flowsUnfinished=25))
    assert lines[0].startswith("Flows finished soonest with RCP")
    assert "The times leave out the flows that had not finished: 0% with RCP and 25% with TCP (SACK)." in lines


def test_a_scheme_that_finished_nothing_is_named():
    stalled = runs_of("sack", [math.nan] * 3, flowsCompleted=0, flowsUnfinished=100)
    lines = said(runs_of("rcp", ABOUT_THREE), stalled)
    assert lines[0] == ("With RCP, the average flow completion time (AFCT) was 3.00 s (95% interval 2.75 s to 3.25 s).")
    assert lines[-1] == "No flow finished with TCP (SACK)."
    assert said(stalled) == ["No flow finished, so there is no completion time."]


def test_a_leader_must_beat_every_rival():
    rcp, xcp = runs_of("rcp", ONES), runs_of("xcp", [8, 9, 10])
    assert said(xcp, runs_of("sack", ABOUT_THREE), rcp)[0] == (
        "Flows finished soonest with RCP: with TCP (SACK), the next best, they took 3.00 times as long "
        "(95% interval 2.75 to 3.25)."
    )
    answer = said(rcp, runs_of("sack", [0.9, 1.1, 1.3]), xcp)[0]
    assert answer.startswith("These runs cannot tell RCP and TCP (SACK) apart")
    assert answer.endswith("RCP was ahead of XCP.")


def test_a_variable_with_a_plural_name_keeps_the_sentence_whole():
    sides = [runs_of(name, times, load=n) for name, times in (("rcp", ONES), ("sack", ABOUT_THREE)) for n in (1, 2)]
    for runs in sides:
        runs[0].settings["report-labels"] = '"load: Long-lived flows"'
    assert said(*sides)[0].startswith("Flows finished soonest with RCP at both points of the study: ")


def test_a_sweep_gives_the_range_of_the_lead():
    lines = said(
        *(runs_of("rcp", ONES, load=load) for load in (0.5, 0.9)),
        runs_of("sack", ABOUT_THREE, load=0.5),
        runs_of("sack", [1.9, 2, 2.1], load=0.9),
    )
    assert lines[:3] == [
        "Flows finished soonest with RCP at every offered load that was tried: "
        "with TCP (SACK) they took 2.00 to 3.00 times as long.",
        "At offered load 0.9, where the lead was narrowest, the average flow completion time (AFCT) was "
        "1.00 s with RCP and 2.00 s with TCP (SACK): 2.00 times as long (95% interval 1.75 to 2.25).",
        "At offered load 0.5, where the lead was widest, it was "
        "1.00 s with RCP and 3.00 s with TCP (SACK): 3.00 times as long (95% interval 2.75 to 3.25).",
    ]


def test_a_sweep_counts_who_led_where():
    rivals = {0.3: [0.5] * 3, 0.5: ABOUT_THREE, 0.7: ABOUT_THREE, 0.9: [0.9, 1.1, 1.3]}
    sides = [runs_of("rcp", ONES, load=load) + runs_of("sack", times, load=load) for load, times in rivals.items()]
    assert said(*sides)[0] == (
        "Of the study's 4 points, flows finished soonest with RCP at 2 and with TCP (SACK) at 1; "
        "at 1 the runs cannot tell the best apart."
    )


def test_long_flows_that_lose_are_not_hidden_by_the_mean():
    runs = [run_of("rcp", seed, afct=1, afctLong=time) for seed, time in enumerate(ABOUT_THREE)]
    runs += runs_of("sack", ABOUT_THREE, afctLong=2)
    for run in runs:
        run.parameters[GROUP, "longFlowSize"] = "1000"
    assert (
        "But flows of 1,000 packets or more finished sooner with TCP (SACK): "
        "with RCP they took 1.50 times as long (95% interval 1.38 to 1.62)."
    ) in said(runs)


@pytest.mark.parametrize("loses", [True, False])
def test_long_lived_flows_that_pay_for_the_lead_are_not_left_out(loses):
    runs = runs_of("rcp", ONES) + runs_of("sack", ABOUT_THREE)
    for run in runs:
        is_high = (run.protocol_of(GROUP) == "sack") == loses
        rate = 1e6 * (ABOUT_THREE[run.repetition] if is_high else 2)
        download = {"afct": math.nan, "flowsCompleted": 0, "meanActiveFlows": 1, "throughput": rate}
        run.scalars |= {("Chain.group[1]", name): value for name, value in download.items()}
        run.parameters["Chain.group[1]", "protocol"] = run.parameters[GROUP, "protocol"]
    sentence = (
        "But the long-lived flows of group 1 got more throughput with TCP (SACK): "
        "1.50 times as much (95% interval 1.38 to 1.62) as with RCP."
    )
    assert [line for line in said(runs) if "long-lived" in line] == [sentence] * loses


def test_one_scheme_is_held_against_processor_sharing():
    assert said(runs_of("rcp", ABOUT_THREE, psAfct=2))[0] == (
        "The average flow completion time (AFCT) was 3.00 s (95% interval 2.75 s to 3.25 s). That is 1.50 times as "
        "long (95% interval 1.38 to 1.62) as the same flows would take under processor sharing, which is ideally fair."
    )


def test_a_sweep_of_one_scheme_compares_its_ends():
    points = {0.1: ONES, 0.5: [0.5] * 3, 0.9: ABOUT_THREE}
    assert said(*(runs_of("rcp", times, load=load) for load, times in points.items()))[:2] == [
        "The average flow completion time (AFCT) rose from 1.00 s at offered load 0.1 to 3.00 s at offered load 0.9: "
        "3.00 times as long (95% interval 2.75 to 3.25).",
        "It was lowest, 0.500 s, at offered load 0.5.",
    ]


def test_long_lived_flows_are_ranked_by_their_throughput():
    def long_lived(protocol, rates):
        counts = {"afct": math.nan, "flowsCompleted": 0, "meanActiveFlows": 4}
        return [run_of(protocol, seed, throughput=4e6 * rate, **counts) for seed, rate in enumerate(rates)]

    assert said(long_lived("sack", ONES), long_lived("rcp", ABOUT_THREE))[:2] == [
        "Flows got the most throughput with RCP: 3.00 times as much (95% interval 2.75 to 3.25) as with TCP (SACK).",
        "The throughput per flow was 3.00 Mbit/s with RCP and 1.00 Mbit/s with TCP (SACK).",
    ]


def test_the_setting_spells_out_what_was_simulated():
    sends, senders, varies = setting(runs_of("rcp", ONES, load=0.5) + runs_of("sack", ONES, load=0.9))
    assert sends == (
        "The study sends flows that arrive at random (of 25 packets on average) over one link of 10 Mbit/s, "
        "with a round trip of 100 ms."
    )
    assert "RCP, the Rate Control Protocol" in senders
    assert varies == "6 runs of 60 s vary the offered load from 0.5 to 0.9 and the protocol."


@given(st.lists(st.tuples(st.integers(90, 110), st.integers(50, 400)), min_size=4, max_size=9))
def test_the_intervals_are_those_of_the_t_tests(pairs):
    base, other = ([pair[side] + index / 7 * side for index, pair in enumerate(pairs)] for side in (0, 1))
    base[0] += 0.5
    by_seed = [{str(seed): value for seed, value in enumerate(side)} for side in (base, other)]
    paired, apart = contrast(*by_seed), contrast(by_seed[0], {f"{seed}b": x for seed, x in by_seed[1].items()})
    for found, test in ((paired, stats.ttest_rel(other, base)), (apart, stats.ttest_ind(other, base, equal_var=False))):
        assert found.difference + found.half_width == pytest.approx(test.confidence_interval().high, abs=1e-6)
    for factor in paired.factor_interval:
        assert stats.ttest_rel(other, [factor * value for value in base]).pvalue == pytest.approx(0.05, rel=1e-4)


def test_the_command_prints_the_lines_that_open_the_page(lab, engine):
    study = """
        sim-time-limit = 10s
        repeat = 3
        seed-set = ${repetition}
        report-figures = afct-by-protocol
        *.router[0].datarate = 20Mbps
        *.group[0].protocol = ${protocol="rcp", "sack"}
        *.group[0].load = 0.2
        *.group[0].sizeDistribution = "constant"
    """
    printed = lab.rcpsim("run", lab.chain(study), "--engine", engine, "--out", "out").stdout
    assert lab.rcpsim("report", "out").returncode == 0
    page = html.unescape((lab.folder / "out" / "index.html").read_text())
    lines = [part.split("</p>")[0] for part in page.split('finding">')[1:]]
    assert lines[0].startswith("Flows finished soonest with RCP: with TCP (SACK) they took ")
    assert lines[-1].endswith("over 3 repetitions, with the same flows for both.")
    assert "\n".join(lines) in printed
    assert page.split('class="setting">')[1].split("</p>")[0].strip() in printed.replace("\n", " ")
