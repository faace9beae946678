"""Plug-ins as a user makes them: from `rcpsim new` to a report, outside the checkout."""

import re
import shutil
import sys
from pathlib import Path

import pytest
from networks import testbeds
from support import Outcome, read_csv

from rcpsim.locations import ROOT, SIMULATIONS

SHORT = ("--set", "sim-time-limit=6s", "--set", "warmup-period=2s", "--set", "repeat=1")
TWO_RUNS = """
ned-path = mine
sim-time-limit = 5s
seed-set = 0
**.datarate = 2Mbps
**.numFlows = 2
**.forward.queue.typename = "DropTailQueue"
**.protocol = ${protocol="sack", "mine"}
"""
GROWTH = "window_ += settings_.increase / window_;"


def succeeds(done):
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def edit(file, old, new):
    assert old in file.read_text()
    file.write_text(file.read_text().replace(old, new))


@pytest.fixture
def source(lab):
    """Of a new sender, beside a study of it against sack."""
    succeeds(lab.rcpsim("new", "mine", "--sender"))
    lab.chain(TWO_RUNS)
    return lab.folder / "mine" / "Mine.cc"


def run(lab, engine="embedded", **environment):
    return lab.rcpsim("run", "study.ini", "--engine", engine, "--out", "out", **environment)


def contents(folder):
    return {file.name: file.read_bytes() for file in folder.glob("General-*")}


@pytest.mark.parametrize(
    ("name", "kind", "shown"), [("my-tcp", "--sender", "my-tcp"), ("fair", "--router", "FairQueue")]
)
def test_from_new_to_a_report(lab, engine, name, kind, shown):
    folder = f"it's $a #1/{name}"
    succeeds(lab.rcpsim("new", folder, kind))
    (source,) = (lab.folder / folder).glob("*.cc")
    assert "omnetpp" not in source.read_text().lower()
    done = succeeds(lab.rcpsim("run", f"{folder}/study.ini", *SHORT, "--engine", engine, "--out", "out"))
    assert done.stderr == f"rcpsim: building {folder}/{source.name}\n"
    runs = Outcome(lab.folder / "out").by_run()
    assert len({each.link("meanQueue") for each in runs}) == 6
    assert min(each.group("throughput") for each in runs) > 1e6
    succeeds(lab.rcpsim("report", "out"))
    assert shown in (lab.folder / "out" / "index.html").read_text()
    figure = read_csv(lab.folder / "out" / "tables" / "figures.csv")[0]["file"]
    assert shown in (lab.folder / "out" / "figures" / f"{figure}.csv").read_text()
    assert "Ran 3 tests" in succeeds(lab.call(sys.executable, "-m", "unittest", "discover", "-s", folder)).stderr


def test_with_the_stock_values_it_is_the_stock_sender(lab, source, engine):
    stock, own = lab.run("**.increase = 1\n**.cut = 0.5" + TWO_RUNS, engine=engine).by_run()
    assert stock.group("packetsLost") > 0
    assert own.results().scalars == pytest.approx(stock.results().scalars, rel=0, abs=0, nan_ok=True)


def test_only_the_runs_of_a_changed_plug_in_are_made_anew(lab, source, engine):
    lab.write("mine/Step.h", "constexpr double step = 1;")
    edit(source, "namespace {", '#include "Step.h"\nnamespace {')
    edit(source, GROWTH, "window_ += step / window_;")
    succeeds(run(lab, engine))
    first = contents(lab.folder / "out")
    assert ("building" in (done := run(lab, engine)).stderr, "2 of them earlier" in done.stdout) == (False, True)

    edit(source, "// The protocol", "// Our protocol")
    assert ("building" in (done := run(lab, engine)).stderr, "2 of them earlier" in done.stdout) == (True, True)

    lab.write("mine/Step.h", "constexpr double step = 9;")
    assert "1 of them earlier" in succeeds(run(lab, engine)).stdout
    second = contents(lab.folder / "out")
    assert [first[name] == second[name] for name in ("General-0.sca", "General-1.sca")] == [True, False]


