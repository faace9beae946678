"""What was written against a release keeps working. Never change the files in released/ and plugin/."""

import os
import shutil
from pathlib import Path

import pytest
from promises.surface import PARTS, ned_types
from support import RCPSIM, Outcome

from rcpsim.locations import ROOT, find_prerequisites
from rcpsim.omnet.expression import evaluate

HERE = Path(__file__).parent
RELEASES = pytest.mark.parametrize("release", sorted(HERE.glob("released/*.txt")), ids=lambda file: file.stem)
MOVED_HEADERS = (
    "AimdControl BandwidthEstimator BinomialControl CubicControl FallbackRule FastControl HighSpeedControl "
    "JetMaxControl PiqiControl RTcpControl RapidControl RcpControl RcpHeaders XcpControl"
)


def facts_of(release, kinds):
    return {fact for fact in release.read_text().splitlines() if fact.split()[0] in kinds}


@RELEASES
@pytest.mark.parametrize("kinds", PARTS, ids=lambda kinds: kinds[0])
def test_every_name_is_still_there(release, kinds):
    promised = facts_of(release, set(kinds) - {"limit"})
    assert len(promised) > 50
    assert sorted(promised - set(PARTS[kinds]())) == []


def ranges(facts):
    """By parameter, the lower and the upper end. An open lower end counts as a little higher."""
    found = {}
    for _, subject, kind, text in (fact.split() for fact in facts if fact.startswith("limit ")):
        value, ends = evaluate(text).in_base_unit().number, found.setdefault(subject, {})
        ends["high" if kind == "max" else "low"] = (value, kind == "above")
    return found


@RELEASES
def test_no_range_has_narrowed(release):
    then, now = ranges(facts_of(release, {"limit"})), ranges(ned_types())
    parameters = {fact.split()[1] for fact in facts_of(release, {"parameter"})}
    assert len(parameters & now.keys()) > 100
    for name in parameters & now.keys():
        before, after = then.get(name, {}), now[name]
        assert "low" not in after or after["low"] <= before.get("low", (float("-inf"), False)), name
        assert "high" not in after or after["high"] >= before.get("high", (float("inf"), False)), name


@pytest.mark.inet
def test_a_plug_in_of_the_first_release_builds_and_runs(lab):
    shutil.copytree(HERE / "plugin", lab.folder / "project")
    prefix = lab.folder / "prefix"
    script = f"""
        make -C "{ROOT}" -o model install PREFIX="{prefix}"
        cd project
        for name in {MOVED_HEADERS}; do echo "#include \\"rcp/sender/$name.h\\""; done >Moved.cc
        opp_makemake -f --make-so -o scalable -I"{prefix}/include/rcpsim" -L"{prefix}/lib" -lrcpsim
        make MODE=release
        rcpsim run omnetpp.ini --engine inet --out sender
        rcpsim run omnetpp.ini --engine inet --out router -r 0 --set '**.forward.queue.typename="EveryNthQueue"'
    """
    path = os.pathsep.join([str(RCPSIM.parent), str(find_prerequisites().omnetpp / "bin"), os.environ["PATH"]])
    done = lab.call("sh", "-ec", script, PATH=path, RCPSIM_PREFIX=str(prefix))
    assert done.returncode == 0, done.stdout + done.stderr
    sender, router = (Outcome(lab.folder / "project" / name) for name in ("sender", "router"))
    assert sender.link("utilization") > 0.95 > 0.85 > sender.link("utilization", run=1)
    assert router.link("lossProbability") == pytest.approx(1 / 20, abs=0.002)
