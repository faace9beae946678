"""A mistake exits with 2 before any run starts, and names the file, the line and the cause."""

import re

import click
import pytest
from planning import plan, refusal

from rcpsim import cli
from rcpsim.errors import UserError, nearest

SOUND = "sim-time-limit = 1s\n*.group[0].numFlows = 1\n"

# Each stands on line 3, with the words that its message must have.
ON_BOTH_ENGINES = {
    "**.forward.queue.alpah = 0.1": ["'alpah'", "'alpha'"],
    "**.alpah = 0.1": ["'alpah'", "'alpha'"],
    "*.router[0].foward.queue.alpha = 0.1": ["'foward'", "'forward'"],
    "*.group[0].meansize = 5": ["'meanSize'"],
    "*.alpha = 0.1": ["**.alpha"],
    "Chian.numLinks = 1": ["'Chain'"],
    "*.group[0].scheme.probe = false": ["'probes'"],
    "sim-time-limt = 5s": ["'sim-time-limit'"],
    "numLinks = 2": ["**.numLinks"],
    "Repeat = 2": ["Did you mean 'repeat'?"],
    "**.linkSpeed = 1Mbps": ["docs/reference/parameters.md"],
    "*.router[0].datarate = 100": ["unit is missing", "Mbps"],
    "*.router[0].datarate = 100Mbs": ["'Mbs'", "'Mbps'"],
    "warmup-period = 1": ["unit is missing"],
    "*.router[0].datarate = 0Mbps": ["above 0bps"],
    "*.router[0].datarate = ${1, 0}Mbps": ["above 0bps"],
    "*.group[0].accessDatarate = 0bps": ["above 0bps"],
    "*.group[0].lastLink = 1": ["does not exist", "nearest valid link is 0"],
    "*.router[3].datarate = 5Mbps": ["does not exist", "'router[0]'"],
    "*.router[1].forward.queue.alpha = 1": ["does not exist"],
    "*.router[0].reverse.queue.packetCapacity = 5": ["router[1].reverse"],
    "*.group[1].numFlows = 5": ["numGroups is 1"],
    '**.forward.queue.typename = "DropTailQueue"': ["rcp flows", "RcpQueue"],
    "*.group[0].reverse = true": ["router[1].reverse.queue", "RcpQueue"],
    '**.forward.queue.typename = "RcpQeue"': ["'RcpQueue'"],
    '*.group[0].protocol = "sak"': ["'sack'"],
    '*.group[0].protocol = "Rcp"': ["'rcp'"],
    '*.group[0].sizeDistribution = "paretto"': ["'pareto'"],
    "*.group[0].shape = 1": ["above 1"],
    "*.group[0].load = nan": ["finite"],
    "*.group[0].load = 1 / 0": ["finite"],
    "*.group[0].flowDelay = uniform(-1ms, 1ms)": ["negative"],
    '*.group[0].traceFile = "absent.csv"': ["absent.csv", "cannot be opened"],
    "**.forward.queue.packetCapacity = 0": ["must hold a packet"],
    "**.forward.queue.dataCapacity = 500B": ["cannot hold one packet"],
    "*.router[0].delay = 0s": ["cannot hold one packet"],
    "*.router[0].hasForward = false": ["no effect"],
    "warmup-period = 1s": ["shorter than sim-time-limit"],
    '**.forward.queue.typename = "foo.RcpQueue"': ["'foo.RcpQueue'"],
    '*.group[0].protocol = "cbr"': ["rate must be above 0bps"],
    '*.scenarioManager.script = "a.xml"': ["xmldoc"],
    '*.scenarioManager.script = xmldoc("absent.xml")': ["absent.xml"],
    "repeat = 0": ["at least one"],
    "**.alpha = ${a=1, 2} * ${b}": ["$b"],
    "**.alpha = ${a=1, 2": ["not closed"],
    "**.alpha = ${a=1..2 step 0}": ["100,000 values"],
    "**.alpha = ${a=1, 2} * ${b=1 ! a}": ["fewer values"],
    "**.alpha 0.1": ["key = value"],
    'description = "open': ["quote"],
    "; a comment": ["#"],
    "[My Config]": ["section heading"],
    "include study.ini": ["includes itself"],
    "include absent.ini": ["absent.ini"],
    "*.group[${i=0, 1}].load = 0.5": ["only in a value, not in a key"],
    "*.group[${i}].load = 0.5": ["only in a value, not in a key"],
    "*.group[$i].load = 0.5": ["only in a value, not in a key"],
    "**.alpha = $repetition": ["${name}"],
    "**.alpha = ${a=1..}": ["lacks a number"],
    "**.delay = ${d=500ms..2s}": ["drops the units"],
    "**.alpha = ask": ["give the value"],
    "constraint = abs($repetition) < 1": ["no function abs()", "'fabs'"],
}

