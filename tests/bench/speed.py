"""Times rcpsim beside ns-2, ns-3 and stock INET, and prints the tables of docs/evidence/performance.md.

speed.py [--rounds N] [PART...], where a part is one of peers, scaling, schemes, inet, own_schemes and command.
"""

import argparse
import random
import shutil
import statistics
import subprocess
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path

from rcpsim.locations import ROOT, find_prerequisites
from rcpsim.omnet.config import load_config
from rcpsim.results.reader import read_run
from rcpsim.run.embedded import EmbeddedEngine
from rcpsim.run.files import RunFiles
from rcpsim.run.inet import InetEngine
from rcpsim.scenario.library import embedded_library

HERE = Path(__file__).parent
INI = HERE / "speed.ini"
RCPSIM = ROOT / "bin" / "rcpsim"
STOCK_PAYLOAD = 953


@dataclass(frozen=True)
class Cost:
    seconds: float
    packets: float
    mebibytes: float

    @property
    def speed(self):
        return self.packets / self.seconds


def measure(command, description=""):
    """The processor time, the peak memory and the output. A child of this process would begin with its memory."""
    timed = ["time", "--format=%U %S %M", *map(str, command)]
    done = subprocess.run(timed, input=description, capture_output=True, text=True, check=True)
    user, system, kibibytes = map(float, done.stderr.split()[-3:])
    return user + system, kibibytes / 1024, done.stdout


def peer(*command):
    seconds, memory, output = measure(command)
    return Cost(seconds, float(output), memory)


def simulate(engine, name, number=0, seconds=None, settings=()):
    config = load_config(INI, name, [*settings, *[f"sim-time-limit={seconds}s"] * bool(seconds)])
    with tempfile.TemporaryDirectory() as folder:
        files = RunFiles(Path(folder, "run"))
        spent, memory, _ = measure(*engine(config).command(config.runs[number], files, with_flows=False))
        scalars = read_run(files[".sca"]).scalars
    received = sum(value for (_, key), value in scalars.items() if key == "packetReceived:sum(packetBytes)")
    delivered = sum(value for (_, key), value in scalars.items() if key == "packetsDelivered")
    return Cost(spent, delivered or received / STOCK_PAYLOAD, memory)


def embedded(name, number=0, seconds=None, settings=()):
    return simulate(EmbeddedEngine, name, number, seconds, settings)


def in_inet(name):
    """Without the time that it takes to start."""
    start, whole = simulate(InetEngine, name, seconds=0.001), simulate(InetEngine, name)
    return Cost(whole.seconds - start.seconds, whole.packets, whole.mebibytes)


def peers(folder):
    long_flows = embedded("LongFlows")
    yield "Embedded, `LongFlows`: million packets a second", long_flows.speed / 1e6
    if shutil.which("ns"):
        ns2 = peer("ns", HERE / "long_flows.tcl", 20)
        yield "ns-2: million packets a second", ns2.speed / 1e6
        yield "`LongFlows`: times as fast as ns-2", long_flows.speed / ns2.speed
        full_scale = embedded("FullScale")
        yield "`FullScale`: times as fast as ns-2 is on long flows", full_scale.speed / ns2.speed
        yield "`FullScale`: peak memory in MiB", full_scale.mebibytes
        tree = embedded("FatTree")
        yield "`FatTree`: times as fast as ns-2 is on long flows", tree.speed / ns2.speed
        yield "`FatTree`: peak memory in MiB", tree.mebibytes
    if program := ns3_program(folder):
        yield "`LongFlows`: times as fast as ns-3", long_flows.speed / peer(program).speed


def ns3_program(folder):
    program = folder / "ns3"
    libraries = [
        f"-lns3-{name}" for name in ("core", "network", "internet", "point-to-point", "applications", "traffic-control")
    ]
    if (
        not program.exists()
        and subprocess.run(
            ["c++", "-O2", "-std=c++17", HERE / "long_flows.cpp", "-o", program, *libraries], check=False
        ).returncode
    ):
        return None
    return program


def longer(engine, title, name, seconds):
    short, long = (simulate(engine, name, seconds=length) for length in (seconds, 10 * seconds))
    yield f"{title}, a run ten times as long: time", long.seconds / short.seconds
    yield f"{title}, a run ten times as long: peak memory", long.mebibytes / short.mebibytes


