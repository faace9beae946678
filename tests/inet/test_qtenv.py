"""The demonstrations in the real Qtenv. Each test leaves a screenshot in its folder."""

import shutil
import time
from contextlib import contextmanager

import pytest
from playing import page_of, play
from screen import TOOLS, count_pixels, running, virtual_screen, wait_for
from support import RCPSIM

from rcpsim.locations import OF_NETWORKS, TEACHING
from rcpsim.omnet.ini import IniFile
from rcpsim.results.reader import read_run

pytestmark = [
    pytest.mark.inet,
    pytest.mark.skipif(not all(map(shutil.which, TOOLS)), reason=f"needs {', '.join(TOOLS)}"),
]

TITLE = "Qtenv.*#0"
RCP_BLUE, FULL_LINK, DROPS = (0, 114, 178), (150, 25, 25), (192, 0, 0)
CUBIC_RED = (204, 51, 17)
# Places on a screen of 1280 by 800.
THROUGHPUT_PLOT = "350x130+865+545"
NETWORK = "1200x260+40+200"
LINK_TITLE = (150, 191)
ALPHA = (184, 207)
LAW = (312, 207)
QUEUE_BAR = (135, 223)
FLOW_COUNT = (165, 348)


class Qtenv:
    def __init__(self, lab, screen, colour):
        self.lab, self.screen, self.colour = lab, screen, colour
        (self.window,) = screen.windows(TITLE)
        wait_for(lambda: count_pixels(self.screenshot(), colour, "100%") > 20, "the picture")

    def screenshot(self):
        return self.screen.capture(self.lab.folder / "screenshot.png")

    def step_into_the_run(self):
        self.screen.press(self.window, *["F4"] * 5)

    def play(self, seconds):
        self.screen.press(self.window, "F5")
        time.sleep(seconds)
        self.screen.press(self.window, "F8")
        time.sleep(1)

    def edit(self, place, parameter, value):
        self.screen.double_click(*place)
        (inspector,) = wait_for(lambda: self.screen.windows(f"cPar.*{parameter}"), f"the inspector of {parameter}")
        time.sleep(1)
        self.screen.xdotool("windowfocus", "--sync", inspector)
        self.screen.double_click(60, 57)
        time.sleep(1)
        self.screen.xdotool("key", "ctrl+a", "type", f"{value}\n")
        time.sleep(1)
        self.screen.xdotool("windowmove", "--sync", inspector, 2000, 0)

    def run_to_the_end(self):
        """In Fast mode, which draws as Run does but does not wait for the clock."""
        self.screen.press(self.window, "F6")
        (dialog,) = wait_for(lambda: self.screen.windows("^(Confirm|Error)$"), "the end of the run")
        assert not self.screen.windows("^Error$"), f"see {self.screenshot()}"
        self.screen.press(dialog, "Return")
        wait_for(self._has_results, "the results")
        (file,) = self.lab.folder.glob("rcpsim-qtenv-*/results/*.sca")
        return read_run(file, with_vectors=True)

    def _has_results(self):
        files = list(self.lab.folder.glob("rcpsim-qtenv-*/results/*.sca"))
        sizes = [file.stat().st_size for file in files]
        time.sleep(1)
        return any(sizes) and sizes == [file.stat().st_size for file in files]


@contextmanager
def demo(lab, name):
    with virtual_screen(1280, 800) as screen:
        environment = screen.environment | {"TMPDIR": str(lab.folder)}
        with running([RCPSIM, "demo", name], env=environment) as process:
            wait_for(lambda: screen.windows(TITLE) or process.poll() is not None, "Qtenv's window")
            assert process.poll() is None, "the demonstration ended before it showed a window"
            yield Qtenv(lab, screen, CUBIC_RED if name == "Bufferbloat" else RCP_BLUE)


@pytest.mark.parametrize("name", list(IniFile(TEACHING).sections)[1:])
def test_a_demonstration_draws_its_plots_and_changes_no_result(lab, name):
    with demo(lab, name) as qtenv:
        assert count_pixels(qtenv.screenshot(), qtenv.colour, THROUGHPUT_PLOT) == 0
        shown = qtenv.run_to_the_end()
        picture = qtenv.screenshot()
    assert count_pixels(picture, qtenv.colour, THROUGHPUT_PLOT) > 100
    unseen = lab.run(TEACHING, "-c", name, engine="inet").results()
    assert shown.scalars["Chain.group[0]", "packetsDelivered"] > 0
    assert shown.scalars == pytest.approx(unseen.scalars, rel=0, abs=0, nan_ok=True)