ONLY_INET_CAN = {
    '**.forward.queue.typename = "DropHeadQueue"': "DropHeadQueue",
    "**.tcp.advertisedWindow = 20000": "'tcp'",
    "**.ipv4.ip.fragmentTimeout = 5s": "'ipv4'",
    "*.group[0].startTime = uniform(0s, 0.1s)": "random value",
    "*.group[0].flowDelay = truncnormal(1ms, 1ms)": "truncnormal",
    "*.group[0].minRto = 100km / 1m * 1us": "units",
    '*.group[0].initialWindow = int("4")': "string",
    '*.group[0].longFlowSize = parseJSON("[5, 6]").get(0)': "methods",
    '*.group[0].watchFlows = typename == "x" ? 0 : 1': "typename",
    "*.group[0].synBackoff = 2 + ${processid} * 0": "processid",
    "warmup-period = select(0, 0s, 1s)": "select",
}


def test_the_command_prints_a_mistake_and_exits_with_2(lab, engine):
    done = lab.rcpsim("run", lab.chain(f"**.alpah = 0.1\n{SOUND}").name, "--engine", engine, "--out", "out")
    assert done.returncode == 2
    assert done.stderr.startswith("rcpsim: study.ini:3: **.alpah: there is no parameter 'alpah' there. Did you mean")
    assert not (lab.folder / "out").exists()


@pytest.mark.parametrize("line", ON_BOTH_ENGINES)
def test_a_mistake_is_named(lab, engine, line):
    message = refusal(lab, lab.chain(f"{line}\n{SOUND}"), engine)
    for words in ["study.ini:3: ", *ON_BOTH_ENGINES[line]]:
        assert words in message


@pytest.mark.parametrize("line", ONLY_INET_CAN)
def test_what_only_inet_can_do_is_refused_by_name(lab, line):
    message = refusal(lab, lab.chain(f"{line}\n{SOUND}"))
    for words in ["study.ini:3: ", "--engine inet", ONLY_INET_CAN[line]]:
        assert words in message


@pytest.mark.inet
def test_and_inet_does_it(lab):
    rest = f'{SOUND}*.group[0].protocol = "sack"\n'
    # Each alone too, since what cannot be worked out ends some checks early.
    for line in ONLY_INET_CAN:
        assert plan(lab, f"{line}\n{rest}", "inet").runs
    assert lab.run("\n".join([*ONLY_INET_CAN, rest]), engine="inet").group("packetsDelivered") > 0


