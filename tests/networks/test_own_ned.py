"""Networks that users write, as each engine builds them."""

import pytest
from networks.testbeds import IMPORTS, built, of, run, short, study

from rcpsim.locations import SIMULATIONS

# Racks that are built one after another, so that the first one's queues come before the last one's cables.
RACKS = """
    moduleinterface IRack { gates: inout down[]; inout up; }

    module Rack like IRack
    {
        parameters:
            double reach @unit(s) = default(1ms);
            tor.ppp[*].queue.alpha = 0.1 * (index + 1);
        gates:
            inout down[];
            inout up;
        types:
            channel Line extends Cable { datarate = default(5Mbps); delay = parent.reach; }
        submodules:
            tor: Tor;
        connections:
            for i=0..sizeof(down)-1 {
                down[i] <--> tor.pppg++;
            }
            tor.pppg++ <--> Line <--> up;
    }

    module Tor extends Switch { ppp[*].bufferBdps = 2; }

    network Own extends Testbed
    {
        parameters:
            int racks = default(3);
            bool hasSpare = default(false);
        types:
            channel Line extends Cable { datarate = 20Mbps; delay = 0.5ms; }
        submodules:
            host[2 * racks]: Host;
            rack[racks]: <default("Rack")> like IRack;
            core: Switch;
            spare: Switch if hasSpare;
        connections:
            // A comment with { and ;
            for i=0..sizeof(host)-1, if i != 1 {
                host[i].pppg++ <--> Line <--> rack[int(i / 2)].down++;
            }
            host[1].pppg$o++ --> Cable { datarate = 1Mbps; delay = 30ms; } --> rack[0].down$i++;
            host[1].pppg$i++ <-- { datarate = 3Mbps; delay = 2ms; } <-- rack[0].down$o++;
            rack[j].up <--> core.pppg++ for j=0..racks-1;
            core.pppg++ <--> Line <--> spare.pppg++ if exists(spare);
    }
"""
LINES = """
sim-time-limit = 12s
warmup-period = 8s
*.rack[*].reach = (index + 1) * 4ms
*.rack[2].tor.pppg$o[2].channel.datarate = 7Mbps
*.numGroups = 2
*.group[*].sources = index == 0 ? "1" : "4"
*.group[*].destinations = index == 0 ? "4" : "1"
*.group[*].numFlows = 1
*.group[*].packetLength = 1500B
"""


def test_vectors_loops_conditions_modules_and_a_rate_each_way(lab, engine):
    results = run(lab, RACKS, LINES, engine=engine).results()
    assert [short(node.path) for node in results.nodes] == [
        *(f"host[{host}]" for host in range(6)),
        "core",
        *(f"rack[{rack}].tor" for rack in range(3)),
    ]
    links = {
        (short(link.from_node), short(link.to_node)): (link.datarate, link.delay) for link in results.links.values()
    }
    assert len(links) == 18
    assert (links["host[1]", "rack[0].tor"], links["rack[0].tor", "host[1]"]) == ((1e6, 0.03), (3e6, 0.002))
    assert (links["rack[2].tor", "core"], links["core", "rack[2].tor"]) == ((7e6, 0.012), (5e6, 0.012))
    # Each direction carries the other's ACKs, of 59 B.
    up, down = (of(results, f"group[{group}]", "throughput") for group in (0, 1))
    assert (up + down * 59 / 1500, down + up * 59 / 1500) == pytest.approx((1e6, 3e6), rel=0.02)
    # The longest round trip is from host 1 to the last rack: 32 ms, and twice 4 + 12 + 0.5 ms.
    assert results.number_of("Own.rack[0].tor.ppp[2].queue", "dataCapacity") == 2 * 5e6 / 8 * 0.065
    assert results.number_of("Own.core.ppp[0].queue", "dataCapacity") == 5e6 / 8 * 0.065
    alphas = [results.number_of(f"Own.rack[{rack}].tor.ppp[0].queue", "alpha") for rack in range(3)]
    assert alphas == pytest.approx([0.1, 0.2, 0.3])


@pytest.mark.inet
def test_both_engines_give_every_port_and_group_the_same_parameters(lab):
    lines = f'*.hasSpare = true\n*.core.ppp[1].queue.typename = "XcpQueue"\n{LINES}'.replace("12s", "8.1s")
    embedded, inet = (run(lab, RACKS, lines, engine=engine).results() for engine in ("embedded", "inet"))
    numbers = {key: value for key in embedded.parameters if (value := embedded.number_of(*key)) == value}
    compared = {key: value for key, value in numbers.items() if key in inet.parameters}
    assert len(compared) > 500
    assert {key: inet.number_of(*key) for key in compared} == pytest.approx(compared, rel=1e-5)


