"""Whatever is chosen and turned in the page, the ini file that it saves gives the same results."""

from itertools import zip_longest

import pytest
from playing import assert_repeats, page_of, play

from rcpsim.lab.choices import protocols, queue_types

ADAPTING = [name for name, sender in protocols().items() if "needsRate" not in sender.properties]
QUEUES = [name for name in queue_types() if name not in ("ResizableQueue", "ExpeditingQueue")]
EVERY_KNOB = (
    "turn=0,beta,all,0.3&turn=1.5,flows,0,5&turn=2.25,rate,all,2500000&turn=3,buffer,all,7&turn=3,alpha,all,0.7"
    "&turn=4.0001,law,all,q>0%26%26y<C ? R : R*(1%2BT/d*(alpha*(C-y)-beta*q/d)/C)&turn=6,law,all,&turn=7,flows,0,1"
)


def in_pairs(names):
    return zip_longest(names[::2], names[1::2], fillvalue=names[0])


def assert_both_repeat(lab, every):
    for saved in every:
        for config in ("General", "Rival"):
            assert_repeats(lab, saved, config)


def test_every_protocol_runs_as_in_the_native_engine(lab):
    addresses = [f"lesson=Sandbox&protocol={one}&rival={other}&turn=3,flows,0,5" for one, other in in_pairs(ADAPTING)]
    assert_both_repeat(lab, play(lab, page_of(lab), *addresses, seconds=6))


def test_every_queue_runs_as_in_the_native_engine(lab):
    addresses = [
        f"lesson=Gains&rtt=0.05&protocol=cubic&queue={one}&rival=dctcp&rivalQueue={other}&turn=3,buffer,0,30"
        for one, other in in_pairs(QUEUES)
    ]
    assert_both_repeat(lab, play(lab, page_of(lab), *addresses, seconds=9))


@pytest.mark.parametrize("lesson", ["MaxMin", "Incast"])
def test_every_knob_becomes_a_line_of_the_script(lab, lesson):
    assert_both_repeat(lab, play(lab, page_of(lab), f"lesson={lesson}&rival=linux-cubic&{EVERY_KNOB}"))


def test_a_script_too_long_for_an_ini_file_comes_beside_it(lab):
    turns = "&".join(
        f"turn={step / 50},rate,all,{1e6 + 1000 * step}&turn={step / 50},buffer,all,{step}" for step in range(1, 80)
    )
    (saved,) = play(lab, page_of(lab), f"lesson=Incast&rival=cubic&{turns}")
    assert_both_repeat(lab, [saved])
    assert (saved.folder / "Incast-lab-General.xml").read_text().count("dataCapacity") == 9


def test_a_lessons_script_reaches_another_rcp_router_but_not_pie(lab):
    (saved,) = play(lab, page_of(lab), "lesson=Gains&queue=CoexistenceQueue&rival=cubic&rivalQueue=PieQueue")
    assert_both_repeat(lab, [saved])
    rates = saved.values("router[0].forward.queue", "fairRate", 15, 20)
    assert max(rates) > 2 * min(rates)
    assert "par='alpha'" not in saved.ini.read_text().partition("[Config Rival]")[2]


@pytest.mark.inet
@pytest.mark.parametrize(("lesson", "link"), [("MaxMin", "Chain.router[1].forward"), ("Incast", "Star.switch.ppp[4]")])
def test_inet_follows_the_script(lab, lesson, link):
    (saved,) = play(lab, page_of(lab), f"lesson={lesson}&rival=sack&{EVERY_KNOB}")
    rcp, tcp = (lab.run(saved.ini, "-c", config, engine="inet").results() for config in ("General", "Rival"))
    group = f"{link.partition('.')[0]}.group[0]"
    assert list(rcp.vectors[group, "deliveryRate:vector"][1]) == pytest.approx(saved.values("group[0]", "deliveryRate"))
    # TCP's runs on the two engines part when two simultaneous events swap, so only the script's own effect is judged.
    times, lengths = tcp.vectors[link, "queueLength:vector"]
    assert 5 <= max(length for time, length in zip(times, lengths, strict=True) if time > 3.5) <= 7


def test_a_resizable_queue_is_drop_tail_until_a_script_changes_it(lab, engine):
    study = """
        sim-time-limit = 6s
        *.router[0].datarate = 2Mbps
        *.group[0].protocol = "sack"
        *.group[0].numFlows = 3
        **.forward.queue.packetCapacity = 30
        **.forward.queue.typename = "{}"
        """
    stock, resizable = (lab.run(study.format(name), engine=engine) for name in ("DropTailQueue", "ResizableQueue"))
    assert stock.link("lossProbability") == resizable.link("lossProbability") > 0
    assert stock.group("packetsDelivered") == resizable.group("packetsDelivered")
    command = "<set-param t='3s' module='router[0].forward.queue' par='packetCapacity' value='5'/>"
    script = f'*.scenarioManager.script = xml("<s>{command}</s>")\n'
    shrunk = lab.run(study.format("ResizableQueue") + script, engine=engine)
    assert max(shrunk.vector("router[0].forward", "queueLength", 0, 3)) > 25
    assert max(shrunk.vector("router[0].forward", "queueLength", 3.5)) == 5