@pytest.mark.parametrize(
    ("line", "existing"),
    [
        ('**.protocol = "vegas"', "cubic"),
        ('**.protocol = "tcp"', "newreno"),
        ('**.protocol = "dsack"', "sack"),
        ('**.forward.queue.typename = "SfqQueue"', "RedQueue"),
        ('**.forward.queue.typename = "RemQueue"', "BlueQueue"),
        ('**.sizeDistribution = "lognormal"', "exponential"),
        ("*.group[0].maxRate = 1Mbps", "numFlows"),
        ("*.switch[0].datarate = 1Mbps", "router[*]"),
        ("**.datarate = 10MBps", "Gbps"),
        ("**.alpha = ${a=1, 2} * ${b}", "repetition"),
    ],
)
def test_a_name_that_is_no_slip_gets_a_list_and_no_guess(lab, engine, line, existing):
    message = refusal(lab, f"{line}\n{SOUND}", engine)
    assert "Did you mean" not in message
    assert existing in re.split(r"[, ]+|\.(?: |$)", message)


@pytest.mark.parametrize(
    ("written", "meant"),
    [
        ("CUBIC", "cubic"),
        ("new-reno", "newreno"),
        ("cubci", "cubic"),
        ("qubic", "cubic"),
        ("rcpp", "rcp"),
        ("sak", "sack"),
        ("minRtt", None),
        ("tau3", None),
        ("tau", None),
        ("cp", None),
        ("", None),
    ],
)
def test_only_a_slip_for_one_name_is_suggested(written, meant):
    known = ["cubic", "minRto", "newreno", "rcp", "sack", "tau1", "xcp"]
    guess = f" Did you mean '{meant}'?" if meant else ""
    assert nearest(written, known) == f"{guess} Those that exist: {', '.join(known)}."


@pytest.mark.inet
@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("*.group[3].load = 0.1", "does not exist"),
        ("**.tcp.mss = 500", "no effect"),
        ("**.channel.delay = 1ms", "no effect"),
        ('*.group[0].protocol = "rcp"', "gives them a rate"),
    ],
)
def test_a_queue_of_inets_does_not_turn_the_checks_off(lab, line, words):
    ini = lab.chain(f'{line}\n{SOUND}**.protocol = "sack"\n**.forward.queue.typename = "DropHeadQueue"\n')
    assert words in refusal(lab, ini, "inet")


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ('<set-param t="1" module="ruoter[0]" par="datarate" value="1Mbps"/>', "'router[0]'"),
        ('<set-param t="1" module="router[1]" par="datarate" value="1Mbps"/>', "does not exist"),
        ('<set-param t="1" module="router[0]" par="delay" value="1ms"/>', "cannot be changed"),
        ('<set-param t="1" module="router[0]" par="datarate" value="-1Mbps"/>', "at least 0bps"),
        ('<set-param t="1" module="router[0]" par="datarate" value="5"/>', "unit is missing"),
        ('<set-param t="1" module="router[0].forward.queue" par="packetCapacity" value="0"/>', "hold a packet"),
        ('<set-param t="1" module="router[1].reverse.queue" par="packetCapacity" value="9"/>', "cannot be changed"),
        ('<set-param module="group[0]" par="numFlows" value="2"/>', "'t'"),
        ('<set-param t="soon" module="group[0]" par="numFlows" value="2"/>', "not a time"),
        ('<at t="1"><set-param module="group[0]" par="numFlows"/></at>', "'value'"),
        ('<set-param t="1e999" module="group[0]" par="numFlows" value="2"/>', "not a finite time"),
        ('<at t="1"></ta>', "well-formed"),
    ],
)
def test_a_mistake_in_a_script(lab, engine, command, words):
    lab.write("s.xml", f"<scenario>\n{command}\n</scenario>\n")
    message = refusal(lab, lab.chain(f'{SOUND}*.scenarioManager.script = xmldoc("s.xml")\n'), engine)
    assert "s.xml:2: " in message
    assert words in message


def test_other_commands_of_a_script_need_inet(lab):
    script = """xml("<scenario><disconnect t='1' src-module='router[0]' dest-module='router[1]'/></scenario>")"""
    message = refusal(lab, lab.chain(f"*.scenarioManager.script = {script}\n{SOUND}"))
    assert "study.ini:3: " in message
    assert "<disconnect>" in message
    assert "--engine inet" in message