def test_ports_that_seem_alike_keep_values_that_follow_their_place(lab):
    lines = "**.queue.eta = 1 / (1 + parentIndex())\n*.leaf[1].ppp[4..].queue.beta = 0.25\n*.coreDatarate = 2Gbps"
    network = built(lab, "LeafSpine", lines)
    queues = {short(link.interface.path): link.interface.child("queue") for link in network.links}
    assert [queues[f"leaf[3].ppp[{port}]"].number("eta") for port in range(3)] == [1, 1 / 2, 1 / 3]
    assert [port for port, queue in queues.items() if queue.number("beta") == 0.25] == [
        "leaf[1].ppp[4]",
        "leaf[1].ppp[5]",
    ]
    assert [queues[f"leaf[2].ppp[{port}]"].number("dataCapacity") for port in (0, 4)] == [8e5, 16e5]


def test_a_users_types_may_have_the_names_of_rcpsims(lab, engine):
    lab.write("package.ned", "package lab;\n")
    lab.write(
        "parts/Switch.ned", "package lab.parts;\nmodule Switch extends rcpsim.networks.Switch { **.queue.eta = 0.5; }\n"
    )
    lab.write(
        "Star.ned",
        """
        package lab;
        import rcpsim.networks.*;
        import lab.parts.Switch;
        network Star extends Testbed
        {
            submodules:
                host[2]: Host;
                hub: Switch;
            connections:
                for i=0..1 { host[i].pppg++ <--> Cable { datarate = 2Mbps; delay = 5ms; } <--> hub.pppg++; }
        }
        """,
    )
    ini = lab.write(
        "study.ini", "[General]\nnetwork = Star\nsim-time-limit = 6s\nwarmup-period = 4s\n**.numFlows = 1\n"
    )
    assert of(lab.run(ini, engine=engine).results(), "group[0]", "throughput") == pytest.approx(1e6, rel=0.05)


def test_hosts_may_stand_inside_modules_and_have_several_links(lab, engine):
    network = """
        module Pair { gates: inout to[]; submodules: server: Host;
            connections: for i=0..sizeof(to)-1 { server.pppg++ <--> to[i]; } }
        network Own extends Testbed
        {
            submodules:
                side[2]: Pair;
                plane[2]: Switch;
            connections:
                for i=0..1, for j=0..1 {
                    side[i].to++ <--> Cable { datarate = 2Mbps; delay = 10ms; } <--> plane[j].pppg++;
                }
        }
    """
    lines = 'sim-time-limit = 8s\nwarmup-period = 5s\n**.sources = "0"\n**.numFlows = 8'
    assert of(run(lab, network, lines, engine=engine).results(), "group[0]", "throughput") == pytest.approx(
        4e6, rel=0.05
    )


@pytest.mark.inet
def test_it_runs_under_plain_opp_run_beside_inets_own_applications(lab):
    network = """
        network Own extends Testbed
        {
            submodules:
                host[2]: Host;
                hub: Switch;
            connections:
                for i=0..1 { host[i].pppg++ <--> Cable { datarate = 2Mbps; delay = 5ms; } <--> hub.pppg++; }
        }
    """
    lines = f"""
        sim-time-limit = 3s
        ned-path = .
        **.numFlows = 1
        *.host[*].numApps = 2
        *.host[0].app[1].typename = "UdpBasicApp"
        *.host[0].app[1].destAddresses = "host[1]"
        *.host[0].app[1].destPort = 5000
        *.host[0].app[1].messageLength = 100B
        *.host[0].app[1].sendInterval = 0.1s
        *.host[1].app[1].typename = "UdpSink"
        *.host[1].app[1].localPort = 5000
        **.app[1].packetReceived.statistic-recording = true
        include {SIMULATIONS}/recording-testbed.ini
    """
    done = lab.opp_run(study(lab, network, lines), "-n", ".")
    assert done.returncode == 0, done.stdout + done.stderr
    assert "undisposed" not in done.stdout
    (file,) = lab.folder.glob("results/*.sca")
    assert "scalar Own.host[1].app[1] packetReceived:count 29\n" in file.read_text()
    assert "scalar Own.group[0] throughput " in file.read_text()


def test_a_changed_ned_file_makes_its_runs_again(lab):
    network = "network Own extends Testbed { submodules: host[2]: Host; connections: "
    network += "host[0].pppg++ <--> Cable { datarate = 2Mbps; delay = 5ms; } <--> host[1].pppg++; }"
    ini = study(lab, network, "sim-time-limit = 2s\n**.numFlows = 1")
    assert "1 run done" in lab.rcpsim("run", ini, "--out", "out").stdout
    first = (lab.folder / "out" / "General-0.sca").read_text()
    lab.write("Own.ned", IMPORTS + "// The same.\n" + network)
    assert lab.rcpsim("run", ini, "--out", "out").returncode == 0
    assert (lab.folder / "out" / "General-0.sca").read_text() == first
    lab.write("Own.ned", IMPORTS + network.replace("2Mbps", "3Mbps"))
    assert lab.rcpsim("run", ini, "--out", "out").returncode == 0
    assert "linkDatarate[0] 3000000" in (lab.folder / "out" / "General-0.sca").read_text()
