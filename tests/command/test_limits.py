"""A run that could not end is refused at once, and a large one that can is left alone."""

import pytest
from planning import plan, refusal

from rcpsim.errors import UserError
from rcpsim.locations import SIMULATIONS
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import IniFile
from rcpsim.run.embedded import EmbeddedEngine

REST = "sim-time-limit = 10s\n*.group[0].numFlows = 1\n"
CBR = '**.protocol = "cbr"\n**.rate = 1Mbps\n'
LONG = "sim-time-limit = 20d\n"


def script(*changes):
    commands = (f"<set-param t='{t}' module='{module}' par='{par}' value='{to}'/>" for t, module, par, to in changes)
    return f'**.script = xml("<scenario>{"".join(commands)}</scenario>")\n'


# The first line is the one to blame.
HOPELESS = {
    "**.load = 1e308": "packets",
    "**.webLoad = 1e308": "packets",
    "**.load = 1e6": "flows at once",
    "**.load = 1000\n**.maxSize = 1": "flows at once",
    "**.load = ${0.5, 1e308}": "packets",
    '**.arrivalShape = 1.0000000001\n**.load = 0.5\n**.arrivalDistribution = "pareto"': "packets",
    "*.sampleInterval = 1ps": "samples",
    "*.sampleInterval = 10ns": "samples",
    "*.sampleInterval = 1e-320s": "samples",
    "*.sampleInterval = 1fs\nsim-time-limit = 1ns": "picosecond",
    f"**.maxUpdateInterval = 1us\n{LONG}": "timer events",
    f"**.initialRtt = 1us\n{LONG}": "timer events",
    f'**.controlInterval = 1us\n**.forward.queue.typename = "PiqiQueue"\n**.protocol = "piqi"\n{LONG}': "timer events",
    '**.controlPeriod = 1ps\n**.forward.queue.typename = "CoexistenceQueue"': "timer events",
    f"**.onTime = 1us\n**.offTime = 1us\n{CBR}{LONG}": "timer events",
    f"**.rate = 0.01bps\n**.onTime = 1us\n**.offTime = 1us\n{CBR}": "timer events",
    "**.datarate = 1000Tbps": "packets",
    f"**.datarate = 400Gbps\n{LONG}": "packets",
    f"**.rate = 1e300bps\n{CBR}": "packets",
    f"**.rate = 1e17bps\nsim-time-limit = 1ms\n{CBR}": "picosecond",
    '**.rate = 1e300bps\n**.protocol = "fixed"\n**.numFlows = 0\n**.load = 0.1': "packets",
    "**.cheatRate = 1e18bps": "packets",
    '**.minRate = 1e18bps\n**.protocol = "rapid"': "packets",
    "**.numFlows = 100000000": "flows at once",
    '**.initialWindow = 2000000000\n**.protocol = "sack"': "packets at once",
    "**.flowDelay = 1e300s": "at most 1d",
    "**.flowDelay = uniform(0s, inf s)": "at most 1d",
    "**.flowDelay = exponential(nan s)": "at most 1d",
    "**.startSpread = inf s": "finite",
    "sim-time-limit = nan s": "above 0s",
    script((1, "group[0]", "numFlows", 100000000)): "flows at once",
    script((1, "router[0]", "datarate", "1000Tbps")) + "**.accessDatarate = 1000Tbps": "packets",
    script((1, "router[0]", "datarate", "inf bps")): "finite",
    script((1, "router[0].forward.queue", "alpha", "nan")): "finite",
}

LARGE = [
    "**.datarate = 64kbps\n**.delay = 0.5s\nsim-time-limit = 30d",
    "**.datarate = 1.6Tbps\n**.delay = 0.5us\n**.numFlows = 100000\n**.maxUpdateInterval = 1us\nsim-time-limit = 100s",
    "**.datarate = 400Gbps\n**.load = 1.5\nsim-time-limit = 300s",
    '**.datarate = 100Gbps\n**.load = 0.9\n**.arrivalDistribution = "pareto"\n**.arrivalShape = 1.05',
    "**.datarate = 2400Gbps\n**.delay = 50us\n**.load = 0.9\n*.sampleInterval = 1us\nsim-time-limit = 0.3s",
    "**.load = 10",
    f"**.numFlows = 100000\n{CBR}",
    # A rate that no sender uses, and traffic that stops early.
    "**.rate = 1e300bps",
    f"**.datarate = 1.6Tbps\n**.load = 0.9\n**.stopTime = 1s\n{LONG}",
    f"**.datarate = 1.6Tbps\n{LONG}" + script((1, "group[0]", "numFlows", 0)),
    f"**.datarate = 1.6Tbps\n{LONG}" + script((1, "router[0]", "datarate", "1Mbps")),
    f'**.datarate = 1.6Tbps\n**.numFlows = 0\n**.traceFile = "flows.csv"\n{LONG}',
]


@pytest.mark.parametrize("lines", HOPELESS)
def test_a_run_that_could_not_end_is_refused(lab, engine, lines):
    message = refusal(lab, f"{lines}\n{REST}", engine)
    assert "study.ini:3: " in message
    assert HOPELESS[lines] in message


@pytest.mark.parametrize("lines", LARGE)
def test_a_large_run_is_left_alone(lab, engine, lines):
    lab.write("flows.csv", "start_s,size_packets\n1,5\n")
    assert plan(lab, f"{lines}\n{REST}**.forward.queue.packetCapacity = 1000\n", engine).runs


def test_the_message_gives_the_values_the_work_and_the_limit(lab):
    assert refusal(lab, f"*.sampleInterval = 1ns\n{REST}").endswith(
        "with sampleInterval = 1ns, sim-time-limit = 10s, Chain would have about 1e+10 samples in one run, "
        "which could not end. The limit is 100,000,000."
    )


@pytest.mark.inet
def test_a_value_that_only_inet_knows_hides_no_other(lab):
    assert "packets" in refusal(lab, f"**.load = 1e308\n**.initialRtt = normal(1s, 1ms)\n{REST}", "inet")


@pytest.mark.inet
def test_periods_are_limited_in_any_network(lab):
    ini = lab.write(
        "study.ini",
        f"[General]\nned-path = {SIMULATIONS}\n**.sampleInterval = 1ps\ninclude {SIMULATIONS}/examples/stock.ini\n",
    )
    with pytest.raises(UserError, match=r"study\.ini:3: .* samples"):
        plan(lab, ini, "inet", "Ethernet")


@pytest.mark.long
@pytest.mark.parametrize("file", sorted(SIMULATIONS.glob("*/*.ini")), ids=lambda file: file.name)
def test_the_shipped_studies_are_within_the_limits_and_ask_for_nothing_in_vain(file):
    ini = IniFile(file)
    for config in (Config(ini, name) for name in ini.sections):
        if not config.is_abstract and config.find("sim-time-limit") and config.find("network").value == "rcpsim.Chain":
            engine = EmbeddedEngine(config)
            engine.check(config.runs, with_flows=False)
            assert [text for text in engine.warnings(config.runs) if "records nothing" in text] == []
