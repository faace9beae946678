"""Today's schemes against what was measured of Linux and ns-3."""

import pytest
from witness.real_stacks import WITNESSES, figures_in, gap, study

TOLERANCES = {"Mbit/s": 0.05, "Utilization": 0.01, "Seconds": 0.03, "Mean queue": 0.1}
# docs/evidence/validation.md gives the causes.
DISAGREEMENTS = {
    ("Linux | BBR, buffer 267", "Mean queue"): -0.2,
    ("ns-3 | Five of NewReno, FQ-CoDel", "Utilization"): -0.06,
    ("ns-3 | Five of NewReno, FQ-CoDel", "Mean queue"): -0.24,
}


@pytest.mark.parametrize("witness", WITNESSES, ids=str)
def test_it_does_as_the_witness_did(lab, witness):
    outcome = lab.run(lab.write("study.ini", study(witness)))
    for measure, theirs in witness.figures.items():
        known = DISAGREEMENTS.get((witness.name, measure), 0)
        assert gap(figures_in(outcome.folder, measure), theirs) == pytest.approx(known, abs=TOLERANCES[measure])