def test_a_study_with_its_own_network_and_files_travels_whole(lab, engine):
    lab.write(
        "net/mine/Line.ned",
        """
        package mine;
        import rcpsim.networks.*;
        network Line extends Testbed {
            submodules:
                host[3]: Host;
                switch: Switch { label = "</script><b>hub"; }
            connections:
                for i=0..2 { host[i].pppg++ <--> Wire { delay = default((i + 1) * 2ms); } <--> switch.pppg++; }
        }
        """,
    )
    lab.write("net/mine/Wire.ned", "package mine;\nchannel Wire extends rcpsim.networks.Cable { datarate = 2Mbps; }")
    lab.write("net/mine/Secret.ned", "package mine;\nmodule Secret {}")
    lab.write("data/my flows.csv", "start_s;size_packets;source;destination\n0,5;40;0;2\n0,6;15;1;2\n")
    lab.write(
        "data/cut.xml",
        "<s><set-channel-param t='1s' src-module='host[0]' dest-module='switch' par='datarate' value='1Mbps'/></s>",
    )
    study = lab.write(
        "study/mine.ini",
        """
        [General]
        network = mine.Line
        ned-path = ../net
        sim-time-limit = 4s
        *.numGroups = 2
        *.group[0].traceFile = "../data/my flows.csv"
        *.group[0].traceGroup = -1
        *.group[1].numFlows = ${flows=1, 2}
        **.queue.packetCapacity = 30
        *.scenarioManager.script = xmldoc("../data/cut.xml")
        """,
    )
    page = page_of(lab, study, "-r", "1")
    plain, turned = play(lab, page, "", "rtt=0.04&rival=bbr&turn=2,rate,3,500000&turn=2,flows,1,4")
    assert_repeats(lab, plain, "General", study, "-r", "1")
    assert str(lab.folder) not in turned.ini.read_text()
    assert sorted(file.name for file in turned.folder.rglob("*.ned")) == ["Line.ned", "Wire.ned"]
    for folder in ("net", "data", "study"):
        (lab.folder / folder).rename(lab.folder / f"{folder}.gone")
    assert_both_repeat(lab, [turned])
    assert lab.run(turned.ini, engine=engine).scalar("Line.group[0]", "flowsCompleted") == 2


def test_a_study_with_traces_edges_and_reverse_traffic_repeats(lab):
    lab.write("link.trace", "".join(f"{time}\n" for time in range(3, 1000, 7)))
    study = lab.chain(
        """
        sim-time-limit = 5s
        warmup-period = 1s
        *.numLinks = 2
        *.router[*].datarate = 3Mbps
        *.router[0].reverseDatarate = 1Mbps
        *.router[*].delay = 10ms
        *.router[1].forward.deliveryTrace = "link.trace"
        *.router[0].forward.queue.typename = "RedQueue"
        *.numGroups = 3
        *.group[0].lastLink = 1
        *.group[0].numFlows = 2
        *.group[0].flowDelay = uniform(0ms, 10ms)
        *.group[1].protocol = "cbr"
        *.group[1].rate = 200kbps
        *.group[1].numFlows = 1
        *.group[2].protocol = "sack"
        *.group[2].reverse = true
        *.group[2].load = 0.2
        *.group[2].edge.typename = "RemarkingEdge"
        *.group[2].scheme.ecn = true
        **.queue.alpha = 0.1
        """
    )
    address = "rival=reno&rivalQueue=PieQueue&turn=1,rate,all,2000000&turn=2,buffer,1,5"
    (saved,) = play(lab, page_of(lab, study), address)
    assert_both_repeat(lab, [saved])
    # The gain that was meant for RCP does not reach PIE.
    assert "*.router[1].forward.queue.alpha = default" in saved.ini.read_text().partition("[Config Rival]")[2]


def test_a_data_centre_plays_in_its_own_time(lab):
    lines = """
        [General]
        network = rcpsim.networks.FatTree
        sim-time-limit = 2ms
        *.k = 4
        *.hostDatarate = 10Gbps
        *.delay = 2us
        *.group[0].load = 0.4
        """
    study = lab.write("tree.ini", lines)
    assert_both_repeat(lab, play(lab, page_of(lab, study), "rival=hpcc&turn=0.0005,rate,all,5e9&turn=0.001,flows,0,8"))
