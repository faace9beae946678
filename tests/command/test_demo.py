"""`rcpsim demo` without Qtenv, and that each demonstration shows what its caption says."""

from statistics import mean

import pytest

from rcpsim.demo import open_demo
from rcpsim.errors import FailureError
from rcpsim.locations import TEACHING

QUEUE = "router[0].forward.queue"


def test_the_list_has_nine_demonstrations(lab):
    listed = lab.rcpsim("demo").stdout.split("\n\n")[0].splitlines()
    assert len(listed) == 9
    assert listed[0].startswith("Handshake")


def test_a_misspelt_name_gets_the_nearest(lab):
    done = lab.rcpsim("demo", "Handshak")
    assert done.returncode == 2
    assert "'Handshake'" in done.stderr


def test_without_omnetpp_the_lab_is_opened(lab):
    browser = lab.write("browser", '#!/bin/sh\necho "$1" > opened\n')
    browser.chmod(0o755)
    done = lab.rcpsim("demo", "fairshare", RCPSIM_NO_INET="1", DISPLAY=":unused", BROWSER=str(browser))
    assert done.returncode == 0, done.stderr
    assert "Install OMNeT++" in done.stdout
    page = lab.folder / "results" / "lab.html"
    assert (lab.folder / "opened").read_text().strip() == f"{page.as_uri()}#lesson=FairShare"
    assert '<option value="FairShare">' in page.read_text()


def test_where_the_lab_cannot_be_built_a_report_is_written(lab, monkeypatch, capsys):
    def fail():
        raise FailureError("no compiler")

    monkeypatch.chdir(lab.folder)
    monkeypatch.setattr("rcpsim.lab.shipped.built_parts", fail)
    monkeypatch.setattr("rcpsim.demo._has_screen", lambda: False)
    open_demo("Handshake")
    assert "no compiler. Here is a report instead" in capsys.readouterr().err
    assert "The SYN asks for a rate" in (lab.folder / "results" / "Handshake" / "index.html").read_text()


def throughputs(outcome, groups, start, end):
    return [mean(outcome.vector(f"group[{group}]", "deliveryRate", start, end)) for group in groups]


def test_handshake_starts_at_the_bottlenecks_rate(lab):
    assert lab.run(TEACHING, "-c", "Handshake").vector("group[0].flow[0]", "sendRate")[0] == 500e3


def test_fair_share_follows_the_flows(lab):
    outcome = lab.run(TEACHING, "-c", "FairShare")
    rates = [mean(outcome.vector(QUEUE, "fairRate", end - 2, end)) for end in (8, 16, 24)]
    assert rates == pytest.approx([1.2e6 / 2, 1.2e6 / 6, 1.2e6 / 2], rel=0.05)


def test_slow_start_takes_three_more_round_trips(lab):
    outcome = lab.run(TEACHING, "-c", "SlowStart")
    assert outcome.group("afct", 1) - outcome.group("afct", 0) == pytest.approx(3 * 0.2, abs=0.06)


def test_max_min_gives_the_spare_capacity_away(lab):
    outcome = lab.run(TEACHING, "-c", "MaxMin")
    assert throughputs(outcome, range(3), 14, 16) == pytest.approx([200e3, 800e3, 400e3], rel=0.07)


def test_high_gains_swing_and_low_ones_settle(lab, engine):
    outcome = lab.run(TEACHING, "-c", "Gains", engine=engine)
    before, during, after = (outcome.vector(QUEUE, "fairRate", end - 3, end) for end in (8, 20, 30))
    assert max(during) > 2 * min(during)
    assert before + after == pytest.approx([250e3] * len(before + after), rel=0.05)


def test_coexistence_mends_starvation(lab):
    starved, _, three_rcp, one_tcp = throughputs(lab.run(TEACHING, "-c", "Coexistence"), range(4), 30, 36)
    assert starved < 10e3
    assert three_rcp / 3 == pytest.approx(one_tcp, rel=0.2)


def test_flash_crowd_overflows_and_settles(lab):
    outcome = lab.run(TEACHING, "-c", "FlashCrowd")
    assert outcome.link("lossProbability") > 0.01
    assert mean(outcome.vector(QUEUE, "fairRate", 14, 16)) == pytest.approx(1.5e6 / 15, rel=0.05)


def test_bufferbloat_delays_short_flows_and_fq_codel_does_not(lab):
    outcome = lab.run(TEACHING, "-c", "Bufferbloat")
    assert outcome.link("queueingDelayP99") > 1
    assert outcome.group("afct", 1) > 10 * outcome.group("afct", 3)
    assert outcome.group("throughput", 2) > 0.9 * outcome.group("throughput", 0)
