"""The theory command, the warning before a run, and the predictions against packets."""

import pytest

from rcpsim.locations import SIMULATIONS
from rcpsim.rscript import call_r
from rcpsim.scenario.gains import is_stable

STABILITY = SIMULATIONS / "dukkipati" / "stability.ini"


def column(rows, name, **wanted):
    return [float(row[name]) for row in rows if all(row[key].startswith(value) for key, value in wanted.items())]


def test_stability_gives_the_verdict_the_margins_and_the_figures(lab):
    done = lab.rcpsim("theory", "stability", "--alpha", "0.1", "--beta", "0.3", "--out", "a 100% 'odd' name")
    assert done.stdout.startswith("alpha = 0.1, beta = 0.3: stable\n")
    assert "negative: unstable\n  Phase margin: -21.2 degrees" in done.stdout
    assert "0.343 < alpha < 1.406" in done.stdout
    drawn = {file.stem for file in (lab.folder / "a 100% 'odd' name").glob("*.png")}
    assert drawn == {name + width for name in ("bode", "nyquist", "region", "phase-plane") for width in ("", "-1col")}


@pytest.mark.parametrize(
    ("words", "answer"),
    [
        ("fct --size 1000 --datarate 8Mbps --load 0.75", "load of 0.75: 4.15 s"),
        ("u-curve --datarate 8Mbps --load 0.5 --distribution constant --mean-size 10", "1 0.0125 2.5"),
        ("u-curve --load 0.8 --max-size 100000", "The best rate is 0.0"),
    ],
)
def test_a_question_is_answered(lab, words, answer):
    assert answer in " ".join(lab.rcpsim("theory", *words.split()).stdout.split())


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("fct --size 10 --load 1", "load of 1 or more"),
        ("fct --size 10 --rtt 100", "not a time with a unit"),
        ("fct --size nan", "size must be above 0"),
        ("u-curve --load 0.5", "the mean queue is infinite"),
        ("stability --alpha -1 --beta 1", "not negative"),
    ],
)
def test_a_question_outside_the_domain_gets_no_number(lab, words, cause):
    done = lab.rcpsim("theory", *words.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert cause in done.stderr


def test_max_min_knows_directions_access_links_fixed_rates_and_scripts(lab):
    ini = lab.chain("""
        *.numLinks = 2
        *.numGroups = 4
        **.queue.typename = "RcpQueue"
        *.group[*].numFlows = 2
        *.group[0].lastLink = 1
        *.group[1].accessDatarate = 10Mbps
        *.group[2].reverse = true
        *.group[3].protocol = "cbr"
        *.group[3].rate = 20Mbps
        *.group[3].scheme.offTime = 1s
        *.scenarioManager.script = xml("<s><set-param t='5s' module='router[1]' par='datarate' value='8Mbps'/></s>")
    """)
    for options, rates in (([], [35, 5, 50, 10]), (["--at", "6s"], [4, 5, 50, 10])):
        lines = lab.rcpsim("theory", "max-min", ini, *options).stdout.splitlines()[2:]
        assert [float(line.split()[-1]) for line in lines] == rates


def test_a_run_warns_of_unstable_gains_and_goes_on(lab):
    lines = "sim-time-limit = 1s\n**.numFlows = 1\n**.alpha = ${alpha=0.1, 1.4}\n**.beta = 1"
    done = lab.rcpsim("run", lab.chain(lines))
    assert (done.returncode, done.stderr.count("warning")) == (0, 1)
    assert "study.ini:5: RCP's fluid model is unstable at (alpha, beta) = (1.4, 1)," in done.stderr
    assert lab.rcpsim("run", "study.ini", "-r", "0").stderr == ""


def test_the_warning_follows_a_script_and_leaves_other_schemes_alone(lab):
    script = "<s><set-param t='1s' module='router[0].forward.queue' par='alpha' value='2'/></s>"
    ini = lab.chain(
        f'sim-time-limit = 2s\n**.datarate = 1Mbps\n**.numFlows = 1\n*.scenarioManager.script = xml("{script}")'
    )
    assert "(2, 0.5)" in lab.rcpsim("run", ini).stderr
    xcp = "--set", '**.forward.queue.typename="XcpQueue"', "--set", '**.protocol="xcp"'
    assert lab.rcpsim("run", ini, *xcp, "--fresh").stderr == ""


@pytest.mark.parametrize("beta", [0.0, 0.5, 2.0])
def test_the_warning_starts_at_the_r_packages_boundary(beta):
    answer = call_r("answer_stability", "answer", alpha=0.5, beta=beta, updates=10)
    edge = float(answer.partition("0 < alpha < ")[2][:4])
    assert is_stable(edge - 0.02, beta)
    assert not is_stable(edge + 0.02, beta)


def test_the_fluid_model_tracks_100_flows_through_a_step(lab, points_of):
    (rows,) = points_of(lab.run(STABILITY, "-c", "FluidStep"), "fluid-model")
    packets, fluid = (column(rows, "value", quantity="Fair rate", series=series) for series in ("packets", "fluid"))
    assert min(packets) < 0.2 * max(packets)
    assert fluid == pytest.approx(packets, rel=0.1)


def test_packets_find_the_same_gains_stable_as_the_fluid_model(lab, points_of):
    outcome = lab.run(STABILITY, "-c", "FiveGains")
    region, convergence, _ = points_of(outcome, "stable-region", "convergence", "phase-plane")
    verdicts = {(float(row["alpha"]), float(row["beta"])): row["stable"] == "TRUE" for row in region}
    assert verdicts == {(0.8, 0.55): True, (0.6, 0.8): True, (0.6, 0.2): True, (1.4, 0.3): False, (1.4, 0.8): False}
    assert verdicts == {gains: is_stable(*gains) for gains in verdicts}
    settled = [bool(row["round_trips"]) for row in convergence]
    assert settled == 6 * [True] + 4 * [False]


def test_the_queue_at_a_fixed_rate_is_hes(lab, points_of):
    options = "-c", "QueueFormulas", "-r", '$sizes == "constant"', "--set", "repeat=1", "--set", "sim-time-limit=110s"
    (rows,) = points_of(lab.run(SIMULATIONS / "he" / "best-rate.ini", *options), "u-curve")
    queues = {
        series: dict(
            zip(
                *(column(rows, name, quantity="Mean queue", series=series) for name in ("Rate / capacity", "mean")),
                strict=True,
            )
        )
        for series in ("fixed", "queueing model", "rcp")
    }
    for share in (1, 10):
        assert queues["fixed"][share] == pytest.approx(queues["queueing model"][share], rel=0.1)
    assert queues["fixed"][0.01] < 1
    assert len(queues["rcp"]) == 1


def test_a_fixed_flow_needs_no_router_and_its_duration_leaves_out_the_handshake(lab, engine):
    lines = """
        sim-time-limit = 2s
        **.forward.queue.typename = "DropTailQueue"
        **.protocol = "fixed"
        **.rate = 800kbps
        **.concurrentFlows = 1
        **.stopTime = 0.2s
        **.sizeDistribution = "constant"
        **.meanSize = 51
    """
    outcome = lab.run(lines, engine=engine)
    assert outcome.group("meanDuration") == pytest.approx(0.55, abs=0.001)
    assert outcome.group("afct") == pytest.approx(0.65, abs=0.001)


def test_reference_curves_are_drawn_only_where_they_apply(lab, points_of):
    lines = 'sim-time-limit = 5s\n**.datarate = 8Mbps\n**.load = 0.5\n**.protocol = "sack"\n'
    (rows,) = points_of(lab.run(lines), "afct-by-size")
    sizes = column(rows, "Flow size (packets)", series="M/G/1")
    assert column(rows, "mean", series="M/G/1") == pytest.approx([0.15 + size / 500 for size in sizes])
    assert column(rows, "mean", series="slow start")[:3] == pytest.approx(
        column(rows, "mean", series="sack")[:3], rel=0.25
    )
    (rows,) = points_of(lab.run(lines.replace("sack", "rcp") + "**.numFlows = 1"), "afct-by-size")
    assert {row["series"] for row in rows} == {"rcp", "processor sharing", "SRPT"}


def test_max_min_rates_are_drawn_beside_long_flows(lab, points_of):
    lines = "sim-time-limit = 2s\n*.numGroups = 2\n**.numFlows = 1\n**.datarate = ${rate=2Mbps, 6Mbps}"
    by_rate, over_time = points_of(lab.run(lines), "throughputPerFlow-by-rate", "time")
    assert set(column(by_rate, "mean", series="max-min")) == {1, 3}
    assert set(column(over_time, "value", series="max-min")) == {1, 3}
