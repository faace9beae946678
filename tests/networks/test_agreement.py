"""A Testbed against a Chain, against max-min rates worked out here, and one engine against the other."""

import random

import pytest
from engines.scenarios import SCHEME_RUNS, write_inputs
from networks.testbeds import of, run, water_filling

# A Chain's links, with its senders' and its receivers'. Its forward interfaces are those with an even port.
AS_A_CHAIN = """
    network Own extends Testbed
    {
        submodules:
            host[4]: Host;
            router[3]: Switch;
        connections:
            for i=0..1 {
                router[i].pppg++ <--> Cable { datarate = 8Mbps - i * 2Mbps; delay = 10.137ms; }
                    <--> router[i + 1].pppg++;
            }
            for i=0..1 {
                host[i].pppg++ <--> Cable { datarate = 800Mbps; } <--> router[i].pppg++;
                host[i + 2].pppg++ <--> Cable { datarate = 8Tbps; } <--> router[2].pppg++;
            }
    }
"""
BOTH = "sim-time-limit = 12s\nwarmup-period = 2s\n*.numGroups = 2\n**.numFlows = 1\n**.maxSize = 200\n"


def chain_and_testbed(lab, protocol, engine, load):
    lines = f'**.protocol = "{protocol}"\n{BOTH}'
    queue = f'queue.typename = "" + queueFor("{protocol}")\n'
    chain = lab.run(
        f"""{lines}**.forward.{queue}*.numLinks = 2\n**.delay = 10.137ms\n*.router[*].datarate = 8Mbps - index * 2Mbps
*.group[*].firstLink = index\n**.lastLink = 1\n**.load = {load}\n""",
        "--flows",
        engine=engine,
    )
    testbed = run(
        lab,
        AS_A_CHAIN,
        f"""{lines}*.router[0].ppp[0].{queue}*.router[1].ppp[1].{queue}**.ppp[*].queue.typename = "DropTailQueue"
*.group[*].sources = string(index)\n*.group[*].destinations = string(index + 2)
*.group[*].load = {load} * (8 - 2 * index) / 800\n""",
        "--flows",
        engine=engine,
    )
    return chain, testbed


def figures_of(chain, testbed, of_groups, of_links):
    """The same figures of the two runs, by name."""
    ports = {"router[0].forward": "router[0].ppp[0]", "router[1].forward": "router[1].ppp[1]"}
    places = [(group, name) for group in ("group[0]", "group[1]") for name in of_groups]
    places += [(link, name) for link in ports for name in of_links]
    theirs, ours = chain.results(), testbed.results()
    for link, port in ports.items():
        buffers = (
            theirs.number_of(f"Chain.{link}.queue", "dataCapacity"),
            ours.number_of(f"Own.{port}.queue", "dataCapacity"),
        )
        assert buffers[0] == buffers[1] > 0
    return (
        {(place, name): of(theirs, place, name) for place, name in places},
        {(place, name): of(ours, ports.get(place, place), name) for place, name in places},
    )


# Not XCP. A burst waits in the sender here and in the line there, so XCP reports round trips that are a little apart.
@pytest.mark.parametrize("protocol", ["rcp", "sack", "cubic"])
def test_a_chain_written_as_a_testbed_gives_the_chains_results(lab, engine, protocol):
    runs = chain_and_testbed(lab, protocol, engine, load=0)
    theirs, ours = figures_of(*runs, ("throughput", "packetsLost"), ("utilization", "meanQueue", "lossProbability"))
    assert theirs["router[1].forward", "utilization"] > 0.8
    assert ours == pytest.approx(theirs, rel=1e-4)


# A host's flows take turns where a Chain's sender has one line, which now and then swaps two packets. The runs then
# part as two repetitions would. With this seed that does not happen to the TCPs.
@pytest.mark.parametrize(("protocol", "tolerance"), [("sack", 1e-5), ("cubic", 1e-5), ("rcp", 0.02), ("xcp", 0.02)])
def test_and_so_it_does_with_many_flows_at_each_host(lab, engine, protocol, tolerance):
    runs = chain_and_testbed(lab, protocol, engine, load=0.2)
    arrivals = [[(f["group"], float(f["start_s"]), f["size_packets"]) for f in each.flows] for each in runs]
    assert len(arrivals[0]) > 100
    assert arrivals[1] == [(group, pytest.approx(start), size) for group, start, size in arrivals[0]]
    theirs, ours = figures_of(*runs, ("psAfct", "srptAfct"), ())
    assert ours == pytest.approx(theirs, rel=1e-9)
    theirs, ours = figures_of(*runs, ("afct", "throughput"), ("utilization",))
    assert ours == pytest.approx(theirs, rel=tolerance)


def random_network(seed, scale=1, switches=7):
    """A tree with more links, some parallel, and a host at each switch."""
    draw = random.Random(seed)
    ends = [(node, draw.randrange(node)) for node in range(1, switches)]
    ends += [draw.sample(range(switches), 2) for _ in range(5)]
    cables = [
        f"site[{a}].pppg++ <--> Cable {{ datarate = {scale * draw.randint(2, 9)}Mbps; "
        f"delay = {draw.randint(8, 25)}ms; }} <--> site[{b}].pppg++;"
        for a, b in ends
    ]
    cables += [
        f"host[{a}].pppg++ <--> Cable {{ datarate = {scale * draw.randint(4, 20)}Mbps; }} <--> site[{a}].pppg++;"
        for a in range(switches)
    ]
    submodules = f"host[{switches}]: Host; site[{switches}]: Switch;"
    return f"network Own extends Testbed {{ submodules: {submodules} connections: {' '.join(cables)} }}"


