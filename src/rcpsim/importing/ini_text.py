"""Writes the ini file of an import, with a General section that runs in a few seconds."""

import math
from collections import Counter
from dataclasses import dataclass

from rcpsim.importing.ned_text import time_text
from rcpsim.importing.plan import Flow, FlowList
from rcpsim.results.numbers import as_set

TRACE = "flows.trace.csv"
# Packets on links and updates of routers, of which the embedded engine does some millions a second.
_QUICK_WORK = 1.2e7
_PACKET_LENGTH = 1500
_LONGEST_UPDATE = 0.01
# On a path any shorter, the standard timeouts outlast a run.
_SHORT_RTT = 1e-3


@dataclass(frozen=True)
class Outline:
    """Roughly what decides how long a run should be, and how much work it is."""

    name: str
    host_rates: list[float]
    link_count: int
    rtt: float
    hops: int
    slowest_rate: float
    # No more than the longest round trip of propagation.
    propagation: float

    def work(self, seconds: float, packets: float) -> float:
        return self.link_count * seconds / min(self.rtt, _LONGEST_UPDATE) + 2 * self.hops * packets


def with_own_traffic(network: Outline, notes: list[str]) -> str:
    seconds = float(f"{60 * network.rtt:.1g}")
    while network.work(seconds, 0) > _QUICK_WORK / 2:
        seconds /= 2
    packets = _QUICK_WORK / 2 / (2 * network.hops)
    full = sum(network.host_rates) / (8 * _PACKET_LENGTH)
    load = float(f"{min(packets / (full * seconds), 0.3):.1g}")
    # Long flows need hundreds of round trips to settle, which is affordable only on slower links.
    settling = float(f"{400 * network.rtt:.1g}")
    in_flight = network.slowest_rate * network.rtt / (8 * _PACKET_LENGTH)
    affordable, least = math.floor(math.log10(50 * packets / (full * settling))), math.ceil(math.log10(20 / in_flight))
    scale = 10.0 ** min(max(affordable, least), 0)
    notes.append(f"There are no flows, so the ini file has random ones between all hosts, at a load of {load:g}.")
    return f"""\
{_head(network, "Random flows between all hosts", seconds, _PACKET_LENGTH)}
*.group[0].load = {load:g}
*.group[0].sizeDistribution = "exponential"
*.group[0].meanSize = 50
*.group[0].stopTime = {time_text(0.75 * seconds)}

[Config LongFlows]
description = "Each host sends one long-lived flow to a partner"
sim-time-limit = {time_text(settling)}
warmup-period = {time_text(settling / 2)}
# Below 1, this slows all links for a quicker run.
*.rateScale = {scale:g}
*.monitor.timescale = {time_text(settling / 40)}
*.group[0].pattern = "permutation"
*.group[0].numFlows = {len(network.host_rates)}
*.group[0].startSpread = {time_text(settling / 40)}
*.group[0].load = 0
*.group[0].stopTime = -1s
"""


def with_trace(network: Outline, listed: FlowList, flows: list[Flow], notes: list[str]) -> str:
    sent, received = Counter[int](), Counter[int]()
    for flow in flows:
        sent[flow.source] += flow.size_bytes
        received[flow.destination] += flow.size_bytes
    busiest = max(8 * size / network.host_rates[host] for host, size in [*sent.items(), *received.items()])
    # Flows meet inside the network too, and RCP takes many round trips to fill a link.
    whole = seconds = float(f"{1.05 * max(flow.start for flow in flows) + 4 * busiest + 300 * network.rtt:.2g}")

    def work(until: float) -> float:
        started = sum(flow.size_bytes for flow in flows if flow.start < until)
        carried = until * sum(network.host_rates[host] for host in sent) / 8
        return network.work(until, min(started, carried) / listed.packet_length)

    while work(seconds) > 2 * _QUICK_WORK:
        seconds = float(f"{seconds / 2:.2g}")
    notes.append(f"Packets have {listed.packet_length} B, as in {listed.tool}; packetLength in the ini file sets that.")
    text = f"""\
{_head(network, f"The flows of a file of {listed.tool}", seconds, listed.packet_length)}
*.group[0].traceFile = "{TRACE}"
"""
    if seconds == whole:
        return text
    notes.append(
        f"To be quick, the run ends after {as_set(seconds, 's')}. The config Whole runs for {as_set(whole, 's')}."
    )
    return f"""{text}
[Config Whole]
description = "All the flows of a file of {listed.tool}"
sim-time-limit = {time_text(whole)}
"""


def _head(network: Outline, description: str, seconds: float, packet_length: int) -> str:
    timeout = time_text(20 * network.rtt, 1)
    timers = f"""
# The standard timeouts would be thousands of round trips here.
*.group[*].synTimeout = {timeout}
*.group[*].minRto = {timeout}
*.group[*].rtoWithoutSample = {timeout}"""
    buffer = (
        "\n# The usual buffer, of one round trip, would hold hardly a packet.\n**.ppp[*].queue.packetCapacity = 100"
    )
    holds_few = network.propagation * network.slowest_rate < 2 * 8 * packet_length
    return f"""\
# Made by rcpsim import. {network.name}.ned says what was assumed.

[General]
description = "{description}, on {network.name}"
network = {network.name}
ned-path = .
seed-set = ${{repetition}}
sim-time-limit = {time_text(seconds)}
*.group[*].packetLength = {packet_length}B{timers * (network.rtt < _SHORT_RTT)}{buffer * holds_few}
*.group[0].protocol = "rcp"\
"""
