"""Runs what was measured of the Linux kernel and of ns-3.37, and prints the table of docs/evidence/validation.md.

.venv/bin/python tests/witness/real_stacks.py [embedded|inet]
"""

import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from rcpsim.cli import rcpsim
from rcpsim.results.load import load_runs

SEEDS = 3
# Linux's Reno is standard TCP with what Linux has on.
LINUX_OPTIONS = ("rack", "prr", "byteCounting", "delayedAcks")
LINK = "Chain.router[0].forward"
MEASURES = {
    "Mbit/s": ("Chain.group[0]", "throughput", 1e6),
    "Utilization": (LINK, "utilization", 1),
    "Mean queue": (LINK, "meanQueue", 1),
    "Seconds": ("Chain.group[0]", "afct", 1),
}


@dataclass(frozen=True)
class Witness:
    name: str
    lines: str
    # For some of the MEASURES, the lowest and the highest of its runs.
    figures: dict

    def __str__(self):
        return self.name


def linux(name, protocols, buffer, figures, *, flows=1, loss=0, size=0):
    lines = f"""
sim-time-limit = {130 if buffer > 1000 else 70}s
warmup-period = {0 if size else 10}s
*.numGroups = {len(protocols)}
**.datarate = 20Mbps
**.delay = 20ms
**.randomLoss = {loss}
**.queue.typename = "DropTailQueue"
**.forward.queue.packetCapacity = {buffer}
**.scheme.ackDelay = 40ms
**.scheme.quickAcks = 16
"""
    lines += "".join(f"**.scheme.{option} = true\n" for option in LINUX_OPTIONS)
    lines += "".join(f'*.group[{index}].protocol = "{protocol}"\n' for index, protocol in enumerate(protocols))
    one_flow = f'**.concurrentFlows = 1\n**.stopTime = 0.1s\n**.sizeDistribution = "constant"\n**.meanSize = {size}'
    name = f"Linux | {name}, buffer {buffer}" + f", {loss:.0%} loss" * bool(loss)
    return Witness(name, lines + (one_flow if size else f"**.numFlows = {flows}"), figures)


def ns3(name, lines, utilization, queue):
    figures = {"Utilization": (utilization,) * 2, "Mean queue": (queue,) * 2}
    return Witness(f"ns-3 | {name}", lines + "**.forward.queue.packetCapacity = 1000", figures)


def new_reno(flows, queue):
    return f"""
sim-time-limit = 60s
warmup-period = 15s
**.datarate = 10Mbps
**.delay = 20ms
**.protocol = "sack"
**.numFlows = {flows}
**.forward.queue.typename = "{queue}Queue"
"""


def dctcp(rtt, threshold):
    return f"""
sim-time-limit = 6s
warmup-period = 1.5s
**.datarate = 100Mbps
**.delay = {rtt / 2}ms
**.protocol = "dctcp"
**.numFlows = 2
**.forward.queue.typename = "StepMarkQueue"
**.threshold = {threshold}
"""


RENO, CUBIC, BBR = ["sack"], ["linux-cubic"], ["bbr"]
WITNESSES = [
    linux("Reno", RENO, 17, {"Mbit/s": (17.2, 17.5), "Mean queue": (3.9, 4.1)}),
    linux("CUBIC", CUBIC, 17, {"Mbit/s": (19.1, 19.6), "Mean queue": (6.5, 7.1)}),
    linux("CUBIC", CUBIC, 267, {"Mbit/s": (20.0, 20.0), "Mean queue": (220, 220)}),
    linux("BBR", BBR, 267, {"Mbit/s": (19.6, 19.6), "Mean queue": (6.9, 7.4)}),
    linux("Five of CUBIC", CUBIC, 67, {"Mbit/s": (20.0, 20.0), "Mean queue": (57, 58)}, flows=5),
    linux("Reno", RENO, 67, {"Mbit/s": (3.3, 3.4)}, loss=0.01),
    linux("CUBIC", CUBIC, 67, {"Mbit/s": (2.8, 3.2)}, loss=0.01),
    linux("BBR", BBR, 67, {"Mbit/s": (19.2, 19.4), "Mean queue": (5.2, 5.5)}, loss=0.01),
    linux("BBR beside CUBIC", BBR + CUBIC, 33, {"Mbit/s": (18.1, 18.2), "Mean queue": (18.5, 19.0)}),
    linux("BBR beside CUBIC", BBR + CUBIC, 133, {"Mbit/s": (11.2, 12.4), "Mean queue": (97, 99)}),
    linux("BBR beside CUBIC", BBR + CUBIC, 1067, {"Mbit/s": (5.3, 6.3), "Mean queue": (897, 911)}),
    linux("100 packets of CUBIC", CUBIC, 67, {"Seconds": (0.201, 0.202)}, size=100),
    linux("1,000 packets of CUBIC", CUBIC, 67, {"Seconds": (0.741, 0.769)}, size=1000),
    linux("100 packets of BBR", BBR, 67, {"Seconds": (0.210, 0.214)}, size=100),
    linux("1,000 packets of BBR", BBR, 67, {"Seconds": (0.751, 0.753)}, size=1000),
    ns3("NewReno, CoDel", new_reno(1, "CoDel"), 0.849, 1.4),
    ns3("Five of NewReno, CoDel", new_reno(5, "CoDel"), 0.989, 8.9),
    ns3("Five of NewReno, PIE", new_reno(5, "Pie"), 0.993, 14.6),
    ns3("Five of NewReno, FQ-CoDel", new_reno(5, "FqCoDel"), 1.0, 9.7),
    ns3("Two of DCTCP, 1 ms, marks above 20", dctcp(1, 20), 1.0, 20.2),
    ns3("Two of DCTCP, 4 ms, marks above 5", dctcp(4, 5), 1.0, 4.7),
]


def study(witness):
    common = f"[General]\nnetwork = rcpsim.Chain\nrepeat = {SEEDS}\n**.packetLength = 1500B\n**.initialWindow = 10\n"
    return common + witness.lines


def figures_in(folder, measure):
    module, name, unit = MEASURES[measure]
    return [run.scalars[module, name] / unit for run in load_runs(folder)]


def gap(ours, theirs):
    """How far the mean of our runs is outside their range, as a share."""
    mean = sum(ours) / len(ours)
    return mean / min(max(mean, theirs[0]), theirs[1]) - 1


def span(values):
    return " to ".join(dict.fromkeys(f"{value:#.3g}".rstrip(".") for value in (min(values), max(values))))


def main(engine="embedded"):
    lines = ["| Witness | Flows | Measure | There | In rcpsim | Outside their range by |", "|---" * 6 + "|"]
    for witness in WITNESSES:
        with tempfile.TemporaryDirectory() as name:
            ini, out = Path(name, "witness.ini"), Path(name, "out")
            ini.write_text(study(witness), encoding="utf-8")
            rcpsim(["run", str(ini), "--engine", engine, "--out", str(out)], standalone_mode=False)
            heading = witness.name
            for measure, theirs in witness.figures.items():
                ours = figures_in(out, measure)
                off = (
                    f"{gap(ours, theirs):+.0%}".replace("-", "\N{MINUS SIGN}")
                    if abs(gap(ours, theirs)) >= 0.005
                    else ""
                )
                lines.append(f"| {heading} | {measure} | {span(theirs)} | {span(ours)} | {off} |")
                heading = "|"
    print(*lines, sep="\n")


if __name__ == "__main__":
    main(*sys.argv[1:])
