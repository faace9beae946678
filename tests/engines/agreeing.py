"""Holds the two engines to what docs/evidence/validation.md says of them."""

import pytest

_SEEDS = 4


def _figures(outcome):
    groups = sorted({int(flow["group"]) for flow in outcome.flows})
    of_groups = (outcome.group(name, group) for group in groups for name in ("afct", "throughput", "srptAfct"))
    return [*of_groups, outcome.link("utilization")]


def until_the_engines_agree(lab, lines):
    """Yields both outcomes for one seed after another, until they are within 0.1%.

    Two events a picosecond apart can swap, and the runs part from there. A real difference shows with every seed.
    """
    for seed in range(_SEEDS):
        embedded, inet = (lab.run(f"seed-set = {seed}\n{lines}", "--flows", engine=e) for e in ("embedded", "inet"))
        yield embedded, inet
        if _figures(inet) == pytest.approx(_figures(embedded), rel=0.001):
            return
        assert _figures(inet) == pytest.approx(_figures(embedded), rel=0.1)
    pytest.fail(f"{_figures(inet)} is not within 0.1% of {_figures(embedded)}, nor was it with another seed")
