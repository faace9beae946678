"""The ledger quotes ns-2, which its users need not have. Here ns-2 says it again."""

import shlex
import shutil
import subprocess
from pathlib import Path

import pytest

from rcpsim.claims.ledger import read_paper, shipped_ledgers

CLAIMS = [claim for file in shipped_ledgers() for claim in read_paper(file, "full").claims]
WITNESSES = [variant for claim in CLAIMS for variant in claim.variants if variant.ns2]


def says(witness, seed):
    script, *arguments = shlex.split(witness.ns2)
    command = ["ns", Path(__file__).with_name(script), str(seed), *arguments]
    done = subprocess.run(command, capture_output=True, text=True, check=True, timeout=600)
    return float(done.stdout.partition("result")[2])


@pytest.mark.skipif(not shutil.which("ns"), reason="ns-2 is not installed")
@pytest.mark.parametrize(
    "seeds", [slice(1), pytest.param(slice(1, None), marks=pytest.mark.long)], ids=["first", "rest"]
)
@pytest.mark.parametrize("witness", WITNESSES, ids=lambda variant: variant.ns2)
def test_ns2_gives_what_the_ledger_quotes(witness, seeds):
    for seed, quoted in list(enumerate(witness.gave))[seeds]:
        assert says(witness, seed) == pytest.approx(quoted, rel=1e-3)
