"""What the engines' tests build their scenarios from."""

from rcpsim.scenario.library import embedded_library


def types_like(interface):
    """The NED types that the embedded engine can run in that place, by name."""
    library = embedded_library()
    types = {name: library.get(name) for name in sorted(library.implementations(interface))}
    return {name: found for name, found in types.items() if "inetOnly" not in found.properties}


ALL_PROTOCOLS = [sender.properties["scheme"] for sender in types_like("ISender").values()]
# Those that find their own rate.
PROTOCOLS = [name for name in ALL_PROTOCOLS if name not in ("cbr", "fixed")]


def using(protocol):
    """The lines for a protocol with its queue. They lose to any before them."""
    return f'\n*.group[*].protocol = "{protocol}"\n**.forward.queue.typename = "" + queueFor("{protocol}")\n'


def script(*changes):
    """An ini line for changes given as (time, module, parameter, value)."""
    commands = "".join(f"<set-param t='{t}' module='{m}' par='{p}' value='{v}'/>" for t, m, p, v in changes)
    return f'*.scenarioManager.script = xml("<scenario>{commands}</scenario>")\n'


_SHORT_RUN = """
sim-time-limit = 8s
warmup-period = 1s
*.router[*].datarate = 8Mbps
*.router[*].delay = 10ms
**.forward.queue.packetCapacity = 30
**.numFlows = 2
**.load = 0.3
**.maxSize = 200
"""
_QUEUE = '**.forward.queue.typename = "{}Queue"\n'
_SCHEMES = {
    **{protocol: using(protocol) for protocol in PROTOCOLS},
    "fixed": "**.rate = 2Mbps" + using("fixed"),
    "cbr": '**.load = 0\n**.rate = 5Mbps\n**.onTime = 0.2s\n**.offTime = 0.1s\n**.periodDistribution = "pareto"'
    + using("cbr"),
    **{queue.lower(): _QUEUE.format(queue) + using("sack") for queue in ("Red", "Blue", "Choke", "Avq")},
    "resizable": _QUEUE.format("Resizable")
    + script((4, "router[0].forward.queue", "packetCapacity", 10))
    + using("sack"),
    "adaptive-red-ecn": _QUEUE.format("Red") + "**.adaptive = true\n**.ecn = true" + using("cubic"),
    **{queue.lower(): _QUEUE.format(queue) + using("sack") for queue in ("CoDel", "Pie")},
    # The engines know a flow by different numbers, so different flows would share one of few queues.
    "fq-codel": _QUEUE.format("FqCoDel") + "**.numQueues = 65536\n**.ecn = true" + using("linux-cubic"),
    "l4s-beside-classic": '*.numGroups = 2\n*.group[1].protocol = "linux-cubic"' + using("prague"),
    "linux-options": "**.rack = true\n**.prr = true\n**.hystart = true\n**.byteCounting = true\n"
    + "**.delayedAcks = true\n**.quickAcks = 4"
    + using("sack"),
    "prr-without-sack": "**.prr = true" + using("newreno"),
    "waiting-red": _QUEUE.format("Red") + "**.waits = true" + using("reno"),
    "plain-rtt-average": "**.rttWeight = 0.2",
    "delayed-acks": "**.delayedAcks = true" + using("newreno"),
    "coexistence": _QUEUE.format("Coexistence") + '*.numGroups = 2\n*.group[1].protocol = "sack"',
    "derived-period": _QUEUE.format("Coexistence")
    + '*.numGroups = 2\n*.group[1].protocol = "sack"\n**.controlPeriod = 0s\n**.scheduler = "drr"',
    "policed": "*.numGroups = 2\n*.group[1].scheme.cheatRate = 4Mbps\n**.police = true",
    "unknown-capacity": '**.knownCapacity = "none"\n**.oldFlowShare = 0.5',
    "slow-flows": "**.numFlows = 600\n**.load = 0.05\n**.startSpread = 1s",
    "rate-law": '**.rateLaw = "R * exp(T/d * (alpha * (1 - y/C) - min(beta * q / (C * d), 0.5)))"',
    "crowd-control": "**.crowdControl = true\n*.numGroups = 2\n*.group[1].numFlows = 20\n*.group[1].load = 0\n"
    + "*.group[1].startTime = 2s",
    "integer": "**.integerArithmetic = true",
    "remarking": '**.edge.typename = "RemarkingEdge"\n**.signal = "drop"\n**.estimates = true\n**.binTime = 0.3s\n'
    + "**.scheme.l = 0.5"
    + using("binomial"),
    "virtual-avq": _QUEUE.format("Expediting")
    + '**.edge.typename = "VirtualAvqEdge"\n**.demandFormula = "gap"'
    + using("sack"),
}
# A short, busy run of every sender, queue and edge, by name.
SCHEME_RUNS = {name: f"{lines}\n{_SHORT_RUN}" for name, lines in _SCHEMES.items()}


def short_run(lines):
    return f"{lines}\n{_SHORT_RUN}"


_TRAFFIC = {
    "long-lived": "**.load = 0\n**.numFlows = 5\n**.stopTime = 6s",
    **{f"{sizes}-sizes": f'**.sizeDistribution = "{sizes}"' for sizes in ("constant", "exponential", "uniform")},
    **{f"{gaps}-arrivals": f'**.arrivalDistribution = "{gaps}"' for gaps in ("pareto", "periodic")},
    "concurrent": "**.load = 0\n**.concurrentFlows = 6",
    "web": "**.load = 0\n**.webLoad = 0.4\n**.webPages = 2\n**.webObjects = 4" + using("sack"),
    "trace": '**.load = 0\n**.traceFile = "trace.csv"',
    "size-file": '**.sizeFile = "sizes.csv"',
    "own-delays": "**.flowDelay = 1ms + exponential(10ms)",
    "two-links": "*.numLinks = 2\n*.numGroups = 2\n*.group[0].lastLink = 1\n*.group[1].firstLink = 1",
    "both-ways": '*.numGroups = 2\n*.group[1].reverse = true\n**.reverse.queue.typename = "RcpQueue"',
    "random-loss": "**.randomLoss = 0.02" + using("sack"),
    "delivery-trace": '**.forward.deliveryTrace = "link.down"\n**.reverseDatarate = 1Mbps',
    "script": script(
        (2, "router[0]", "datarate", "0bps"),
        (2.2, "router[0]", "datarate", "5Mbps"),
        (4, "group[0]", "numFlows", 6),
        (5, "router[0].forward.queue", "alpha", 0.8),
        (6, "router[0]", "down", "true"),
        (6.1, "router[0]", "down", "false"),
    ),
}
# Those, and every kind of traffic. They need `write_inputs`.
RUNS = SCHEME_RUNS | {name: short_run(lines) for name, lines in _TRAFFIC.items()}


def write_inputs(lab):
    lab.write("link.down", "".join(f"{time * time // 700}\n" for time in range(800)))
    lab.write("trace.csv", "start_s,size_packets,rtt_s\n1.5,40,0.02\n2,300,0.08\n2,1,0.05\n")
    lab.write("sizes.csv", "size_bytes,cdf\n500,0\n9000,0.7\n200000,1\n")