def test_a_second_source_file_is_followed_as_well_as_the_first(lab, source):
    helper = lab.write("mine/Helper.cc", "double rise() { return 1; }")
    edit(source, "namespace {", "double rise();\nnamespace {")
    edit(source, GROWTH, "window_ += rise() / window_;")
    succeeds(run(lab, CXXFLAGS="Helper.cc"))
    for file, old, new in ((helper, "1", "2"), (source, "rise() /", "2 * rise() /")):
        edit(file, old, new)
        assert "1 of them earlier" in succeeds(run(lab, CXXFLAGS="Helper.cc")).stdout


def test_a_copy_of_the_folder_follows_its_own_source(lab, source):
    succeeds(run(lab))
    shutil.copytree(lab.folder, copy := lab.folder.with_name(f"{lab.folder.name}-copy"))
    lab.folder = copy
    assert "2 of them earlier" in succeeds(run(lab)).stdout
    edit(copy / "mine" / "Mine.cc", GROWTH, "")
    assert "1 of them earlier" in succeeds(run(lab)).stdout


def test_one_that_does_not_compile_touches_no_result(lab, source, engine):
    succeeds(run(lab, engine))
    before = contents(lab.folder / "out")
    edit(source, GROWTH, "window_ += rise;")
    line = source.read_text().partition("+= rise")[0].count("\n") + 1
    done = run(lab, engine)
    assert (done.returncode, "mine/Mine.cc does not compile, so nothing was run" in done.stderr) == (2, True)
    assert re.search(rf"^mine/Mine.cc:{line}:\d+: error: .*rise", done.stderr, re.MULTILINE)
    assert contents(lab.folder / "out") == before
    assert (lab.folder / "out" / "summary.csv").exists()


def test_one_that_crashes_is_named_and_loses_no_finished_run(lab, source, engine):
    succeeds(run(lab, engine))
    sound = source.read_text()
    edit(source, GROWTH, "int* volatile nowhere = nullptr; window_ += *nowhere;")
    done = run(lab, engine)
    assert done.returncode == 1
    assert "it crashed (Segmentation fault), most likely in mine/Mine.cc. To find the line" in done.stderr
    assert [each.run for each in Outcome(lab.folder / "out").by_run()] == [0]
    found = run(lab, engine, CXXFLAGS="-fsanitize=undefined").stderr
    assert re.search(r"Mine.cc:\d+:\d+: runtime error: load of null pointer", found), found
    source.write_text(sound)
    assert "2 of them earlier" in succeeds(run(lab, engine)).stdout


@pytest.mark.parametrize(
    ("old", "new", "code", "cause"),
    [
        ('addSender("mine"', 'addSender("mien"', 2, "adds no sender of that name. Did you mean 'mien'?"),
        ('addSender("mine"', 'addSender("sack"', 2, "adds the sender sack, which is one of rcpsim's own"),
        (GROWTH, "extern double rise(); window_ += rise();", 2, "rise()"),
        (GROWTH, "rcp::Scoreboard().acknowledge({}, {});", 2, "undefined symbol: rcp::Scoreboard::acknowledge("),
        (
            "    registry.add",
            "    std::abort();\n    registry.add",
            2,
            "cannot be loaded, so nothing was run: it crashed",
        ),
        ('number("cut")', 'number("cutt")', 1, "the parameter 'cutt' is missing"),
        (GROWTH, 'throw std::logic_error("not yet");', 1, "not yet"),
    ],
)
def test_other_slips_name_their_cause(lab, source, old, new, code, cause):
    edit(source, old, new)
    done = run(lab)
    assert (done.returncode, cause in done.stderr) == (code, True), done.stderr


