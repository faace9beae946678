"""RcpTcp and RcpQueue among INET's own hosts, routers and applications."""

import re
import struct
from pathlib import Path

import pytest

from rcpsim.locations import SIMULATIONS, find_prerequisites
from rcpsim.scenario.library import embedded_library

EXAMPLE = SIMULATIONS / "examples" / "stock.ini"
REAL_BYTES = [
    '**.crcMode="computed"',
    '**.checksumMode="computed"',
    '**.fcsMode="computed"',
    '**.dataTransferMode="bytestream"',
]
CAPTURE_AT_IP = [
    '**.moduleNamePatterns="ipv4"',
    '**.dumpProtocols="ipv4"',
    '**.sendingSignalNames="packetSentToLower"',
    '**.receivingSignalNames="packetReceivedFromLower"',
]


def run_example(lab, config, *settings):
    return lab.run(EXAMPLE, "-c", config, *(word for s in settings for word in ("--set", s)), engine="inet").results()


def received(results, host):
    counts = (
        v
        for (module, name), v in results.scalars.items()
        if f".{host}" in module and name == "packetReceived:sum(packetBytes)" and module.endswith("app[0]")
    )
    return sum(counts)


@pytest.mark.inet
@pytest.mark.parametrize(("config", "interface"), [("Ppp", "ppp"), ("Ethernet", "eth")])
def test_the_example_shares_the_link_and_delivers_every_byte(lab, config, interface):
    results = run_example(lab, config)
    assert received(results, "server") == 3 * 2_000_000
    times, rates = results.vectors[f"StockNetwork.left.{interface}[0].queue", "fairRate:vector"]
    with_three_flows = [rate for time, rate in zip(times, rates, strict=True) if 3.3 < time < 3.8]
    assert with_three_flows == pytest.approx([10e6 / 3] * len(with_three_flows), rel=0.05)
    assert with_three_flows


@pytest.mark.inet
@pytest.mark.parametrize("protocol", ["rcp", "sack"])
def test_data_both_ways_survive_heavy_loss(lab, protocol):
    results = run_example(
        lab,
        "Ppp",
        f'**.tcp.protocol="{protocol}"',
        '*.right.ppp[0].queue.typename="RcpQueue"',
        '*.server.app[0].typename="TcpEchoApp"',
        "**.sendBytes=200001B",
        "**.tClose=150s",
        "**.channel.per=0.03",
        "sim-time-limit=400s",
        "**.msl=10s",
    )
    assert received(results, "client") == 3 * 200_001


@pytest.mark.inet
def test_connections_close_despite_heavy_loss(lab):
    settings = ["**.channel.per=0.05", "*.numClients=20", "**.sendBytes=5kB", "**.msl=30s", "sim-time-limit=800s"]
    settings += ["cmdenv-log-finalization=true"] * (find_prerequisites().omnetpp_version >= "6.2")
    log = lab.opp_run(EXAMPLE, "-c", "Ppp", f"--result-dir={lab.folder}", *(f"--{s}" for s in settings)).stdout
    # The server's listener stays.
    assert re.findall(r"finishing with (\d+) connections", log) == 20 * ["0"] + ["1"]


def fallbacks(results):
    return [
        value
        for (_, name), (_, values) in results.vectors.items()
        if name == "fallbackReason:vector"
        for value in values
    ]


@pytest.mark.inet
@pytest.mark.parametrize(
    "settings", [[], ["**.channel.per=0.01", "sim-time-limit=200s"], ["*.server.tcp.sackSupport=true"]]
)
def test_r_tcp_talks_to_a_stock_peer_by_falling_back(lab, settings):
    results = run_example(lab, "StockPeer", *settings)
    assert received(results, "server") == 3 * 2_000_000
    assert fallbacks(results) == [1, 1, 1]


@pytest.mark.inet
def test_a_stock_client_reaches_an_r_tcp_server(lab):
    settings = [
        '*.server.tcp.typename="RcpTcp"',
        '*.server.tcp.protocol="r-tcp"',
        '*.server.app[0].typename="TcpEchoApp"',
    ]
    settings += ['*.client[*].tcp.typename="Tcp"', "**.sendBytes=50kB", "**.tClose=15s"]
    results = run_example(lab, "Ppp", *settings)
    assert received(results, "client") == 3 * 50_000
    assert fallbacks(results) == [1, 1, 1]


