"""The two engines against each other."""

import pytest
from engines.agreeing import until_the_engines_agree

from rcpsim.locations import find_prerequisites
from rcpsim.omnet.expression import evaluate
from rcpsim.omnet.library import NedLibrary
from rcpsim.omnet.ned import read_types
from rcpsim.scenario.library import INET_TYPES

pytestmark = pytest.mark.inet

POISSON = """
sim-time-limit = 25s
warmup-period = 3s
*.router[*].datarate = 5Mbps
*.router[*].delay = 20ms
*.group[*].maxSize = 300
"""
SCENARIOS = {
    "rcp": "**.load = 0.7",
    "rcp, small buffer": "**.load = 0.7\n**.packetCapacity = 8\n**.synTimeout = 200ms",
    "sack": '**.load = 0.7\n**.protocol = "sack"\n**.forward.queue.typename = "DropTailQueue"',
    "r-tcp": '**.load = 0.7\n**.protocol = "r-tcp"',
    "integer, by age, policed": "**.load = 0.7\n**.integerArithmetic = true\n**.oldFlowShare = 0.5\n**.police = true",
    "coexistence": """*.numGroups = 2
**.load = 0.35
*.group[1].protocol = "sack"
**.forward.queue.typename = "CoexistenceQueue"
""",
    "own delays": "**.load = 0.6\n**.flowDelay = uniform(5ms, 40ms)",
    "mixed": """*.numLinks = 2
*.numGroups = 3
*.group[*].load = 0.25
*.group[0].lastLink = 1
*.group[0].flowDelay = 2ms + exponential(10ms)
*.group[1].protocol = "sack"
*.group[1].packetLength = 1500B
*.group[1].accessDelay = 15ms
*.group[2].firstLink = 1
*.group[2].reverse = true
*.group[2].sizeDistribution = "exponential"
*.router[2].reverse.queue.typename = "RcpQueue"
""",
}


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_one_seed_gives_the_same_flows_and_nearly_the_same_times(lab, scenario):
    for embedded, inet in until_the_engines_agree(lab, POISSON + SCENARIOS[scenario]):
        assert len(embedded.flows) > 400
        without_results = dict.fromkeys(("fct_s", "slowdown", "resends"))
        assert [flow | without_results for flow in embedded.flows] == [flow | without_results for flow in inet.flows]
        for group in {int(flow["group"]) for flow in embedded.flows}:
            assert embedded.group("psAfct", group) == pytest.approx(inet.group("psAfct", group), rel=1e-9)


def test_both_resolve_the_same_parameters_and_record_the_same_results(lab):
    lines = POISSON + SCENARIOS["mixed"] + "*.router[1].forward.bufferBdps = 0.3\n**.watchFlows = 1\n"
    embedded, inet = (lab.run(lines, "--set", "sim-time-limit=5s", engine=e).results() for e in ("embedded", "inet"))
    assert embedded.scalars.keys() == inet.scalars.keys()
    assert embedded.vectors.keys() == inet.vectors.keys()
    assert len(embedded.parameters) > 100
    for (module, name), ours in embedded.parameters.items():
        if name not in ("typename", "flowDelay") and ours != inet.parameters[module, name]:
            theirs = evaluate(inet.parameters[module, name]).in_base_unit()
            assert evaluate(ours).to(theirs.unit) == pytest.approx(theirs.number), (module, name)


def test_the_stand_ins_for_inets_types_say_what_inet_says():
    real, ours = NedLibrary([find_prerequisites().inet / "src"]), NedLibrary([INET_TYPES])

    def facts(ned_type):
        blocks = {"": ned_type, **ned_type.submodules}
        return {
            *((p.name, p.type, p.unit) for p in ned_type.parameters.values()),
            *((s.name, s.type, s.choice and s.choice.expression) for s in ned_type.submodules.values()),
            *(
                (name, a.target, a.expression, a.is_default)
                for name, block in blocks.items()
                for a in block.assignments
            ),
        }

    for name in ours.names():
        assert facts(ours.get(name)) <= facts(real.get(name))


def test_all_of_inets_ned_can_be_read():
    files = list((find_prerequisites().inet / "src").rglob("*.ned"))
    assert sum(len(read_types(file)) for file in files) > 900
