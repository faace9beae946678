"""Files as Windows and spreadsheets save them, and the limits on what a study may ask for."""

import os

import pytest
from support import CHAIN, Outcome

STUDY = f"""{CHAIN}# Étude
sim-time-limit = 3s
*.router[0].datarate = 5Mbps
include parts/more.ini
"""
MORE = '**.traceFile = "../données 1/t.csv"\n**.sizeFile = "s.txt"\n**.load = 0.3\n'


def save(path, text, encoding="utf-8", newline="\n"):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(text, encoding=encoding, newline=newline)
    return path


@pytest.mark.parametrize(("encoding", "newline"), [("utf-8-sig", "\r\n"), ("utf-16", "\r\n"), ("cp1252", "\r")])
def test_they_give_what_clean_ones_give(lab, engine, encoding, newline):
    def run(name, trace, sizes, *form):
        save(lab.folder / name / "données 1" / "t.csv", trace, *form)
        save(lab.folder / name / "parts" / "s.txt", sizes, *form)
        save(lab.folder / name / "parts" / "more.ini", MORE, *form)
        return lab.run(save(lab.folder / name / "a b.ini", STUDY, *form), "--flows", engine=engine)

    clean = run("clean", "start_s,size_packets,rtt_s\n0.5,3,0.3\n1,40,\n", "0 0\n4000 22.5\n30000 100\n")
    trace = 'Trace of März\n\nRTT_ms;Size_Bytes;Start_s\n;38000;1\n;;\n"300";2000;0,5\n'
    saved = run("sàved", trace, "Größen\n0\t0\n\n4000\t22,5\n30000\t100\n", encoding, newline)
    assert (saved.rows, saved.flows) == (clean.rows, clean.flows)
    assert [clean.group(f"sizeFile{name}") for name in ("Mean", "IsInBytes", "IsStep")] == [13625, 1, 0]
    (own_rtt,) = (float(flow["fct_s"]) for flow in clean.flows if flow["start_s"] == "0.5")
    assert 0.45 < own_rtt < 0.55


def test_a_list_of_flows_replays_to_the_same_times(lab, engine):
    network = "sim-time-limit = 3s\n*.numGroups = 2\n*.router[0].datarate = 5Mbps\n"
    first = lab.run(network + "repeat = 2\n**.load = 0.3", "--flows", engine=engine)
    again = lab.run(f'{network}**.traceFile = "{first.folder}/flows.csv"\n**.traceRun = 1', "--flows", engine=engine)
    assert len(again.flows) > 30
    assert [flow | {"run": "1"} for flow in again.flows] == [flow for flow in first.flows if flow["run"] == "1"]


def test_a_wrong_distribution_gets_both_lines(lab, engine):
    lab.write("s.txt", "0 0\n10 60\n20 50\n30 100\n")
    done = lab.rcpsim("run", lab.chain('**.sizeFile = "s.txt"\nsim-time-limit = 1s'), "--engine", engine)
    assert done.returncode == 2
    assert all(part in done.stderr for part in ("study.ini:3: ", "s.txt:3: ", "cannot fall"))


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("**.alpha = ${a=1..9999} + ${b=1..9999} + ${c=1..9999}", "more than 100,000 runs"),
        ("**.alpha = ${a=1..9999} + ${b=1..$a}", "more than 100,000 runs"),
        ("repeat = 1000000000", "more than 100,000"),
        ("**.alpha = " + "+".join(f"${{v{n}=1}}" for n in range(2000)), "at most 100 iteration variables"),
        ("**.alpha = ${v0=1}" + "".join(f" + ${{v{n + 1}=$v{n}+$v{n}}}" for n in range(90)), "100,000 characters"),
        ("*.numLinks = 100000", "at most 250"),
        ("*.numGroups = 100000", "at most 1000"),
        ("**.alpha = " + "-(" * 5000 + "1" + ")" * 5000, "nested too deeply"),
        ("include 0.ini", "more than 1,000 includes"),
        ("include study.ini", "includes itself"),
        ("include /dev/zero", "at most 2,000,000 bytes"),
        ("[A]\nextends = B\n[B]\nextends = A", "extends itself"),
        ('**.traceFile = "/dev/zero"', "cannot be opened"),
    ],
    ids=lambda text: text[:30],
)
def test_what_is_beyond_a_limit_is_refused_at_once(lab, lines, words):
    for depth in range(40):
        lab.write(f"{depth}.ini", f"include {depth + 1}.ini\n" * 2)
    lab.write("40.ini", "")
    began = os.times()
    done = lab.rcpsim("run", lab.chain(f"sim-time-limit = 1s\n{lines}"))
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr[-300:]
    assert os.times().children_user - began.children_user < 2


def test_text_in_an_ini_file_is_never_run(lab):
    code = "$(touch a)`touch b`'); system('touch c'); __import__('os').system('touch d')"
    value = code.replace("$", "")
    lines = f'description = "{code}"\nsim-time-limit = 1s\n**.load = ${{x="{value}", "y"}} == "y" ? 0.1 : 0.2'
    out = lab.folder / code
    assert lab.rcpsim("run", lab.chain(lines, f"{code}.ini"), "--out", out).returncode == 0
    assert lab.rcpsim("report", out).returncode == 0
    assert len(Outcome(out).rows) > 0
    assert not [file for file in lab.folder.rglob("*") if file.name in tuple("abcd")]


def test_a_folder_whose_name_is_not_utf8_reaches_the_engine(lab):
    folder = lab.folder / os.fsdecode(b"donn\xe9es")
    save(folder / "t.csv", "start_s,size_packets\n0.5,3\n")
    ini = save(folder / "study.ini", f'{CHAIN}sim-time-limit = 2s\n**.traceFile = "t.csv"\n')
    assert lab.run(ini).group("flowsCompleted") == 1
