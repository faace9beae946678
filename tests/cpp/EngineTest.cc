#include <sstream>

#include "Allocations.h"
#include "Support.h"
#include "embedded/ScenarioJson.h"
#include "embedded/Simulation.h"

namespace test {
namespace {

using namespace embedded;
using namespace rcp;

Link* const endOfRoute = nullptr;

Scenario::Link link(double megabits, double delay, double packetCapacity = -1, double dataCapacity = -1) {
    return {"",
            {{"datarate", megabits * 1e6},
             {"delay", delay},
             {"packetCapacity", packetCapacity},
             {"dataCapacity", dataCapacity},
             {"randomLoss", 0.0},
             {"down", 0.0}}};
}

Scenario ofOne(const Scenario::Link& link) {
    Scenario scenario;
    scenario.links = {link};
    return scenario;
}

Scenario dumbbell(const std::string& protocol, const Parameters& traffic, double end, double buffer,
                  std::uint64_t seed = 0) {
    Scenario scenario;
    scenario.end = scenario.sampleInterval = fromSeconds(end);
    scenario.seed = seed;
    scenario.monitor = {"m", "", with(monitor(), {{"timescale", end / 2}})};
    scenario.graph = {{{"a"}, {"b"}}, {{0, 1}, {1, 0}}};
    scenario.links = {{"link", link(10, 0.01, buffer).parameters, {{"queue", "rcp", rcpQueue()}}}, link(10, 0.01)};
    const Parameters own =
        with(traffic, {{"flowDelayShape", "uniform"}, {"flowDelayOffset", 0.0}, {"flowDelayScale", 0.0}});
    scenario.groups.push_back({{"g", "", own}, 0, 1, mbps(10), {"g.scheme", protocol, rcpSender()}});
    return scenario;
}

std::map<std::string, double> run(const Scenario& scenario) {
    Results results;
    Simulation(scenario, schemes(), results).run();
    return results.scalars;
}

Scenario read(const std::string& json) {
    std::istringstream text(json);
    return readScenario(text);
}

TEST(ScenarioJson, ReadsNumbersTextAndBytes) {
    const Scenario scenario = read(R"({"version": 1, "end": 1.5e3, "seed": 9007199254740993,
        "nodes": [{"name": "a \"b\"\n", "forwards": true}, {"name": [99, 233], "forwards": false}],
        "links": [{"from": 1, "to": 0, "queue": {"scheme": "rcp", "parameters": {"alpha": 3}}}]})");
    EXPECT_EQ(scenario.end, 1500s);
    EXPECT_EQ(scenario.seed, 9007199254740993U);
    EXPECT_EQ(scenario.graph.nodes.at(0).name, "a \"b\"\n");
    EXPECT_EQ(scenario.graph.nodes.at(1).name, "c\xE9");
    EXPECT_EQ(scenario.graph.links.at(0).from, 1U);
    EXPECT_EQ(scenario.links.at(0).queue->parameters.number("alpha"), 3);
}

TEST(ScenarioJson, RefusesWhatItCannotUse) {
    for (const char* json : {"", R"({"version": 1, "end": ")", R"({"version": 2})", R"({"end": 1})",
                             R"({"version": 1, "end": "1s"})", R"({"version": 1, "links": [{"from": 0, "to": 1}]})"}) {
        EXPECT_THROW(read(json), std::runtime_error) << json;
    }
}

TEST(Link, LeavesPppFramingOutOfItsDataCapacity) {
    for (const auto& [capacity, accepted] : {std::pair{1986, 3}, {1985, 2}}) {
        Pool<Packet> packets;
        Flow flow;
        DeliveryTraces traces;
        Link wire(ofOne(link(8, 0, -1, capacity)), 0, schemes(), packets, traces);
        for (int i = 0; i < 5; ++i) {
            Packet* packet = packets.take();
            packet->flow = &flow;
            packet->nextHop = &endOfRoute;
            packet->view.length = 1000;
            wire.offer(0s, packet);
        }
        int count = 0;
        for (; wire.nextArrival() != never; ++count) {
            wire.takeArrival(wire.nextArrival());
        }
        EXPECT_EQ(count, accepted) << "one on the link, and 993 B for each that waits";
    }
}