def test_it_repeats_a_run_that_the_lab_has_saved(lab):
    turns = "turn=2,flows,0,5&turn=4,rate,all,2000000&turn=5,buffer,all,12&turn=6,law,all,0.9*C/5"
    (saved,) = play(lab, page_of(lab), f"lesson=FairShare&rtt=0.05&{turns}")
    with demo(lab, saved.ini) as qtenv:
        shown = qtenv.run_to_the_end()
    delivered = saved.scalar("group[0]", "packetsDelivered")
    assert shown.scalars["Chain.group[0]", "packetsDelivered"] == pytest.approx(delivered, rel=0.01)
    assert shown.vectors["Chain.router[0].forward.queue", "fairRate:vector"][1][-1] == pytest.approx(360e3)


def test_the_incast_colours_its_links_and_changes_no_result(lab):
    with demo(lab, "Incast") as qtenv:
        idle = count_pixels(qtenv.screenshot(), FULL_LINK, NETWORK)
        qtenv.screen.press(qtenv.window, "F5")
        wait_for(lambda: count_pixels(qtenv.screenshot(), FULL_LINK, NETWORK) > 50, "a full link")
        wait_for(lambda: count_pixels(qtenv.screenshot(), DROPS, NETWORK) > 5, "the count of drops")
        qtenv.screen.press(qtenv.window, "F8")
        shown = qtenv.run_to_the_end()
        picture = qtenv.screenshot()
    assert idle == 0
    assert count_pixels(picture, RCP_BLUE, THROUGHPUT_PLOT) > 100
    unseen = lab.run(OF_NETWORKS, "-c", "Incast", engine="inet").results()
    assert shown.scalars["Star.group[0]", "burstsCompleted"] == 2
    assert shown.scalars == pytest.approx(unseen.scalars, rel=0, abs=0, nan_ok=True)


def test_alpha_set_in_the_inspector_makes_the_rate_swing(lab):
    def swing(results):
        times, rates = results.vectors["Chain.router[0].forward.queue", "fairRate:vector"]
        late = [rate for at, rate in zip(times, rates, strict=True) if at > 20]
        return max(late) / min(late)

    with demo(lab, "FairShare") as qtenv:
        qtenv.step_into_the_run()
        qtenv.edit(ALPHA, "alpha", 2.5)
        assert swing(qtenv.run_to_the_end()) > 1.5
    assert swing(lab.run(TEACHING, "-c", "FairShare").results()) < 1.05


def test_a_rate_law_typed_into_the_inspector_takes_over(lab):
    with demo(lab, "FairShare") as qtenv:
        qtenv.play(seconds=3)
        qtenv.edit(LAW, "rateLaw", '"C / 20"')
        results = qtenv.run_to_the_end()
    rates = results.vectors["Chain.router[0].forward.queue", "fairRate:vector"][1]
    assert len(set(rates)) > 2
    assert set(rates[-100:]) == {results.links[0].datarate / 20}


def test_a_faulty_rate_law_is_refused_and_the_run_goes_on(lab):
    with demo(lab, "FairShare") as qtenv:
        qtenv.step_into_the_run()
        qtenv.edit(LAW, "rateLaw", '"C / Q"')
        # The inspector takes the value as it loses the focus.
        qtenv.screen.press(qtenv.window, "F8")
        (dialog,) = wait_for(lambda: qtenv.screen.windows("^Error editing"), "the message")
        qtenv.screen.press(dialog, "Return")
        qtenv.edit(ALPHA, "alpha", 0)
        results = qtenv.run_to_the_end()
    assert max(results.vectors["Chain.router[0].forward.queue", "fairRate:vector"][1]) < results.links[0].datarate / 10


def test_the_buffer_and_the_number_of_flows_can_be_set_in_the_inspector(lab):
    with demo(lab, "FlashCrowd") as qtenv:
        qtenv.step_into_the_run()
        qtenv.edit(QUEUE_BAR, "packetCapacity", 3)
        qtenv.edit(FLOW_COUNT, "numFlows", 5)
        results = qtenv.run_to_the_end()
    assert results.scalars["Chain.router[0].forward", "maxQueue"] == 3
    assert results.vectors["Chain.group[0]", "activeFlows:vector"][1][-1] == 5


def test_the_links_rate_can_be_set_in_the_inspector_while_it_carries_packets(lab):
    with demo(lab, "FairShare") as qtenv:
        qtenv.play(seconds=5)
        qtenv.edit(LINK_TITLE, "datarate", "600kbps")
        results = qtenv.run_to_the_end()
    rates = results.vectors["Chain.router[0].forward.queue", "fairRate:vector"][1]
    assert rates[-1] == pytest.approx(300e3, rel=0.1)