@pytest.mark.inet
def test_r_tcp_carries_data_both_ways_at_the_rate_of_each(lab):
    # An echo of the same size could never be more than its link carries.
    capture = f'*.server.pcapRecorder[0].pcapFile="{lab.folder}/s.pcap"'
    results = run_example(lab, "BothWays", capture, "**.echoFactor=2")
    assert received(results, "client") == 3 * 4_000_000
    assert 1 not in fallbacks(results), "every end got a rate in its handshake"
    for router in ("left", "right"):
        assert min(results.vectors[f"StockNetwork.{router}.ppp[0].queue", "fairRate:vector"][1][-900:]) < 5e6
    assert (lab.folder / "s.pcap").stat().st_size > 12_000_000


@pytest.mark.inet
@pytest.mark.parametrize("fallback", ["true", "false"])
def test_r_tcp_delivers_exactly_its_bytes_through_loss_and_an_outage(lab, fallback):
    def link(at, state):
        return f"<set-channel-param t='{at}' src-module='left' src-gate='pppg[0]' par='disabled' value='{state}'/>"

    # The first SYNs are sent into the first outage, and the second one cuts into the transfers.
    script = link(0.5, "true") + link(3, "false") + link(8, "true") + link(15, "false")
    lab.write(
        "Outages.ned",
        """
        import inet.common.scenario.ScenarioManager;
        network Outages extends rcpsim.simulations.examples.StockNetwork { submodules: manager: ScenarioManager; }
    """,
    )
    ini = lab.write(
        "outages.ini",
        f"""
        [General]
        ned-path = .;{SIMULATIONS}
        include {EXAMPLE}
        [Config Outages]
        extends = Ppp
        network = Outages
        sim-time-limit = 900s
        *.numClients = 6
        *.manager.script = xml("<scenario>{script}</scenario>")
        *.left.pppg$o[0].channel.per = 0.05
        *.right.pppg$o[0].channel.per = 0.05
        **.tcp.protocol = "r-tcp"
        **.tcp.scheme.fallback = {fallback}
        **.sendBytes = 1000003B
    """,
    )
    results = lab.run(ini, "-c", "Outages", engine="inet").results()
    assert received(results, "server") == 6 * 1_000_003
    assert bool(fallbacks(results)) == (fallback == "true")


@pytest.mark.inet
@pytest.mark.parametrize("protocol", ["rcp", "xcp", "jetmax", "piqi"])
def test_the_defaults_suit_ones_own_network_of_microseconds(lab, protocol):
    lab.write(
        "Rack.ned",
        """
        import inet.networklayer.configurator.ipv4.Ipv4NetworkConfigurator;
        import inet.node.inet.Router;
        import inet.node.inet.StandardHost;
        network Rack
        {
            submodules:
                configurator: Ipv4NetworkConfigurator;
                switch: Router;
                server: StandardHost;
                client[2]: StandardHost;
            connections:
                switch.pppg++ <--> { datarate = 1Gbps; delay = 20us; } <--> server.pppg++;
                for i=0..1 { client[i].pppg++ <--> { datarate = 10Gbps; delay = 5us; } <--> switch.pppg++; }
        }
    """,
    )
    ini = lab.write(
        "rack.ini",
        f"""
        [General]
        network = Rack
        sim-time-limit = 30ms
        *.server.numApps = 1
        *.client[*].numApps = 1
        *.client[*].app[0].typename = "TcpSessionApp"
        *.server.app[0].typename = "TcpSinkApp"
        **.connectAddress = "server"
        **.tOpen = 0s
        **.tSend = 0s
        **.sendBytes = 10MB
        **.tcp.typename = "RcpTcp"
        **.tcp.protocol = "{protocol}"
        *.switch.ppp[0].queue.typename = "" + queueFor("{protocol}")
        **.vector-recording = false
    """,
    )
    assert received(lab.run(ini, engine="inet").results(), "server") > 0.7 * 1e9 / 8 * 0.03