@pytest.mark.parametrize(
    ("old", "new", "what"),
    [
        (GROWTH, "window_ += std::sqrt(-window_);", "window"),
        (
            "private:",
            "rcp::Rate pacingRate() const override { return rcp::Rate::bitsPerSecond(1e6 * std::sqrt(5 - window_)); }",
            "pacing rate",
        ),
    ],
)
def test_what_is_not_a_number_stops_the_run_instead_of_the_flow(lab, source, engine, old, new, what):
    edit(source, old, new)
    done = run(lab, engine)
    assert (done.returncode, f"a flow's {what} is not a number" in done.stderr) == (1, True), done.stderr
    assert [each.run for each in Outcome(lab.folder / "out").by_run()] == [0]


def test_slips_outside_the_code_name_their_cause(lab, source):
    def refusal(**environment):
        done = run(lab, **environment)
        assert done.returncode == 2
        return done.stderr

    assert "needs a C++17 compiler, and no-such-compiler cannot be run" in refusal(CXX="no-such-compiler")
    lab.chain(TWO_RUNS.replace("ned-path = mine", ""))
    assert "add the line: ned-path = mine" in refusal()
    lab.chain("**.cut = 2" + TWO_RUNS)
    assert "study.ini:3: **.cut = 2: it must be at most 1" in refusal()
    lab.chain(TWO_RUNS)
    source.unlink()
    assert "MineSender.ned:9: @plugIn must name a C++ file, and there is no mine/Mine.cc" in refusal()
    edit(source.with_name("MineSender.ned"), "module MineSender", "module SackSender")
    assert "rcpsim has a type SackSender too" in refusal()


def test_a_router_whose_tick_stops_the_clock_is_refused(lab, engine):
    succeeds(lab.rcpsim("new", "mine", "--router"))
    edit(lab.folder / "mine" / "Mine.cc", "return now + interval_;", "return interval_;")
    done = lab.rcpsim("run", "mine/study.ini", "-r", "0", "--engine", engine)
    assert (done.returncode, "tick must return a later time" in done.stderr) == (1, True)


def test_one_that_no_run_uses_is_not_built(lab, source):
    source.write_text("broken")
    assert lab.run(TWO_RUNS.replace(', "mine"}', "}")).group("throughput") > 0


def test_two_run_together_inside_the_folder_of_a_network_of_ones_own(lab, engine):
    for name, kind in (("mine", "--sender"), ("fair", "--router")):
        succeeds(lab.rcpsim("new", name, kind))
    cable = "Cable { datarate = 2Mbps; delay = 5ms; }"
    network = f"""network Own extends Testbed {{ submodules: host[2]: Host; hub: Switch;
        connections: for i=0..1 {{ host[i].pppg++ <--> {cable} <--> hub.pppg++; }} }}"""
    lines = 'sim-time-limit = 3s\n*.numGroups = 2\n**.numFlows = 1\n*.group[1].protocol = "mine"\n'
    lines += '*.group[0].sources = "0"\n*.group[1].sources = "1"\n**.queue.typename = "FairQueue"'
    results = testbeds.run(lab, network, lines, engine=engine).results()
    assert min(results.scalars[group, "throughput"] for group in results.groups) > 1e6


@pytest.mark.inet
def test_one_runs_in_a_network_of_inets_own_nodes(lab, source):
    lines = f"ned-path = mine;{SIMULATIONS}\ninclude {SIMULATIONS}/examples/stock.ini\n[Own]\nsim-time-limit = 2s\n"
    edit(
        source,
        "const Settings& settings) : WindowControl(start), settings_(settings) {}",
        'const Settings& settings) : WindowControl(start), settings_(settings) { throw rcp::InputError("mine"); }',
    )
    ini = lab.write("study.ini", f'[General]\n{lines}**.tcp.typename = "RcpTcp"\n**.tcp.protocol = "mine"\n')
    assert re.search(r"\bmine -- in module", lab.rcpsim("run", ini, "-c", "Own", "--engine", "inet").stderr)


