"""A rate law of the user's own: in runs, before them, and in theory."""

import math
import re
import statistics

import pytest
from engines.scenarios import script
from networks import testbeds

from rcpsim.rscript import call_r

THESIS = "R * (1 + T/d * (alpha * (C - y) - beta * q/d) / C)"
STANDING = "R * (1 + T/d * (alpha * (C - y) - beta * (q - 40 * 8000)/d) / C)"
FOUR_FLOWS = "\nsim-time-limit = 8s\nwarmup-period = 5s\nseed-set = 0\n**.datarate = 4Mbps\n**.numFlows = 4\n"
QUEUE = "router[0].forward.queue"


def law_script(*changes):
    return script(*((time, QUEUE, "rateLaw", law) for time, law in changes))


def test_laws_are_swept_and_the_thesis_as_a_string_is_the_built_in_one(lab, engine):
    laws = f'**.forward.queue.rateLaw = ${{law="", "{THESIS}", "min(C / 10, 2 * R)"}}'
    stock, restated, constant = lab.run(f"**.load = 0.3\n**.maxSize = 20\n{laws}{FOUR_FLOWS}", engine=engine).by_run()
    assert stock.group("flowsCompleted") > 10
    assert restated.results().scalars == pytest.approx(stock.results().scalars, rel=1e-6, nan_ok=True)
    assert set(constant.vector(QUEUE, "fairRate")) == {4e5}


def test_the_empty_law_has_a_name_in_a_sweep(lab):
    said = lab.rcpsim("run", lab.chain('**.rateLaw = ${law="", "C / 10"}' + FOUR_FLOWS)).stdout
    assert "(built-in or C / 10)" in said
    assert re.search(r"^built-in +0\.99", said, re.MULTILINE), said


def test_a_script_changes_the_law_and_brings_the_stock_one_back(lab, engine):
    outcome = lab.run("warmup-period = 0s\n" + law_script((3, "C / 20"), (4, "")) + FOUR_FLOWS, engine=engine)
    assert set(outcome.vector(QUEUE, "fairRate", 3.02, 3.99)) == {2e5}
    assert statistics.mean(outcome.vector(QUEUE, "fairRate", 7, 8)) == pytest.approx(1e6, rel=0.02)


def test_a_script_may_give_the_law_as_an_expression_too(lab, engine):
    as_expression = law_script((3, "&quot;C / &quot; + string(4 * 5)")).replace("value=", "expr=")
    assert set(lab.run(as_expression + FOUR_FLOWS, engine=engine).vector(QUEUE, "fairRate")) == {2e5}


def test_a_law_holds_in_a_testbed_and_in_the_coexistence_queue(lab):
    law = '**.rateLaw = "C / 10"\n**.numFlows = 1\nsim-time-limit = 3s\nwarmup-period = 1s\n'
    star = testbeds.run(lab, "Star", f"{law}*.hostDatarate = 10Mbps\n*.delay = 5ms").results()
    assert testbeds.of(star, "group[0]", "throughput") == pytest.approx(1e6, rel=0.01)
    beside = lab.run(f'{law}**.datarate = 10Mbps\n**.forward.queue.typename = "CoexistenceQueue"')
    assert beside.group("throughput") == pytest.approx(1e6, rel=0.01)


def test_a_mistake_in_any_run_is_shown_in_its_place_before_the_first(lab, engine):
    lab.chain('**.rateLaw = ${law="R", "R * (1 - Q)"}' + FOUR_FLOWS)
    done = lab.rcpsim("run", "study.ini", "--engine", engine)
    assert (done.returncode, done.stderr.splitlines()) == (
        2,
        [
            "rcpsim: study.ini:3: rateLaw, at character 10: there is no symbol 'Q'. Did you mean 'q'?",
            "    R * (1 - Q)",
            "             ^",
        ],
    )
    assert not (lab.folder / "results").exists()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        (law_script((1, "R +")), "at character 4"),
        ('**.rateLaw = "R"\n**.integerArithmetic = true', "cannot go with integerArithmetic"),
        (law_script((1, "R")) + '**.knownCapacity = "none"', "cannot go with"),
        ("**.rateLaw = C / 10", "a string needs quotes"),
        ('**.rateLaw = "\u03b1 * R"', "not plain ASCII"),
        (f'**.rateLaw = "{"R + " * 20_000}R"', "at most 2000 characters"),
    ],
    ids=lambda value: value[:30],
)
def test_other_mistakes_have_their_line_too(lab, line, cause):
    done = lab.rcpsim("run", lab.chain(line + FOUR_FLOWS).name)
    assert (done.returncode, done.stderr[:21]) == (2, "rcpsim: study.ini:3: ")
    assert cause in done.stderr
    assert len(done.stderr) < 1500


def test_a_result_that_is_no_number_stops_that_run_with_its_inputs(lab, engine):
    ini = lab.chain('**.forward.queue.rateLaw = ${law="R * sqrt(y - 1)", "R"}' + FOUR_FLOWS)
    done = lab.rcpsim("run", ini, "--engine", engine, "--out", "out")
    assert done.returncode == 1
    assert "rateLaw gave no number for R = 200000, C = 4e+06, y = 0, q = 0, T = 0.01, d = 0.102" in done.stderr
    assert QUEUE in done.stderr
    assert [file.name for file in (lab.folder / "out").glob("*.sca")] == ["General-1.sca"]


