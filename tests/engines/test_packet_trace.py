"""The packet trace, against the run's own results and between the engines."""

import statistics
from collections import Counter

import pytest
from engines.scenarios import SCHEME_RUNS, script, using
from networks import testbeds
from support import read_csv

ALL = '**.packetTraceFlows = "all"\n'
BUSY = """
sim-time-limit = 3s
warmup-period = 0.5s
seed-set = 0
**.datarate = 3.1Mbps
**.delay = 11.3ms
**.forward.queue.packetCapacity = 12
**.numFlows = 3
**.load = 0.3
**.maxSize = 50
"""
RED = '**.forward.queue.typename = "RedQueue"\n**.ecn = true\n'
CASES = {
    "rcp": "**.load = 0.9\n",
    "slow-flows": "**.numFlows = 150\n",
    "stopped": "**.stopTime = 2s\n**.flowDelay = uniform(0ms, 9ms)" + using("sack"),
    "marked-on-arrival": RED + using("sack"),
    "marked-on-leaving": '**.forward.queue.typename = "CoDelQueue"\n**.ecn = true' + using("cubic"),
    "waiting-victims": '**.forward.queue.typename = "ChokeQueue"' + using("reno"),
    "hops": "seed-set = 1\n*.numLinks = 2\n**.lastLink = 1" + using("hpcc"),
    "datagrams": "**.load = 0\n**.rate = 1.3Mbps" + using("cbr"),
    "edge": '**.edge.typename = "RemarkingEdge"\n**.signal = "drop"\n**.estimates = true\n**.binTime = 0.1s\n'
    + "**.scheme.l = 0.2"
    + using("binomial"),
    "random-loss": "**.randomLoss = 0.03" + using("sack"),
}
ONLY_IN_INET = {
    "inets-tcp": using("inet"),
    "compound-queue": '**.forward.queue.typename = "RedDropperQueue"\n**.red.minth = 2\n**.red.wq = 0.5\n'
    + "**.bufferBdps = -1"
    + using("sack"),
    "raw-bytes": "**.sendRawBytes = true\n"
    + "".join(f'**.{check}Mode = "computed"\n' for check in ("crc", "checksum", "fcs")),
}


def packets(outcome):
    (file,) = outcome.folder.glob(f"*-{outcome.run}.packets.csv")
    return read_csv(file)


def assert_counts_are_the_results(outcome, warmup):
    rows, results = packets(outcome), outcome.results()
    times = [float(row["time_s"]) for row in rows]
    assert times == sorted(times)
    assert testbeds.of(results, "monitor", "packetTraceRows") == len(rows) > 1000

    seen, delivered, offered = set(), Counter(), 0
    for row in (row for row in rows if row["event"] == "deliver" and row["kind"] in ("data", "datagram")):
        packet = row["group"], row["flow"], row["sequence"] or row["time_s"]
        delivered[row["group"]] += packet not in seen and float(row["time_s"]) >= warmup
        seen.add(packet)
    for index, group in enumerate(results.groups):
        assert delivered[str(index)] == results.scalars[group, "packetsDelivered"]

    for link in (link.interface for link in results.links.values() if link.interface):
        here = [row for row in rows if row["place"] == testbeds.short(link) and float(row["time_s"]) >= warmup]
        count = Counter(row["event"] for row in here)
        offered += count["arrive"]
        if count["arrive"]:
            assert count["drop"] / count["arrive"] == pytest.approx(results.scalars[link, "lossProbability"], abs=1e-12)
            assert 0 <= results.scalars[link, "maxQueue"] - max(int(row["queue_packets"] or 0) for row in here) <= 1
    assert offered > 300

    # Each packet has one end, but for those that are still on their way.
    events = Counter(row["event"] for row in rows)
    assert (
        0 <= events["send"] - sum(events[end] for end in ("deliver", "drop", "loss", "discard")) < events["send"] / 20
    )
    return events


@pytest.mark.parametrize("case", [case for case in CASES if case != "edge"])
def test_counts_equal_the_scalars(lab, engine, case):
    events = assert_counts_are_the_results(lab.run(ALL + CASES[case] + BUSY, engine=engine), 0.5)
    assert (events["mark"] > 0, events["loss"] > 0) == (case.startswith("marked"), case == "random-loss")
    assert events["discard"] > 0 or case != "stopped"
    assert events["drop"] > 0 or case not in ("rcp", "stopped", "waiting-victims", "datagrams")


@pytest.mark.inet
@pytest.mark.parametrize("case", ONLY_IN_INET)
def test_counts_equal_the_scalars_with_inets_own_parts(lab, case):
    lines = ALL + ONLY_IN_INET[case] + BUSY.replace("**.forward.queue.packetCapacity = 12", "")
    assert_counts_are_the_results(lab.run(lines, engine="inet"), 0.5)