// Against the textbook recursion: a packet starts when it has arrived and the one before has left.
TEST(Link, ConservesBytesAndKeepsExactTime) {
    EXPECT_PROPERTY([] {
        const auto capacity = *rc::gen::inRange<std::size_t>(1, 10);
        Pool<Packet> packets;
        Flow flow;
        DeliveryTraces traces;
        Link wire(ofOne(link(8, 0.003, static_cast<double>(capacity))), 0, schemes(), packets, traces);
        std::deque<std::pair<Time, Bytes>> expected;
        std::vector<Time> starts;
        Time now{};
        Time idleAt{};
        const auto takeArrivals = [&](Time until) {
            while (wire.nextArrival() <= until) {
                const Time at = wire.nextArrival();
                RC_ASSERT(std::pair(at, wire.takeArrival(at)->view.length) == expected.at(0));
                expected.pop_front();
            }
        };
        for (int i = 0; i < 100; ++i) {
            now += 1us * *rc::gen::inRange(0, 1500);
            takeArrivals(now);
            Packet& packet = *packets.take();
            packet.flow = &flow;
            packet.nextHop = &endOfRoute;
            packet.view.length = *rc::gen::inRange<Bytes>(47, 1500);
            const auto waiting = std::count_if(starts.begin(), starts.end(), [&](Time start) { return start > now; });
            wire.offer(now, &packet);
            if (static_cast<std::size_t>(waiting) < capacity) {
                starts.push_back(std::max(now, idleAt));
                idleAt = starts.back() + 1us * packet.view.length;
                expected.emplace_back(idleAt + 3ms, packet.view.length);
            }
        }
        takeArrivals(100s);
        RC_ASSERT(expected.empty());
    });
}

TEST(Simulation, DeliversEveryOfferedPacketExactlyOnce) {
    EXPECT_PROPERTY([] {
        const Parameters traffic = with(
            group(),
            {{"load", *rc::gen::inRange(20, 200) / 100.0}, {"stopTime", 2.0}, {"maxSize", 500.0}, {"synTimeout", 0.1}});
        const std::string protocol = *rc::gen::element<std::string>("rcp", "sack", "r-tcp", "reno");
        auto scalars = run(dumbbell(protocol, traffic, 600, *rc::gen::inRange(1, 50), *rc::gen::inRange(0U, 1000U)));
        RC_ASSERT(scalars.at("g.flowsUnfinished") == 0);
        RC_ASSERT(std::round(scalars.at("g.offeredLoad") * 2 * 1250) == scalars.at("g.packetsDelivered"));
        RC_ASSERT(scalars.at("link.utilization") * 10e6 >= scalars.at("g.throughput"));
    });
}

TEST(Simulation, GivesOneResultForOneSeed) {
    const Parameters traffic = with(group(), {{"load", 0.9}, {"maxSize", 200.0}, {"stopTime", 10.0}});
    const auto first = run(dumbbell("rcp", traffic, 60, 10, 1));
    const auto second = run(dumbbell("rcp", traffic, 60, 10, 1));
    for (const auto& [name, value] : first) {
        EXPECT_TRUE(value == second.at(name) || (std::isnan(value) && std::isnan(second.at(name)))) << name;
    }
    EXPECT_NE(first.at("g.afct"), run(dumbbell("rcp", traffic, 60, 10, 2)).at("g.afct"));
}