def test_what_is_known_of_the_thesis_law_is_not_said_of_another(lab):
    def said_and_drawn(lines):
        done = lab.rcpsim("run", lab.chain(f"{lines}\n**.alpha = 2\nreport-figures = fluid-model{FOUR_FLOWS}"))
        assert lab.rcpsim("report", "results/General").returncode == 0
        return "unstable" in done.stderr, any(lab.folder.glob("results/General/figures/*fluid-model.png"))

    assert said_and_drawn("") == (True, True)
    assert said_and_drawn('**.rateLaw = "C / 10"') == (False, False)


def theory(lab, law, *options):
    done = lab.rcpsim("theory", "law", law, *options)
    assert done.returncode == 0, done.stderr
    return done.stdout


def growth_in(answer):
    change, round_trips = re.search(r"(halves|doubles) every (\S+)", answer).groups()
    return math.log(2) / float(round_trips) * (1 if change == "doubles" else -1)


@pytest.mark.parametrize(("alpha", "beta"), [(0.4, 0.5), (0.1, 1), (1.1, 0.5), (1.25, 0.5), (2, 0.2), (0.8, 3)])
def test_theory_agrees_with_the_r_package_on_the_thesis_law(lab, alpha, beta):
    expected = call_r("answer_stability", "answer", None, alpha=alpha, beta=beta, updates=10)
    answer = theory(lab, THESIS, "--alpha", alpha, "--beta", beta)
    assert "10 Mbit/s per flow, with 100% of the link in use and a queue of 0 packets" in answer
    assert growth_in(answer) == pytest.approx(growth_in(expected), rel=0.02, abs=0.002)


@pytest.mark.parametrize(
    ("alpha", "verdict"), [(0.32, "Unstable"), (0.37, "Stable"), (1.38, "Stable"), (1.43, "Unstable")]
)
def test_with_a_standing_queue_theory_gives_the_linear_loops_range(lab, alpha, verdict):
    """Eq. D.1 has 0.343 < alpha < 1.406 at this beta. The queue is too short to change the RTT."""
    answer = theory(lab, STANDING, "--alpha", alpha, "--beta", 0.3, "--datarate", "10Gbps", "--interval", "0.5ms")
    assert f"\n{verdict} at 1000 Mbit/s per flow, with 100% of the link in use and a queue of 40 packets." in answer


@pytest.mark.parametrize(("beta", "is_stable"), [(0.2, True), (0.7, False)])
def test_packets_do_as_theory_says(lab, beta, is_stable):
    answer = theory(lab, STANDING, "--beta", beta, "--flows", 10)
    lines = f'sim-time-limit = 60s\nwarmup-period = 40s\n**.numFlows = 10\n**.beta = {beta}\n**.rateLaw = "{STANDING}"'
    queue = lab.run(lines).vector("router[0].forward", "queueLength")
    assert ("\nStable" in answer) == (max(queue) - min(queue) < 20) == is_stable
    if not is_stable:
        assert max(queue) == pytest.approx(float(re.search(r"queue 0 to (\S+) packets", answer)[1]), rel=0.15)


@pytest.mark.parametrize(
    ("law", "words"),
    [
        ("C / 5", "It rests nowhere"),
        ("C / 20", "Stable at 5 Mbit/s per flow, with 50% of the link in use"),
        ("-R", "Stable at 0.0012 Mbit/s"),
        ("R", "Neutral at 0.0012 to 10 Mbit/s"),
        ("R * (1 + T/d * alpha * (1 - y/C))", "what it leaves in the queue stays"),
        (
            "q > 80000 ? 0.99 * R : 1.01 * R",
            "Unstable at 10 Mbit/s per flow, with 100% of the link in use and a queue of 10 ",
        ),
    ],
)
def test_theory_on_laws_of_other_kinds(lab, law, words):
    assert words in theory(lab, law)


def test_a_range_of_rests_is_parted_where_its_verdict_changes(lab):
    answer = theory(lab, "R * (1 + T/d * (q > 80000 ? 3 : 0.4) * (C - y) / C)")
    (stable, *_), (unstable, start), *_ = re.findall(r"(\w+) at .* a queue of (\S+)", answer)
    assert (stable, unstable, 10 < float(start) < 20) == ("Stable", "Unstable", True)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["R *"], "at character 4"),
        ([" "], "the expression is empty"),
        (["R * q / q"], "gave no number for R = "),
        (["R", "--flows", "0"], "--flows must be above 0"),
        (["R", "--eta", "2"], "--eta must be at most 1"),
        (["R", "--rtt", "1000s"], "at most 10,000 update intervals"),
        (["R", "--flows", "1000000"], "even at the router's lowest rate"),
    ],
)
def test_theory_refuses(lab, arguments, cause):
    done = lab.rcpsim("theory", "law", *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