def test_counts_equal_the_scalars_in_a_testbed(lab, engine):
    lines = "sim-time-limit = 2s\n*.hostDatarate = 2Mbps\n*.delay = 3ms\n**.load = 0.4\n**.maxSize = 40\n"
    lines += "**.flowDelay = uniform(0ms, 5ms)\n**.leaf[*].ppp[*].queue.packetCapacity = 5\n*.hostsPerLeaf = 2\n"
    outcome = testbeds.run(lab, "LeafSpine", ALL + lines, engine=engine)
    assert assert_counts_are_the_results(outcome, 0)["drop"] > 0


def test_an_edge_drops_in_its_own_name(lab, engine):
    outcome = lab.run(ALL + CASES["edge"] + "warmup-period = 0s" + BUSY, engine=engine)
    assert_counts_are_the_results(outcome, 0)
    assert Counter(row["event"] for row in packets(outcome) if row["place"] == "group[0].edge").keys() == {"drop"}


def test_waits_and_resends_are_those_of_the_results(lab, engine):
    lines = '**.numFlows = 0\n**.load = 0\n**.traceFile = "one.csv"\nwarmup-period = 0s\nsim-time-limit = 9s'
    lab.write("one.csv", "start_s,size_packets\n0.1,20\n1,400\n")
    outcome = lab.run(ALL + lines + using("sack") + BUSY, "--flows", engine=engine)
    rows = [row for row in packets(outcome) if row["place"] in ("", "router[0].forward")]
    for flow in outcome.flows:
        own = [row for row in rows if row["flow"] == flow["flow"] and row["kind"] == "data"]
        assert sum(row["event"] == "send" for row in own) == int(flow["size_packets"]) + int(flow["resends"])
        last = max(float(row["time_s"]) for row in own if row["event"] == "deliver")
        assert last - float(flow["start_s"]) == pytest.approx(float(flow["fct_s"]), abs=1e-9)
    assert int(outcome.flows[1]["resends"]) > 0
    since, waits = {}, []
    for row in rows:
        packet = row["flow"], row["kind"], row["sequence"]
        if row["event"] == "arrive":
            since[packet] = float(row["time_s"])
        elif row["event"] == "depart":
            waits.append(float(row["time_s"]) - since[packet])
    assert statistics.mean(waits) == pytest.approx(outcome.link("meanQueueingDelay"), rel=1e-6)


@pytest.mark.inet
@pytest.mark.parametrize("case", [case for case in CASES if case != "random-loss"])
def test_both_engines_write_the_same(lab, case):
    def numbers(row):
        return [float(word) for cell in row.values() for word in cell.split() if word[0].isdigit()]

    def by_packet(engine):
        rows = packets(lab.run(ALL + CASES[case] + BUSY, engine=engine))
        return sorted(rows, key=lambda row: [row[name] for name in ("flow", "kind", "sequence", "event", "place")])

    embedded, inet = by_packet("embedded"), by_packet("inet")
    assert len(embedded) == len(inet) > 1000
    for ours, theirs in zip(embedded, inet, strict=True):
        assert [(name, cell) for name, cell in ours.items() if not cell[:1].isdigit()] == [
            (name, cell) for name, cell in theirs.items() if not cell[:1].isdigit()
        ]
        assert numbers(ours) == pytest.approx(numbers(theirs), rel=1e-4, abs=1e-6)


def test_the_header_is_shown_as_it_was_at_each_event(lab, engine):
    rows = packets(lab.run(ALL + '**.forward.queue.rateLaw = "C / 10"' + BUSY, engine=engine))
    own = [row for row in rows if row["flow"] == "0" and float(row["time_s"]) > 1 and "reverse" not in row["place"]]
    assert {(r["event"], r["kind"], r["RCP.rate"], r["RCP.reverseRate"], r["rate_bps"]) for r in own} == {
        ("send", "data", "0", "0", "310000"),
        ("arrive", "data", "0", "0", ""),
        ("depart", "data", "310000", "0", ""),
        ("deliver", "data", "310000", "0", ""),
        ("send", "ack", "0", "310000", ""),
        ("deliver", "ack", "0", "310000", ""),
    }


def test_flows_links_and_times_can_be_chosen(lab, engine):
    two = "*.numGroups = 2\n**.load = 0.1\n"
    whole = packets(lab.run(ALL + two + BUSY, engine=engine))
    choice = '*.group[1].packetTraceFlows = "0, 2..4"\n**.reverse.inPacketTrace = false\n'
    chosen = packets(lab.run(f"{choice}**.packetTraceStart = 1s\n**.packetTraceEnd = 2s\n{two}{BUSY}", engine=engine))
    assert len(chosen) > 100
    assert chosen == [
        row
        for row in whole
        if (row["group"] == "1" and row["flow"] in ("0", "2", "3", "4"))
        and ("reverse" not in row["place"] and 1 <= float(row["time_s"]) <= 2)
    ]