def test_another_network_is_refused(lab):
    message = refusal(lab, lab.write("study.ini", "[General]\nnetwork = Mesh\n"))
    assert "study.ini:2: " in message
    assert "'Mesh'" in message
    assert "--engine inet" in message


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["-c", "Swep"], "'Sweep'"),
        (["-c", "Sweep", "-r", "2"], "only the runs 0..1"),
        (["-c", "Sweep", "-r", "$aa > 1"], "'a'"),
        (["-c", "Sweep", "-r", "$a > 5"], "no run"),
        (["--set", "**.alpah=1"], "--set **.alpah=1: "),
        (["--set", "**.alpha"], "key = value"),
        (["--set", "**.beta=${1,2}"], "only from the ini file"),
        (["--set", "**.alpha=1", "--set", "**.queue.alpha=2"], "both set"),
        (["-j", "0"], "--jobs"),
    ],
)
def test_a_mistake_on_the_command_line(lab, arguments, words):
    ini = lab.chain(f"{SOUND}[Sweep]\n**.alpha = ${{a=1,2}}\n")
    with pytest.raises((UserError, click.UsageError)) as raised:
        cli.rcpsim.main(["run", str(ini), *arguments, "--out", str(lab.folder / "out")], standalone_mode=False)
    assert words in (raised.value.format_message() if raised.errisinstance(click.UsageError) else str(raised.value))
    assert not (lab.folder / "out").exists()


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("*.group[0].numFlows = 1", "never end"),
        (f"{SOUND}[A]\nextends = B\n[B]\nextends = A", "extends itself"),
        (f"{SOUND}[A]\n[A]", "study.ini:6: "),
        (f"{SOUND}[Unused]\nsim-time-limt = 1s", "study.ini:6: "),
        (f"{SOUND}\n  **.alpha = 1", "study.ini:6: "),
        (f"abstract = true\n{SOUND}[Real]", "-c: Real"),
    ],
)
def test_a_mistake_in_the_structure(lab, text, words):
    assert words in refusal(lab, lab.chain(text))


def test_a_mistake_in_a_trace_names_both_files(lab, engine):
    lab.write("t.csv", "start_s,size_packets\n1,5\n2,-5\n")
    message = refusal(lab, lab.chain(f'*.group[0].traceFile = "t.csv"\n{SOUND}'), engine)
    assert "study.ini:3: " in message
    assert "t.csv:3: size_packets is '-5'" in message


def test_a_missing_inet_is_explained(lab):
    done = lab.rcpsim("run", lab.chain(SOUND), "--engine", "inet", RCPSIM_NO_INET="1")
    assert done.returncode == 2
    assert "make inet" in done.stderr


def test_keys_that_are_merely_unused_are_fine(lab):
    ini = lab.chain(f"""{SOUND}*.group[*].protocol = "sack"
**.forward.queue.typename = "DropTailQueue"
**.forward.queue.alpha = 0.1
*.group[0].scheme.probes = false
*.router[1].datarate = 1Mbps
*.group[1].numFlows = 3
[Larger]
*.numLinks = 2
*.numGroups = 2
""")
    assert lab.run(ini).group("packetsDelivered") > 0


@pytest.mark.parametrize(
    ("network", "missing", "present"),
    [
        ("rcpsim.Chain", "*.group[5].load", "*.group[0].load"),
        ("rcpsim.networks.Star", "*.switch.ppp[99].bufferBdps", "*.switch.ppp[1].bufferBdps"),
    ],
)
def test_a_setting_for_a_part_that_is_missing_gets_a_warning(lab, network, missing, present):
    ini = lab.write("study.ini", f"[General]\nnetwork = {network}\nsim-time-limit = 1ms\n**.numFlows = 1\n")
    done = lab.rcpsim("run", ini, "--set", f"{missing}=0.1", "--set", f"{present}=0.1")
    assert done.returncode == 0
    assert f"--set {missing} has no effect" in done.stderr
    assert present not in done.stderr
