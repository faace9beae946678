"""Each ability of the scheme interfaces, on both engines, by a scheme from outside rcpsim. See Survey.h."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from scenario_runs import TEST_ENGINE, results_of, scenario_of

from rcpsim.locations import NED_FOLDER, ROOT, find_prerequisites
from rcpsim.omnet.library import NedLibrary
from rcpsim.scenario import chain
from rcpsim.scenario.library import INET_TYPES

HERE = Path(__file__).parent
LINK, GROUP = "Chain.router[0].forward", "Chain.group[0]"
# A packet leaves its sender with 1,000 B, and gains 8 B at each hop. So it takes 1 ms on the first link.
LINES = """
sim-time-limit = 6s
warmup-period = 1s
**.datarate = 8064kbps
**.delay = 10ms
**.bufferBdps = -1
**.protocol = "survey"
**.forward.queue.typename = "SurveyQueue"
**.numFlows = 1
**.startSpread = 0s
"""
# An ACK has 47 B, the header's 46, the hop's 8 and the count of marks' 8. The sender's link is 100 times as fast.
ACK_BITS = 8 * 109
RTT = 0.02 + 0.001 + ACK_BITS / 8064e3 + (8000 + ACK_BITS) / 8064e5


@pytest.fixture(scope="session")
def plug_in(tmp_path_factory):
    folder = tmp_path_factory.mktemp("survey")
    for name in ("Survey.h", "PlugIn.cc"):
        shutil.copy(HERE / name, folder)
    script = f'opp_makemake -f --make-so -o survey -I"{ROOT}/src" -L"{ROOT}/src" -lrcpsim && make MODE=release'
    path = os.pathsep.join([str(find_prerequisites().omnetpp / "bin"), os.environ["PATH"]])
    subprocess.run(["sh", "-c", script], cwd=folder, env=os.environ | {"PATH": path}, check=True)
    return folder / "survey"


@pytest.fixture
def survey(lab, engine, request, monkeypatch):
    """Takes more lines, and gives the results, with `last(name)` for the end of a vector of the first queue."""

    def run(lines=""):
        if engine == "inet":
            shutil.copy(HERE / "Survey.ned", lab.folder)
            results = lab.run(
                f"load-libs = {request.getfixturevalue('plug_in')}\n{lines}{LINES}", engine=engine
            ).results()
        else:
            library = NedLibrary([NED_FOLDER, INET_TYPES, HERE])
            monkeypatch.setattr(chain, "library_for", lambda _: library)
            results = results_of(scenario_of(lab, lines + LINES), lab.folder / "out", TEST_ENGINE)
        results.last = lambda name: results.vectors[f"{LINK}.queue", f"{name}:vector"][1][-1]
        return results

    return run


def test_a_sender_learns_send_times_and_the_delivery_rate_and_has_a_timer(survey):
    results = survey()
    assert results.last("told_sinceSent") == pytest.approx(0.040), "40 packets of 1 ms"
    assert results.last("told_deliveryRate") == pytest.approx(8e6)
    assert results.last("told_waitOnPath") == pytest.approx(0.040 - RTT)
    assert results.last("told_timers") == 19, "every 300 ms from the handshake on"
    quiet = ("told_losses", "told_marks", "told_timeouts", "told_markedBytes", "told_shortSamples", "seen_ect1")
    assert [results.last(name) for name in quiet] == [0] * len(quiet)


def test_a_window_below_one_packet(survey):
    assert survey("**.window = 0.2").scalars[GROUP, "throughput"] == pytest.approx(0.2 * 8000 / RTT, rel=0.02)


@pytest.mark.parametrize("as_bytes", [False, True])
def test_a_header_grows_with_each_hop_and_costs_its_bytes(survey, engine, as_bytes):
    computed = "".join(f'**.{mode} = "computed"\n' for mode in ("crcMode", "checksumMode", "fcsMode"))
    raw = f"**.sendRawBytes = true\n{computed}" * (as_bytes and engine == "inet")
    results = survey(f"{raw}*.numLinks = 3\n**.lastLink = 2\n**.window = 70\n**.markAfter = 1ms")
    assert results.last("told_hops") == 3
    assert results.last("told_markedBytes") > 4e6
    assert results.scalars[GROUP, "throughput"] == pytest.approx(8064e3 * 1000 / 1024, rel=1e-3)
    assert results.scalars[LINK, "utilization"] == pytest.approx(1008 / 1024, rel=1e-3)
    assert results.scalars["Chain.router[1].reverse", "utilization"] == pytest.approx(125 / 1024, rel=1e-3)


def test_marks_made_on_leaving_are_counted_in_bytes_and_told_from_losses(survey):
    lines = "**.window = 24\n**.markAfter = 10ms\n**.ect1 = true"
    results = survey(lines)
    # Of the first window, which is sent at once, those from the 12th on. After it, none waits for as long.
    assert (results.last("seen_marked"), results.last("told_markedBytes")) == (13, 13_000)
    assert (results.last("told_marks"), results.last("told_losses")) == (1, 0)
    assert results.last("seen_ect1") == pytest.approx(5980, abs=10), "a packet each millisecond"


def test_a_router_drops_on_leaving_and_the_link_does_not_idle_for_it(survey):
    results = survey("**.window = 60\n**.dropAfter = 30ms")
    assert 0.025 < results.last("seen_longestWait") <= 0.030
    assert results.scalars[LINK, "lossProbability"] > 0.01
    assert results.scalars[LINK, "utilization"] > 0.9
    assert results.last("told_losses") > 0 == results.last("told_marks")


def test_many_queues_share_the_link_and_the_longest_makes_room(survey):
    lines = "*.numGroups = 3\n**.packetCapacity = 40\n*.group[*].scheme.queue = 2 * parentIndex()\n"
    results = survey(lines + "*.group[0].scheme.window = 45\n**.window = 12")
    groups = [f"Chain.group[{index}]" for index in range(3)]
    assert results.scalars[groups[0], "packetsLost"] > 0
    assert [results.scalars[group, "packetsLost"] for group in groups[1:]] == [0, 0]
    assert all(results.scalars[group, "throughput"] > 0.99 * 8e6 / 3 for group in groups[1:])


def test_a_resend_after_the_last_new_packet_is_a_timeout_and_short_of_data(survey):
    sizes = '**.numFlows = 0\n**.concurrentFlows = 1\n**.sizeDistribution = "constant"\n**.meanSize = 2\n'
    results = survey(
        sizes + "warmup-period = 0s\n**.randomLoss = 0.05\n**.synTimeout = 50ms\n**.rtoWithoutSample = 0.2s"
    )
    assert results.last("told_timeouts") == pytest.approx(results.scalars[GROUP, "timeouts"], abs=1)
    assert 2 < results.last("told_shortSamples") <= 2 * results.last("told_timeouts")
    assert results.last("told_losses") == 0