@pytest.mark.parametrize("samples", ["0s", "10s"])
def test_at_its_limit_it_is_the_start_of_the_whole_one_and_says_so(lab, engine, samples):
    whole = lab.run(ALL + BUSY, engine=engine)
    ini = lab.chain(f"{ALL}**.packetTraceLimit = 50kB\n*.sampleInterval = {samples}{BUSY}")
    done = lab.rcpsim("run", ini, "--engine", engine, "--out", "cut")
    cut, all_of_it = ((folder / "General-0.packets.csv").read_text() for folder in (lab.folder / "cut", whole.folder))
    assert 49_800 < len(cut) <= 50_000
    assert sorted(cut.splitlines()[:-9]) == sorted(
        all_of_it.splitlines()[: cut.count("\n") - 9]
    ) or all_of_it.startswith(cut)
    assert f"reached its limit in 1 of 1 runs, at {float(all_of_it[len(cut) :].partition(',')[0]):.4g} s" in done.stderr


@pytest.mark.parametrize("scheme", ["fq-codel", "virtual-avq", "remarking", "xcp"])
def test_it_changes_no_result_and_is_off_by_default(lab, engine, scheme):
    lines = "sim-time-limit = 2s\n" + script((1.5, "router[0]", "datarate", "3Mbps")) + SCHEME_RUNS[scheme]
    plain, traced = (lab.run(more + lines, engine=engine) for more in ("", ALL))
    assert plain.rows == [row for row in traced.rows if not row["name"].startswith("packetTrace")]
    assert not list(plain.folder.glob("*.packets.csv"))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ('**.packetTraceFlows = "first"', "numbers of flows are wanted"),
        ('**.packetTraceFlows = "5..2"', "a range must rise"),
        ('**.packetTraceFlows = "99999999999999999999"', "no group has a flow"),
        ("**.packetTraceEnd = 1s\n**.packetTraceStart = 2s", "must be above packetTraceStart"),
    ],
)
def test_a_mistake_has_its_line(lab, line, cause):
    done = lab.rcpsim("run", lab.chain(line + BUSY).name)
    assert (done.returncode, done.stderr[:21], cause in done.stderr) == (2, "rcpsim: study.ini:3: ", True), done.stderr


def test_a_flow_that_never_starts_gets_a_warning(lab):
    assert "the packet trace is empty" in lab.rcpsim("run", lab.chain('**.packetTraceFlows = "900"' + BUSY)).stderr


def test_it_follows_its_run_to_a_new_number_and_goes_with_it(lab):
    def run(lines):
        done = lab.rcpsim("run", lab.chain(lines + BUSY), "--out", "out")
        assert done.returncode == 0, done.stderr
        return done.stdout, {file.name: file.read_bytes() for file in lab.folder.glob("out/*.packets.csv")}

    _, first = run(ALL + "**.alpha = ${alpha=0.4}")
    said, more = run(ALL + "**.alpha = ${alpha=0.2, 0.4}")
    assert "1 of them earlier" in said
    assert more["General-1.packets.csv"] == first["General-0.packets.csv"] != more["General-0.packets.csv"]
    assert run("**.alpha = ${alpha=0.2, 0.4}")[1] == {}


@pytest.mark.inet
def test_plain_opp_run_writes_it_beside_the_scalars(lab):
    assert lab.opp_run(lab.chain(ALL + BUSY)).returncode == 0
    (scalars,) = lab.folder.glob("results/*.sca")
    assert len(read_csv(scalars.with_suffix(".packets.csv"))) > 1000


def test_the_report_draws_sequences_losses_and_rates(lab, engine):
    sweep = '**.protocol = ${protocol="rcp", "sack"}\n**.packetTraceFlows = "0"\n**.numFlows = 2\n**.load = 0\n'
    sweep += '**.forward.queue.rateLaw = "0.6 * C"\nsim-time-limit = 1s\nreport-figures = packet-trace'
    outcome = lab.run(sweep + BUSY, engine=engine)
    assert lab.rcpsim("report", outcome.folder).returncode == 0
    points = read_csv(outcome.folder / "figures" / "General-packet-trace.csv")
    for run, panel in zip(outcome.by_run(), ("RCP, flow 0", "TCP (SACK), flow 0"), strict=True):
        data = [row for row in packets(run) if row["kind"] == "data"]
        drawn = {
            name: [float(p["value"]) for p in points if (p["panel"], p["name"]) == (panel, name)]
            for name in ("sent", "resent", "lost", "told")
        }
        assert drawn["lost"] == [int(row["sequence"]) for row in data if row["event"] == "drop"] != []
        assert drawn["sent"] == list(range(len(drawn["sent"])))
        assert len(drawn["sent"] + drawn["resent"]) == sum(row["event"] == "send" for row in data)
        assert set(drawn["told"]) == ({1.86} if panel.startswith("RCP") else set())
    assert "Packets of the traced flows" in (outcome.folder / "index.html").read_text()
