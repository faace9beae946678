"""What `rcpsim lab` writes, and what it refuses."""

import pytest
from playing import page_of

from rcpsim.locations import TEACHING

SMALL = "sim-time-limit = 1s\n*.group[0].numFlows = 1\n"


def refusal(lab, *arguments):
    done = lab.rcpsim("lab", *arguments)
    assert done.returncode == 2, done.stderr
    assert not (lab.folder / "results").exists()
    return done.stderr


def test_the_page_is_small_and_the_same_each_time(lab):
    assert lab.rcpsim("lab").stdout == "Lab: results/lab.html\n"
    page = (lab.folder / "results" / "lab.html").read_bytes()
    assert len(page) < 3_000_000
    assert page == page_of(lab).read_bytes()
    assert lab.rcpsim("lab").returncode == 0


def test_each_config_is_a_lesson(lab):
    page = page_of(lab, TEACHING, "-c", "Gains", "-c", "Handshake").read_text()
    assert page.count('<option value="Gains">1.') == page.count('<option value="Handshake">2.') == 1
    assert "Sandbox" not in page


def test_of_a_sweep_it_takes_one_run_and_says_so(lab):
    done = lab.rcpsim("lab", lab.chain("sim-time-limit = 1s\n*.group[0].numFlows = ${n=1, 2}"))
    assert "of 2 runs of [General], the lab takes $n=1" in done.stderr
    assert done.stdout == "Lab: results/lab-study.html\n"


def test_it_says_that_there_is_no_warm_up(lab):
    assert (
        "leaves out the warmup-period of [General]"
        in lab.rcpsim("lab", lab.chain(f"{SMALL}warmup-period = 0.5s")).stderr
    )


def test_an_error_quotes_only_the_start_of_a_long_value(lab):
    study = lab.chain(f"{SMALL}*.group[0].meanSize = {' + '.join(['1'] * 50_000)}")
    assert len(refusal(lab, study)) < 1000


def test_it_replaces_no_file_but_its_own(lab):
    mine = lab.write("mine.html", "<p>mine")
    assert "mine.html is in the way" in refusal(lab, "--out", "mine.html")
    assert mine.read_text() == "<p>mine"
    assert "is a folder" in refusal(lab, "--out", ".")
    assert "cannot write mine.html/lab.html" in refusal(lab, "--out", "mine.html/lab.html")


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (SMALL + "*.numGroups = 13", "13 groups, and the lab can draw 12"),
        (SMALL + "*.numLinks = 7", "7 links, and the lab can draw 6"),
        (SMALL + "*.group[0].numFlow = 1", "study.ini:5"),
        (SMALL + '*.group[0].protocol = "inet"', "--engine inet. The lab has only the embedded engine"),
        ("*.group[0].numFlows = 1", "the run would never end"),
    ],
)
def test_a_study_that_it_cannot_show_is_refused(lab, lines, message):
    assert message in refusal(lab, lab.chain(lines))


def test_a_large_network_is_refused(lab):
    study = lab.write("tree.ini", "[General]\nnetwork = rcpsim.networks.FatTree\nsim-time-limit = 1ms\n*.k = 8\n")
    assert "384 links, and the lab can draw 150" in refusal(lab, study)


def test_large_files_are_refused(lab):
    lab.write("flows.csv", "start_s,size_packets\n" + f"0.{'0' * 100}1,1\n" * 100_000)
    assert "at most 10 MB" in refusal(lab, lab.chain('sim-time-limit = 1s\n*.group[0].traceFile = "flows.csv"'))


def test_a_plug_in_is_refused(lab):
    lab.rcpsim("new", "mine")
    assert "is a plug-in" in refusal(lab, "mine/study.ini", "-r", '$protocol == "mine"')


def test_options_of_a_study_need_one(lab):
    assert "need an ini file" in refusal(lab, "-c", "Gains")
    assert "Choose a config with -c: Handshake, FairShare" in refusal(lab, TEACHING)


def test_without_omnetpp_demo_shows_a_file_in_the_lab(lab):
    done = lab.rcpsim("demo", lab.chain(SMALL), RCPSIM_NO_INET="1", DISPLAY="", WAYLAND_DISPLAY="")
    assert done.stdout.endswith("/results/lab-study.html#lesson=General\n")