@pytest.mark.inet
def test_a_small_receive_window_is_respected(lab):
    results = run_example(lab, "Ppp", "**.advertisedWindow=5000", "*.numClients=1", "sim-time-limit=11s")
    # Three whole segments fit, once per round trip of 45 ms.
    assert received(results, "server") == pytest.approx(3 * 1448 * 10 / 0.0456, rel=0.05)


@pytest.mark.inet
def test_rcp_without_a_queue_on_its_path_says_so(lab):
    done = lab.rcpsim("run", EXAMPLE, "-c", "Ppp", "--engine", "inet", "--set", '**.queue.typename="DropTailQueue"')
    assert done.returncode == 1
    assert "needs at least one RcpQueue" in done.stderr


@pytest.mark.inet
@pytest.mark.parametrize(
    ("config", "raw"), [("Ppp", "**.ppp.sendRawBytes=true"), ("Ethernet", "**.mac.sendRawBytes=true")]
)
def test_the_header_survives_being_turned_into_bytes(lab, config, raw):
    assert received(run_example(lab, config, *REAL_BYTES, raw, "**.sendBytes=100kB"), "server") == 300_000


@pytest.mark.inet
@pytest.mark.parametrize(("protocol", "length"), [("xcp", 20), ("jetmax", 32), ("piqi", 24), ("rapid", 24)])
def test_a_rivals_header_works_as_bytes_and_is_captured(lab, protocol, length):
    settings = [
        f'**.tcp.protocol="{protocol}"',
        f'*.left.ppp[0].queue.typename="" + queueFor("{protocol}")',
        "**.ppp.sendRawBytes=true",
        "**.sendBytes=300kB",
        "*.server.numPcapRecorders=1",
        f'**.pcapFile="{lab.folder}/s.pcap"',
        '**.fileFormat="pcap"',
        *CAPTURE_AT_IP,
        "**.packetFilter=expr(has(congestion) && has(tcp))",
    ]
    assert received(run_example(lab, "Ppp", *REAL_BYTES, *settings), "server") == 900_000
    data = next(datagram for datagram in captured_datagrams(lab.folder / "s.pcap") if len(datagram) == 1500)
    assert (data[9], data[20], data[21]) == (247, 6, length)
    assert struct.unpack_from("!H", data, 20 + length + 2) == (1000,)


@pytest.mark.inet
@pytest.mark.parametrize(
    ("protocol", "queue"),
    [
        ("linux-cubic", "FqCoDel"),
        ("bbr", "Pie"),
        ("bbr3", "CoDel"),
        ("dctcp", "StepMark"),
        ("prague", "DualPi2"),
        ("hpcc", "Hpcc"),
    ],
)
def test_todays_schemes_echo_real_bytes_through_loss(lab, protocol, queue):
    settings = [
        f'**.tcp.protocol="{protocol}"',
        f'*.left.ppp[0].queue.typename="{queue}Queue"',
        f'*.right.ppp[0].queue.typename="{queue}Queue"',
        '*.server.app[0].typename="TcpEchoApp"',
        # HPCC's packets grow on their way.
        "**.tcp.mss=1400",
        "**.ppp.sendRawBytes=true",
        "**.sendBytes=300001B",
        "**.tClose=100s",
        "**.channel.per=0.01",
        "sim-time-limit=110s",
    ]
    assert received(run_example(lab, "Ppp", *REAL_BYTES, *settings), "client") == 3 * 300_001


@pytest.mark.inet
@pytest.mark.parametrize("protocol", ["linux-cubic", "bbr", "bbr3", "dctcp", "prague"])
def test_todays_senders_reach_a_stock_peer_through_loss(lab, protocol):
    settings = [f'*.client[*].tcp.protocol="{protocol}"', "**.channel.per=0.005", "**.sendBytes=500kB"]
    assert received(run_example(lab, "StockPeer", *settings, "sim-time-limit=60s"), "server") == 1_500_000


