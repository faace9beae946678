"""The embedded engine's results, to the last packet.

A change that is meant to alter them says in its commit which result was wrong. It then rewrites the file, with
RCPSIM_NEW_FINGERPRINTS=1 .venv/bin/pytest tests/engines/test_fingerprints.py
"""

import hashlib
import json
import os
from pathlib import Path

import pytest
from engines.scenarios import ALL_PROTOCOLS, SCHEME_RUNS, script, short_run, types_like, using

from rcpsim.chain.network import Chain
from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import IniFile

KNOWN = Path(__file__).with_name("fingerprints.json")
# By name, so that a new result changes no fingerprint.
RESULTS = ("packetsDelivered", "packetsLost", "timeouts", "psAfct", "srptAfct", "utilization", "meanQueue", "maxQueue")

TRAFFIC = {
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
    "script": script(
        (2, "router[0]", "datarate", "0bps"),
        (2.2, "router[0]", "datarate", "5Mbps"),
        (4, "group[0]", "numFlows", 6),
        (5, "router[0].forward.queue", "alpha", 0.8),
        (6, "router[0]", "down", "true"),
        (6.1, "router[0]", "down", "false"),
    ),
}
RUNS = SCHEME_RUNS | {name: short_run(lines) for name, lines in TRAFFIC.items()}


def fingerprint(outcome):
    flows = [[flow[name] for name in ("group", "start_s", "size_packets", "fct_s")] for flow in outcome.flows]
    rows = [row for row in outcome.rows if row["name"] in RESULTS]
    results = sorted((row["module"], row["name"], f"{float(row['value'] or 'nan'):.9g}") for row in rows)
    return hashlib.sha256(json.dumps([flows, results]).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", RUNS)
def test_fingerprint(lab, name):
    lab.write("trace.csv", "start_s,size_packets,rtt_s\n1.5,40,0.02\n2,300,0.08\n2,1,0.05\n")
    lab.write("sizes.csv", "size_bytes,cdf\n500,0\n9000,0.7\n200000,1\n")
    found, known = fingerprint(lab.run(RUNS[name], "--flows")), json.loads(KNOWN.read_text())
    if os.environ.get("RCPSIM_NEW_FINGERPRINTS"):
        KNOWN.write_text(json.dumps(known | {name: found}, indent=1, sort_keys=True) + "\n")
        pytest.skip("the fingerprint was rewritten")
    assert found == known[name]


def test_every_scheme_has_a_run_and_no_two_runs_are_alike(lab):
    chains = [Chain(Config(IniFile(lab.chain(lines)), "General").runs[0]) for lines in SCHEME_RUNS.values()]
    used = {module.type.name for chain in chains for module in chain.modules()}
    assert len(ALL_PROTOCOLS) > 15
    assert used >= {name for place in ("ISender", "IPacketQueue", "IEdge") for name in types_like(place)}
    known = json.loads(KNOWN.read_text())
    assert known.keys() == RUNS.keys()
    # By its defaults, `binomial` is `newreno`.
    assert len({value for name, value in known.items() if name != "binomial"}) == len(known) - 1
