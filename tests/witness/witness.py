"""Runs the same long flows in ns-2 and in rcpsim, and prints the table of docs/evidence/validation.md.

.venv/bin/python tests/witness/witness.py [embedded|inet]
"""

import csv
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from statistics import mean

from rcpsim.locations import ROOT

SEEDS = 3
# One way, in milliseconds, on top of the link's 20. They differ so that no two flows keep in step.
ACCESS_DELAYS = (5.0, 11.3, 17.9, 23.1, 30.7)
NS2_QUEUES = {"DropTailQueue": "DropTail", "RedQueue": "RED", "XcpQueue": "XCP"}


@dataclass(frozen=True)
class Scenario:
    protocol: str
    mbps: int
    flows: int
    buffer: int
    queue: str = "DropTailQueue"
    ecn: bool = False
    delayed_acks: bool = False
    access_delays: tuple = ACCESS_DELAYS
    warmup: int = 30
    end: int = 130

    def __str__(self):
        options = [name for name, is_on in (("ECN", self.ecn), ("delayed ACKs", self.delayed_acks)) if is_on]
        sender = ", ".join([self.protocol, *options])
        return f"{sender} | {self.queue} of {self.buffer} | {self.flows} over {self.mbps} Mbit/s"


SCENARIOS = [
    *(
        Scenario(protocol, 10, flows, buffer)
        for protocol in ("reno", "newreno", "sack")
        for flows, buffer in ((1, 20), (5, 100))
    ),
    # The Chain's default link, where slow start doubles the RTT to just over minRto.
    Scenario("sack", 100, 1, 1259, access_delays=(30.0,), warmup=5, end=30),
    Scenario("sack", 10, 5, 100, delayed_acks=True),
    *(
        Scenario(protocol, 50, flows, buffer)
        for protocol in ("highspeed", "cubic")
        for flows, buffer in ((1, 100), (5, 500))
    ),
    Scenario("xcp", 10, 1, 100, "XcpQueue"),
    Scenario("xcp", 50, 5, 500, "XcpQueue"),
    Scenario("newreno", 10, 5, 100, "RedQueue"),
    Scenario("sack", 10, 5, 100, "RedQueue"),
    Scenario("sack", 10, 5, 100, "RedQueue", ecn=True),
]


def in_ns2(scenario, seeds=SEEDS):
    """The throughput and the mean queue, averaged over the seeds."""
    figures = []
    for seed in range(seeds):
        link = NS2_QUEUES[scenario.queue], scenario.mbps, scenario.buffer
        options = int(scenario.ecn), int(scenario.delayed_acks), scenario.warmup, scenario.end, seed
        command = "ns", Path(__file__).with_name("long_flows.tcl"), scenario.protocol, *link, *options
        done = subprocess.run(
            list(map(str, [*command, *scenario.access_delays[: scenario.flows]])),
            capture_output=True,
            text=True,
            check=True,
            timeout=600,
        )
        figures.append(map(float, done.stdout.partition("result")[2].split()[:2]))
    return tuple(map(mean, zip(*figures, strict=True)))


def in_rcpsim(scenario, engine="embedded", seeds=SEEDS):
    lines = [
        "[General]",
        "network = rcpsim.Chain",
        f"sim-time-limit = {scenario.end}s",
        f"warmup-period = {scenario.warmup}s",
        f"repeat = {seeds}",
        f"*.numGroups = {scenario.flows}",
        f"*.router[0].datarate = {scenario.mbps}Mbps",
        "*.router[0].delay = 20ms",
        f'**.forward.queue.typename = "{scenario.queue}"',
        f"**.forward.queue.packetCapacity = {scenario.buffer}",
        f'*.group[*].protocol = "{scenario.protocol}"',
        "*.group[*].numFlows = 1",
        "*.group[*].startSpread = 1s",
        f"*.group[*].scheme.ecn = {str(scenario.ecn).lower()}",
        f"*.group[*].scheme.delayedAcks = {str(scenario.delayed_acks).lower()}",
        # ns-2 has the CUBIC of an older Linux, which backs off less than RFC 9438 does.
        f"*.group[*].scheme.beta = {819 / 1024}",
        *(f"*.group[{i}].accessDelay = {delay}ms" for i, delay in enumerate(scenario.access_delays[: scenario.flows])),
    ]
    with tempfile.TemporaryDirectory() as name:
        ini, out = Path(name, "witness.ini"), Path(name, "out")
        ini.write_text("\n".join(lines), encoding="utf-8")
        command = [ROOT / "bin" / "rcpsim", "run", ini, "--engine", engine, "--out", out]
        subprocess.run(command, stdout=subprocess.DEVNULL, check=True, timeout=3600)
        rows = list(csv.DictReader((out / "summary.csv").read_text(encoding="utf-8").splitlines()))
    throughput = sum(float(row["value"]) for row in rows if row["name"] == "throughput")
    queue = sum(float(row["value"]) for row in rows if row["name"] == "meanQueue" and row["module"].endswith("forward"))
    return throughput / seeds, queue / seeds


def main(engine="embedded"):
    print("| Sender | Queue, in packets | Flows | Mbit/s in ns-2 | in rcpsim | Mean queue in ns-2 | in rcpsim |")
    print("|---" * 7 + "|")
    for scenario in SCENARIOS:
        (rate, queue), (our_rate, our_queue) = in_ns2(scenario), in_rcpsim(scenario, engine)
        print(
            f"| {scenario} | {rate / 1e6:.2f} | {our_rate / 1e6:.2f} ({our_rate / rate - 1:+.1%}) "
            f"| {queue:.3g} | {our_queue:.3g} ({our_queue / queue - 1:+.0%}) |",
            flush=True,
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