def scaling(_folder):
    yield "Cost per packet, 100,000 flows against 100", embedded("Concurrent").speed / embedded("Concurrent", 1).speed
    yield (
        "Cost per packet, SACK with a window of 100,000 against 100",
        embedded("Recovery").speed / embedded("Recovery", 1).speed,
    )
    yield from longer(EmbeddedEngine, "`LongFlows`", "LongFlows", 20)
    yield from longer(EmbeddedEngine, "`FatTree`", "FatTree", 0.002)


def schemes(_folder):
    def speed(protocol):
        queue = f'**.forward.queue.typename="" + queueFor("{protocol}")'
        return embedded("LongFlows", seconds=30, settings=[f'*.group[0].protocol="{protocol}"', queue]).speed

    library = embedded_library()
    for sender in map(library.get, sorted(library.implementations("ISender"))):
        protocol = sender.properties.get("scheme")
        if not {"inetOnly", "needsRate"} & set(sender.properties) and protocol != "sack":
            yield f"`LongFlows` with `{protocol}`: cost per packet against `sack`", speed("sack") / speed(protocol)


def inet(_folder):
    if find_prerequisites():
        stock, long_flows, short_flows = map(in_inet, ("Stock", "Rcp", "RcpShortFlows"))
        yield "INET, stock TcpNewReno: thousand packets a second", stock.speed / 1e3
        yield "INET, cost per packet of RCP against that", stock.speed / long_flows.speed
        yield "INET, cost per packet of short flows against long ones", long_flows.speed / short_flows.speed
        yield from longer(InetEngine, "INET", "RcpShortFlows", 1)


def own_schemes(folder):
    def cost(ini, name, *settings):
        config = load_config(ini, name, settings)
        files = RunFiles(folder / "run")
        return measure(*EmbeddedEngine(config).command(config.runs[0], files, with_flows=False))[0]

    law = '**.rateLaw="R * (1 + T/d * (alpha * (C - y) - beta * q/d) / C)"'
    for name in ("FullScale", "IdleStar"):
        yield f"`{name}`: the thesis's law as a string against the built-in one", cost(INI, name, law) / cost(INI, name)
    if not (folder / "mine").exists():
        waited("new", folder / "mine", "--sender")
    ini = folder / "copy.ini"
    ini.write_text(f"[General]\nned-path = mine\ninclude {INI.resolve()}\n")
    copy = cost(ini, "LongFlows", '*.group[0].protocol="mine"', "**.increase=1", "**.cut=0.5")
    yield "`LongFlows`: a plug-in's copy of `sack` against `sack`", copy / cost(ini, "LongFlows")


def waited(*arguments):
    began = time.monotonic()
    subprocess.run([RCPSIM, *map(str, arguments)], capture_output=True, check=True)
    return time.monotonic() - began


def scripted(folder, changes):
    """The seconds of the whole command, with so many changes of the link's rate, each to another value."""
    rates, script = random.Random(0), folder / "script.xml"
    lines = (
        f'<set-param t="{10 * n / changes:.6f}s" module="router[0]" par="datarate" '
        f'value="{rates.uniform(5, 15):.4f}Mbps"/>\n'
        for n in range(changes)
    )
    script.write_text(f"<scenario>\n{''.join(lines)}</scenario>\n")
    setting = f'*.scenarioManager.script=xmldoc("{script}")'
    return waited("run", INI, "-c", "Scripted", "--set", setting, "--fresh", "--out", folder / "scripted")


def command(folder):
    yield "A scripted change: microseconds", (scripted(folder, 200_001) - scripted(folder, 1)) / 0.2
    yield "`rcpsim list`: seconds", waited("list")
    one, two = (waited("run", INI, "-c", "Batch", "-j", jobs, "--fresh", "--out", folder / "batch") for jobs in (1, 2))
    yield "100 runs: `-j 2` against `-j 1`", one / two
    tiny = ("run", INI, "-c", "Tiny", "--out", folder / "tiny")
    if not (folder / "tiny").exists():
        waited(*tiny)
    yield "Checking and collecting 10,000 finished runs: seconds", waited(*tiny)


def main():
    parts = {part.__name__: part for part in (peers, scaling, schemes, inet, own_schemes, command)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("parts", nargs="*", default=list(parts))
    options = parser.parse_args()
    print(f"| Measure | Median | Of {options.rounds} rounds |\n|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name in options.parts:
            # Each ratio is of runs made one after the other, since a machine's speed drifts.
            rounds = [dict(parts[name](Path(folder))) for _ in range(options.rounds)]
            for title in rounds[0]:
                values = [measured[title] for measured in rounds]
                print(
                    f"| {title} | {statistics.median(values):.3g} | {min(values):.3g} to {max(values):.3g} |",
                    flush=True,
                )


if __name__ == "__main__":
    main()