def test_one_brings_a_header_of_its_own(lab, engine):
    shutil.copy(Path(__file__).with_name("Survey.h"), lab.folder)
    ned = Path(__file__).with_name("Survey.ned").read_text()
    lab.write("Survey.ned", ned.replace("@scheme(survey);", '@scheme(survey); @plugIn("Survey.cc");'))
    lab.write(
        "Survey.cc",
        """#include "Survey.h"
        #include "rcp/PlugIn.h"
        const rcp::PlugIn plugIn([](rcp::Registry& registry) {
            registry.addSender("survey", survey::makeSender, &survey::Fields::format);
            registry.addRouter("survey", rcp::routerOf<survey::Router>);
        });""",
    )
    lines = '**.protocol = "survey"\n**.forward.queue.typename = "SurveyQueue"\n**.packetTraceFlows = "0"\n'
    outcome = lab.run(f"{lines}sim-time-limit = 1s\n*.numLinks = 2\n**.lastLink = 1\n**.numFlows = 1", engine=engine)
    assert outcome.vector("router[0].forward.queue", "told_hops")[-1] == 2
    rows = read_csv(outcome.folder / "General-0.packets.csv")
    last = [row for row in rows if (row["event"], row["kind"]) == ("deliver", "data")][-1]
    assert last["length_bytes"] == "1016"
    assert {len(cell.split()) for name, cell in last.items() if ".hop." in name} == {2}


@pytest.mark.parametrize(
    ("files", "protocol", "ned"),
    [("Cubic", "cubic", "Cubic"), ("Rcp", "rcp", "Rcp"), ("Bbr", "bbr", "Bbr"), ("RTcp", "r-tcp", "RTcp")],
)
def test_a_copy_of_a_stock_sender_gives_its_results(lab, files, protocol, ned):
    header, code = ((ROOT / "src" / "rcp" / "control" / f"{files}Control.{end}").read_text() for end in ("h", "cc"))
    text = header.replace("#pragma once", "") + code.partition("\n")[2]
    text = re.sub(r'addSender\("(?!' + protocol + '")', 'addSender("other-', text).replace(f'"{protocol}"', '"mine"')
    lab.write("mine/Mine.cc", f'#include "rcp/PlugIn.h"\n{text}\nconst rcp::PlugIn plugIn(rcp::add{files});\n')
    lab.write(
        "mine/MineSender.ned",
        f"""import rcpsim.senders.*;
        module MineSender extends {ned}Sender like ISender {{ @scheme(mine); @plugIn("Mine.cc"); }}""",
    )
    lines = '**.forward.queue.typename = "RcpQueue"\n**.scheme.probes = false\n' * (protocol != "bbr")
    stock, own = lab.run(lines + TWO_RUNS.replace('"sack"', f'"{protocol}"')).by_run()
    assert own.group("packetsDelivered") == stock.group("packetsDelivered") > 500


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["MyTcp"], "such as my-tcp"),
        (["my_tcp"], "such as my-tcp"),
        (['a"b'], "cannot name a scheme"),
        (["."], "cannot name a scheme"),
        (["cubic"], "such as my-cubic"),
        (["drop-tail", "--router"], "such as my-drop-tail"),
        (["mine", "--sender", "--router"], "choose --sender or --router"),
        (["taken"], "taken/study.ini is there already"),
    ],
)
def test_new_refuses_and_writes_nothing(lab, arguments, cause):
    lab.write("taken/study.ini", "")
    done = lab.rcpsim("new", *arguments)
    assert (done.returncode, cause in done.stderr) == (2, True), done.stderr
    assert [file.name for file in lab.folder.rglob("*")] == ["taken", "study.ini"]


def test_a_new_one_fits_into_the_package_around_it(lab, engine):
    lab.write("work/package.ned", "package lab;\n")
    assert "no hyphen or keyword" in lab.rcpsim("new", "work/my-tcp").stderr
    succeeds(lab.rcpsim("new", "work/ideas/mine"))
    assert lab.run(lab.folder / "work/ideas/mine/study.ini", "-r", "0", *SHORT, engine=engine).group("throughput") > 0
