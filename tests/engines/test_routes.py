"""The links and routes that a run records, and the ideal schedules that it may leave out."""

import math

import pytest

from rcpsim.results.data import Link
from rcpsim.results.migration import add_routes_of_chain

TWO_WAYS = """
sim-time-limit = 1s
*.numLinks = 3
*.numGroups = 2
*.router[1].datarate = 2Mbps
*.router[1].randomLoss = 0.01
*.group[0].lastLink = 1
*.group[0].accessDelay = 3ms
*.group[1].firstLink = 1
*.group[1].lastLink = 2
*.group[1].reverse = true
**.protocol = "sack"
*.group[1].numFlows = 1
"""
LOADED = "sim-time-limit = 8s\n**.datarate = 2Mbps\n**.delay = 5ms\n**.load = 0.3\n**.maxSize = 50\n"


def test_they_are_recorded_and_are_what_the_migration_gives(lab, engine):
    outcome = lab.run(TWO_WAYS, engine=engine)
    results = outcome.results()
    assert results.routes == {"Chain.group[0]": {6: 1, 0: 1, 2: 1}, "Chain.group[1]": {8: 1, 5: 1, 3: 1}}
    assert results.links[3] == Link("Chain.router[2]", "Chain.router[1]", "Chain.router[2].reverse", 2e6, 0.05, 0.01)
    assert results.links[6] == Link("Chain.group[0].sender", "Chain.router[0]", "", 1e10, 0.003, 0)
    assert "routeShare[6]" in (outcome.folder / "General-0.sca").read_text(), "or the reader would have migrated it"
    recorded = results.links, results.routes
    results.links, results.routes = {}, {}
    add_routes_of_chain(results)
    assert (results.links, results.routes) == recorded


@pytest.mark.parametrize(("switch", "prefix"), [("processorSharing", "ps"), ("srpt", "srpt")])
def test_an_ideal_that_is_off_is_empty_and_changes_nothing_else(lab, engine, switch, prefix):
    on, off = (lab.run(f"{LOADED}*.monitor.{switch} = {value}", engine=engine) for value in ("true", "false"))
    on, off = on.results().scalars, off.results().scalars
    of_ideal = {key for key in on if key[1].lower().removeprefix("bin").startswith(prefix)}
    assert on["Chain.group[0]", f"{prefix}Afct"] > 0
    assert all(math.isnan(off.pop(key)) for key in of_ideal)
    assert off == pytest.approx({key: on[key] for key in on.keys() - of_ideal}, rel=0, abs=0, nan_ok=True)


def test_without_the_ideals_there_is_a_report_but_no_time_to_converge(lab):
    lines = "**.processorSharing = false\n**.srpt = false\n*.group[0].numFlows = ${flows=1, 2}\n"
    outcome = lab.run(lines + LOADED + "report-figures = afct-by-* meanActiveFlows-by-flows")
    assert math.isnan(outcome.scalar("Chain.monitor", "convergenceTime"))
    done = lab.rcpsim("report", outcome.folder)
    assert (done.returncode, done.stderr) == (0, "")
    drawn = [file.read_text() for file in outcome.folder.glob("figures/*.csv")]
    assert len(drawn) == 3
    assert not any("processor sharing" in points or "SRPT" in points for points in drawn)