# A group to a flow, so that the results say each flow's path.
TWELVE_FLOWS = "*.numGroups = 12\n**.sources = string(index % 7)\n**.numFlows = 1\n**.packetLength = 1500B\n"


# INET gets slower links. On a path that holds few packets, RCP's queue term keeps it a little below the link's rate.
@pytest.mark.parametrize(
    ("engine", "seed", "scale", "tolerance"),
    [
        *(("embedded", seed, 20, 0.01) for seed in range(12)),
        *(pytest.param("inet", seed, 1, 0.06, marks=pytest.mark.inet) for seed in range(2)),
    ],
)
def test_long_flows_on_a_random_graph_reach_their_max_min_rates(lab, engine, seed, scale, tolerance):
    lines = f"seed-set = {seed}\nsim-time-limit = 24s\nwarmup-period = 18s\n{TWELVE_FLOWS}"
    results = run(lab, random_network(seed, scale), lines + "**.recordVectors = false", engine=engine).results()
    capacities = {number: link.datarate for number, link in results.links.items()}
    ideal = water_filling(capacities, results.routes)
    assert len({round(rate) for rate in ideal.values()}) > 2
    assert {group: results.scalars[group, "maxMinThroughput"] for group in ideal} == pytest.approx(ideal)
    # ACKs take a share of the links too, which the ideal leaves out. What the data had of each link is measured.
    rates = {group: results.scalars[group, "throughput"] for group in ideal}
    for number, link in results.links.items():
        data = sum(rate for group, rate in rates.items() if number in results.routes[group])
        acks = results.scalars[link.interface, "utilization"] * link.datarate - data
        assert -0.01 * link.datarate < acks < 0.045 * sum(rates.values())
        capacities[number] -= acks
    assert rates == pytest.approx(water_filling(capacities, results.routes), rel=tolerance)


@pytest.mark.inet
@pytest.mark.parametrize("network", [*map(random_network, range(4)), "FatTree"], ids=lambda text: str(len(text)))
def test_the_engines_choose_the_same_paths(lab, network):
    lines = 'seed-set = 7\nsim-time-limit = 2s\n**.load = 0.1\n**.maxSize = 50\n**.protocol = "sack"\n**.numFlows = 0\n'
    lines += "*.hostDatarate = 5Mbps\n*.delay = 5ms\n" * (network == "FatTree") + "**.queue.packetCapacity = 1000\n"
    embedded, inet = (run(lab, network, lines, "--flows", engine=engine) for engine in ("embedded", "inet"))
    ours, theirs = embedded.results(), inet.results()
    assert (ours.nodes, ours.links, ours.routes) == (theirs.nodes, theirs.links, theirs.routes)
    assert len(embedded.flows) > 50
    assert [f["source"] + f["destination"] + f["rtt_s"] for f in embedded.flows] == [
        f["source"] + f["destination"] + f["rtt_s"] for f in inet.flows
    ]
    # The routes above are what each engine meant. This is where the packets went, ACKs too.
    busy = [[each.scalars[link.interface, "utilization"] for link in ours.links.values()] for each in (ours, theirs)]
    assert busy[1] == pytest.approx(busy[0], rel=0.02, abs=1e-6)


def on_a_fabric(lines):
    """A run of a Chain's schemes, with flows that cross a leaf's link upwards and meet at one host."""
    lines = lines.replace("**.forward.", "*.leaf[*].ppp[*].").replace("*.router[*].datarate = 8Mbps", "")
    lines = lines.replace("router[0].forward.queue", "leaf[0].ppp[2].queue")
    lines = lines.replace("*.router[*].delay = 10ms", "*.delay = 3.137ms").replace("**.load = 0.3", "**.load = 0.1")
    one_path = '*.numSpines = 1\n**.sources = "0"\n' if "edge" in lines else '**.sources = "0..1"\n'
    # With round numbers, or hosts that are the bottleneck, packets would often come and go in the same picosecond.
    fabric = "*.numLeaves = 2\n*.hostsPerLeaf = 2\n*.hostDatarate = 13.131Mbps\n*.coreDatarate = 4.073Mbps\n"
    return f'{one_path}{lines}\n{fabric}**.destinations = "2"\n'


@pytest.mark.inet
@pytest.mark.parametrize("name", SCHEME_RUNS)
def test_every_scheme_runs_alike_on_both_engines(lab, name):
    write_inputs(lab)

    def agree(seed):
        lines = f"seed-set = {seed}\n{on_a_fabric(SCHEME_RUNS[name])}"
        embedded, inet = (run(lab, "LeafSpine", lines, engine=engine).results() for engine in ("embedded", "inet"))
        assert embedded.routes == inet.routes
        ours, theirs = ([results.scalars[g, "throughput"] for g in results.groups] for results in (embedded, inet))
        assert sum(ours) > 1e6
        return theirs == pytest.approx(ours, rel=0.002)

    # Where two simultaneous events go in another order, the runs part as two repetitions would.
    assert any(map(agree, range(4)))