@pytest.mark.inet
def test_hpcc_works_on_ethernet_with_the_default_segment_size(lab):
    settings = ['**.tcp.protocol="hpcc"', '*.left.eth[0].queue.typename="HpccQueue"']
    assert received(run_example(lab, "Ethernet", *settings), "server") == 3 * 2_000_000


@pytest.mark.inet
def test_red_marks_real_bytes_for_a_stock_peer_to_echo(lab):
    settings = ['*.client[*].tcp.protocol="newreno"', "**.ecn=true", "*.server.tcp.ecnWillingness=true"]
    settings += ['*.left.ppp[0].queue.typename="RedQueue"', "**.weight=0.05", "**.maxThreshold=60", "**.sendBytes=1MB"]
    results = run_example(lab, "StockPeer", *REAL_BYTES, "**.ppp.sendRawBytes=true", *settings)
    assert received(results, "server") == 3_000_000
    assert results.scalars["StockNetwork.left.ppp[0].queue", "droppedPacketsQueueOverflow:count"] == 0
    assert results.scalars["StockNetwork.left.ppp[0].queue", "queueLength:max"] < 60


def captured_datagrams(path):
    data, offset = path.read_bytes(), 24
    while offset < len(data):
        (length,) = struct.unpack_from("=I", data, offset + 8)
        yield data[offset + 16 : offset + 16 + length]
        offset += 16 + length


@pytest.mark.inet
def test_the_header_is_captured_dissected_and_printed(lab):
    settings = [
        *REAL_BYTES,
        "*.numClients=1",
        "**.sendBytes=3000B",
        "**.tOpen=10s",
        "*.server.numPcapRecorders=1",
        f'**.pcapFile="{lab.folder}/rcp.pcap"',
        '**.fileFormat="pcap"',
        *CAPTURE_AT_IP,
        "**.packetFilter=expr(has(rcp) && has(tcp) && rcp.bottleneckRate > 0)",
        "**.outgoingPackets.result-recording-modes=print",
        f"result-dir={lab.folder}",
    ]
    found = find_prerequisites()
    source = Path(__file__).with_name("PrintRecorder.cc")
    includes = [f"-I{found.omnetpp / 'include'}", f"-I{found.inet / 'src'}"]
    built = lab.call("c++", "-std=c++17", "-shared", "-fPIC", "-DNDEBUG", *includes, source, "-o", "libprint.so")
    assert built.returncode == 0, built.stderr
    done = lab.opp_run(EXAMPLE, "-c", "Ppp", "-l", lab.folder / "print", *(f"--{setting}" for setting in settings))
    assert done.returncode == 0, done.stderr
    syn, *later = captured_datagrams(lab.folder / "rcp.pcap")
    data = next(datagram for datagram in later if len(datagram) == 1500)
    assert (syn[9], data[9]) == (248, 248)
    # 10 Mbit/s is 1,250 B/ms, and the round trip is 44 ms.
    assert struct.unpack_from("!IIHBB", syn, 20) == (1250, 0, 0, 6, 0)
    assert struct.unpack_from("!IIHBB", data, 20) == (1250, 0, 44, 6, 1)
    assert struct.unpack_from("!H", data, 34) == (1000,)
    assert "RCP rate=10Mbps echo=none rtt=44" in done.stdout


def test_a_stock_host_has_the_same_defaults_as_a_group():
    host, group = (
        {a.target: a.expression for a in embedded_library().get(t).assignments} for t in ("RcpTcp", "FlowGroup")
    )
    shared = host.keys() & group.keys()
    assert shared >= {"protocol", "synTimeout", "minRto", "initialWindow"}
    assert {name: host[name] for name in shared} == {name: group[name] for name in shared}


@pytest.mark.inet
def test_the_checksum_mode_under_the_other_versions_name_alone_is_refused_with_the_right_one(lab):
    names = ["crcMode", "checksumMode"]
    right, wrong = names if find_prerequisites().inet_version < "4.6" else reversed(names)
    done = lab.rcpsim("run", EXAMPLE, "-c", "Ppp", "--engine", "inet", "--set", f'**.{wrong}="computed"')
    assert done.returncode == 2
    assert f"calls that {right}. Set **.{right}" in done.stderr
