"""The embedded engine's results, to the last packet.

A change that is meant to alter them says in its commit which result was wrong. It then rewrites the file, with
RCPSIM_NEW_FINGERPRINTS=1 .venv/bin/pytest tests/engines/test_fingerprints.py
"""

import hashlib
import json
import os
from pathlib import Path

import pytest
from engines.scenarios import ALL_PROTOCOLS, RUNS, SCHEME_RUNS, types_like, write_inputs

from rcpsim.omnet.config import Config
from rcpsim.omnet.ini import IniFile
from rcpsim.scenario.chain import Chain

KNOWN = Path(__file__).with_name("fingerprints.json")
# By name, so that a new result changes no fingerprint.
RESULTS = ("packetsDelivered", "packetsLost", "timeouts", "psAfct", "srptAfct", "utilization", "meanQueue", "maxQueue")


def fingerprint(outcome):
    flows = [[flow[name] for name in ("group", "start_s", "size_packets", "fct_s")] for flow in outcome.flows]
    rows = [row for row in outcome.rows if row["name"] in RESULTS]
    results = sorted((row["module"], row["name"], f"{float(row['value'] or 'nan'):.9g}") for row in rows)
    return hashlib.sha256(json.dumps([flows, results]).encode()).hexdigest()[:12]


@pytest.mark.parametrize("name", RUNS)
def test_fingerprint(lab, name):
    write_inputs(lab)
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