// 12.5 Mbit/s into 10 leaves 312.5 packets a second waiting, and 12.5 fill the link's 10 ms.
TEST(Simulation, ShowsItsStateAndTakesChangesBetweenSteps) {
    Scenario scenario =
        dumbbell("cbr", with(group(), {{"numFlows", 1.0}, {"rate", 12.5e6}, {"startSpread", 0.0}}), 4, -1);
    scenario.groups[0].sender.parameters = {
        {"onTime", 1.0}, {"offTime", 0.0}, {"periodDistribution", "constant"}, {"periodShape", 2.0}};
    Results results;
    Simulation simulation(scenario, schemes(), results);
    simulation.advanceTo(1s);
    Snapshot seen = simulation.snapshot();
    EXPECT_EQ(seen.time, 1s);
    EXPECT_EQ(seen.links[0].waiting, 312);
    EXPECT_EQ(seen.links[0].underWay, 14) << "with the one that has just begun";
    EXPECT_EQ(seen.groups[0].packetsDelivered, 1237);
    EXPECT_EQ(seen.links[0].measured.utilization, 1);
    EXPECT_EQ(simulation.snapshot(100).links[0].waitingGroups.size(), 312U / 4);

    using Target = Scenario::Change::Target;
    EXPECT_EQ(simulation.apply({0s, Target::Link, 0, "datarate", 20e6}), 1s + Time{1});
    EXPECT_EQ(simulation.apply({3s, Target::Group, 0, "numFlows", 0.0}), 3s);
    EXPECT_THROW(simulation.apply({2s, Target::Link, 1, "datarate", 1e6}), InputError) << "it is not measured";
    EXPECT_THROW(simulation.apply({2s, Target::Link, 0, "delay", 1.0}), InputError);
    EXPECT_THROW(simulation.apply({2s, Target::Group, 1, "numFlows", 1.0}), InputError);
    simulation.advanceTo(2s);
    seen = simulation.snapshot();
    EXPECT_EQ(seen.links[0].capacity, mbps(20));
    EXPECT_EQ(seen.links[0].waiting, 0);
    EXPECT_EQ(seen.groups[0].activeFlows, 1);
    simulation.advanceTo(100s);
    seen = simulation.snapshot();
    EXPECT_EQ(seen.time, 4s);
    EXPECT_EQ(seen.groups[0].activeFlows, 0);
}

// A packet leaves every 0.8 ms, and is under way for 10.8.
TEST(Simulation, ShowsWherePacketsAreAndWhatTheyCarry) {
    Results results;
    Simulation simulation(dumbbell("rcp", with(group(), {{"numFlows", 1.0}}), 10, 100), schemes(), results);
    simulation.advanceTo(5s);
    EXPECT_TRUE(simulation.snapshot().links[0].onWire.empty());
    const Snapshot seen = simulation.snapshot(100);
    const std::vector<Snapshot::Packet>& data = seen.links[0].onWire;
    ASSERT_EQ(data.size(), seen.links[0].underWay);
    EXPECT_NEAR(data[1].along - data[2].along, 0.8 / 10.8, 0.002);
    EXPECT_NEAR(data[1].rate.bps(), 10e6, 0.3e6);
    EXPECT_EQ(seen.links[1].onWire.at(0).kind, PacketKind::Ack);
    EXPECT_NEAR(seen.links[1].onWire.at(0).rate.bps(), 10e6, 0.3e6);
    EXPECT_EQ(seen.links[0].fairShare, 10e6);

    const std::vector<Snapshot::Packet> few = simulation.snapshot(4).links[0].onWire;
    EXPECT_GE(few.size(), 4U);
    EXPECT_LE(few.size(), 6U);
    simulation.advanceTo(5s + 500us);
    const std::vector<Snapshot::Packet> later = simulation.snapshot(4).links[0].onWire;
    EXPECT_TRUE(
        std::any_of(later.begin(), later.end(), [&](const auto& each) { return each.arrival == few[2].arrival; }));
}

TEST(Simulation, AllocatesNothingPerPacket) {
    const auto allocations = [](double end) {
        const Scenario spec = dumbbell("rcp", with(group(), {{"numFlows", 5.0}}), end, 1000);
        const long before = allocationCount();
        EXPECT_GT(run(spec).at("g.packetsDelivered"), 1000 * end);
        return allocationCount() - before;
    };
    schemes();
    EXPECT_LT(allocations(200) - allocations(20), 5) << "for 225,000 more packets";
}

}  // namespace
}  // namespace test
