#include <filesystem>
#include <fstream>
#include <random>

#include "Support.h"
#include "embedded/Simulation.h"

namespace test {
namespace {

using namespace embedded;
using namespace rcp;
using Target = Scenario::Change::Target;

Parameters wire(double rate, double delay, double buffer = -1, double loss = 0) {
    return {{"datarate", rate},     {"delay", delay},     {"packetCapacity", buffer},
            {"dataCapacity", -1.0}, {"randomLoss", loss}, {"down", 0.0}};
}

std::string traceFile() {
    std::string path = testing::TempDir() + "folding-" + std::to_string(getpid()) + ".trace";
    std::ofstream(path) << "1\n1\n2\n5\n5\n5\n8\n";
    return path;
}

/// Its rates and delays are round, so that many packets reach a queue in the same picosecond.
class RandomScenario {
public:
    explicit RandomScenario(std::uint64_t seed) : random_(seed), hasHosts_(below(2) == 0), hasRcp_(below(2) == 0) {
        made.end = 400ms;
        made.warmup = oneOf<Time>({0ms, 50ms});
        made.sampleInterval = oneOf<Time>({1ms, 7ms, 100ms});
        made.seed = below(100);
        made.monitor = {"m", "", with(monitor(), {{"timescale", 0.05}})};
        made.hostCount = hasHosts_ ? 2 + below(5) : 0;
        addSwitches();
        for (std::size_t count = 1 + below(4); count > 0; --count) {
            addGroup();
        }
        for (std::size_t count = below(8); count > 0; --count) {
            addChange();
        }
    }

    std::size_t below(std::size_t end) { return random_() % end; }

    Scenario made;

private:
    template <typename T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

    std::size_t addNode(bool forwards) {
        made.graph.nodes.push_back({"n" + std::to_string(made.graph.nodes.size()), forwards});
        made.nodes.push_back({{"label", ""}, {"x", -1.0}, {"y", -1.0}});
        return made.nodes.size() - 1;
    }

    std::size_t anySwitch() { return made.hostCount + below(switches_); }

    void addSwitches() {
        while (made.nodes.size() < made.hostCount) {
            addNode(false);
        }
        addNode(true);
        for (const std::size_t count = 2 + below(4); switches_ < count; ++switches_) {
            const std::size_t older = anySwitch();
            addCable(older, addNode(true));
        }
        for (std::size_t more = oneOf<std::size_t>({0, 0, 1, 3}); more > 0; --more) {
            if (const std::size_t from = anySwitch(), to = anySwitch(); from != to) {
                addCable(from, to);
            }
        }
        for (std::size_t host = 0; host < made.hostCount; ++host) {
            addCable(host, anySwitch());
        }
    }

    void addCable(std::size_t one, std::size_t other) {
        const double delay = oneOf({0.0, 1e-6, 0.001, 0.001, 0.002, 0.002, 0.008});
        for (const Graph::Link ends : {Graph::Link{one, other}, Graph::Link{other, one}}) {
            const std::string module = "link" + std::to_string(made.links.size());
            Parameters own = wire(oneOf({4e6, 8e6, 16e6}), delay, oneOf({3.0, 20.0, -1.0}), oneOf({0.0, 0.0, 0.02}));
            if (below(12) == 0) {
                own = with(own, {{"deliveryTrace", traceFile()},
                                 {"assumedCapacity", "recent"},
                                 {"capacityWindow", 0.01},
                                 {"ownDatarate", 8e6}});
            }
            changeable_.push_back(made.links.size());
            made.graph.links.push_back(ends);
            made.links.push_back({module, own, anyQueue(module + ".queue"), below(2) == 0});
        }
    }

    std::optional<Scenario::Module> anyQueue(const std::string& path) {
        const std::string scheme = hasRcp_ ? "rcp" : oneOf<std::string>({"", "", "red", "choke", "xcp", "fq-codel"});
        const Parameters codel{
            {"target", 0.002}, {"interval", 0.02}, {"marks", 0.0}, {"numQueues", 4.0}, {"quantum", 1000.0}};
        const std::map<std::string, Parameters> settings{
            {"rcp", with(rcpQueue(), {{"initialRtt", 0.004}, {"initialRateShare", 0.5}, {"maxUpdateInterval", 0.002}})},
            {"red", with(redQueue(), {{"minThreshold", 2.0}})},
            {"choke", with(redQueue(), {{"minThreshold", 2.0}})},
            {"xcp", xcpQueue()},
            {"fq-codel", codel}};
        return scheme.empty() ? std::nullopt : std::optional(Scenario::Module{path, scheme, settings.at(scheme)});
    }

    // As in a Chain: a node that only sends and receives, behind bare links. Some groups share one.
    std::size_t anyEnd(std::size_t atSwitch) {
        if (below(3) == 0) {
            return atSwitch;
        }
        if (stubs_.count(atSwitch) == 0 || below(2) == 0) {
            const std::size_t stub = stubs_[atSwitch] = addNode(false);
            const Parameters own = wire(oneOf({8e6, 800e6, 800e6, 1e16}), oneOf({0.0, 0.0, 0.001, 0.02}));
            made.graph.links.insert(made.graph.links.end(), {{stub, atSwitch}, {atSwitch, stub}});
            made.links.insert(made.links.end(), 2, {"", own});
        }
        return stubs_[atSwitch];
    }

    void addGroup() {
        const std::string path = "g" + std::to_string(made.groups.size());
        const std::string protocol = hasRcp_ ? oneOf<std::string>({"rcp", "rcp", "r-tcp", "sack", "cbr"})
                                             : oneOf<std::string>({"sack", "sack", "reno", "cbr"});
        const bool isUdp = protocol == "cbr";
        const Parameters traffic = with(group(), {{"numFlows", oneOf({1.0, 2.0, 5.0})},
                                                  {"startSpread", oneOf({0.0, 0.01})},
                                                  {"load", isUdp ? 0 : oneOf({0.0, 0.3})},
                                                  {"concurrentFlows", isUdp ? 0 : oneOf({0.0, 2.0})},
                                                  {"meanSize", 5.0},
                                                  {"rate", isUdp ? 2e6 : 0},
                                                  {"synTimeout", 0.04},
                                                  {"minRto", 0.04},
                                                  {"watchFlows", 1.0},
                                                  {"flowDelayShape", "uniform"},
                                                  {"flowDelayOffset", oneOf({0.0, 0.0, 0.001})},
                                                  {"flowDelayScale", oneOf({0.0, 0.0, 0.003})},
                                                  {"sources", "all"},
                                                  {"destinations", "all"},
                                                  {"pattern", oneOf<std::string>({"uniform", "permutation"})},
                                                  {"fanIn", 0.0},
                                                  {"burstInterval", 0.0}});
        const Parameters sender = with(rcpSender(), {{"delayedAcks", oneOf({0.0, 1.0})},
                                                     {"ackDelay", 0.004},
                                                     {"ecn", oneOf({0.0, 1.0})},
                                                     {"onTime", 1.0},
                                                     {"offTime", 0.0},
                                                     {"periodDistribution", "constant"},
                                                     {"periodShape", 2.0}});
        const std::size_t from = below(switches_);
        const std::size_t to = (from + 1 + below(switches_ - 1)) % switches_;
        made.groups.push_back({{path, "", traffic},
                               hasHosts_ ? 0 : anyEnd(from),
                               hasHosts_ ? 0 : anyEnd(to),
                               mbps(4),
                               {path + ".scheme", protocol, sender}});
    }

    void addChange() {
        const Time time = 1ms * below(400);
        const std::size_t link = changeable_[below(changeable_.size())];
        const std::string name = oneOf<std::string>({"datarate", "datarate", "packetCapacity", "down", "numFlows"});
        if (name == "numFlows") {
            made.changes.push_back({time, Target::Group, below(made.groups.size()), name, oneOf({0.0, 3.0})});
        } else if (!made.links[link].parameters.has("deliveryTrace")) {
            const double value = name == "datarate" ? oneOf({0.0, 1e6, 32e6}) : oneOf({0.0, 1.0});
            made.changes.push_back({time, Target::Link, link, name, value});
            made.changes.push_back({time + 20ms, Target::Link, link, name, made.links[link].parameters.number(name)});
        }
    }

    std::mt19937_64 random_;
    bool hasHosts_;
    bool hasRcp_;
    std::size_t switches_ = 1;
    std::vector<std::size_t> changeable_;
    std::map<std::size_t, std::size_t> stubs_;
};

/// All results and snapshots, to the last bit.
struct Outcome {
    Outcome(const Scenario& scenario, Folding folding, const std::vector<Time>& stops) {
        Results results;
        Simulation simulation(scenario, schemes(), results, folding);
        for (const Time stop : stops) {
            simulation.advanceTo(stop);
            for (const Snapshot::Link& link : simulation.snapshot(1000).links) {
                add("snapshots", static_cast<double>(link.waiting));
                add("snapshots", link.measured.utilization);
                for (const Snapshot::Packet& packet : link.onWire) {
                    add("snapshots", toSeconds(packet.arrival));
                }
            }
        }
        simulation.finish();
        hopsFolded = simulation.hopsFolded();
        for (const auto& [name, value] : results.scalars) {
            add(name, value);
        }
        for (const auto& [name, values] : results.vectors) {
            std::for_each(values.begin(), values.end(), [&, &name = name](double value) { add(name, value); });
        }
    }

    std::string differences(const Outcome& other) const {
        std::string names;
        for (const auto& [name, values] : numbers) {
            names += other.numbers.count(name) != 0 && other.numbers.at(name) == values ? "" : name + " ";
        }
        return names;
    }

    void add(const std::string& name, double value) { numbers[name].push_back(std::isnan(value) ? -1 : value); }

    std::map<std::string, std::vector<double>> numbers;
    std::uint64_t hopsFolded = 0;
};

// Each round of 8 ms brings 10,000 packets to a link that can send 8.
TEST(Folding, DropsAFloodAsItComes) {
    Scenario scenario;
    scenario.end = scenario.sampleInterval = 20ms;
    scenario.monitor = {"m", "", monitor()};
    scenario.graph = {{{"a"}, {"b"}}, {{0, 1}, {1, 0}}};
    scenario.links = {{"link", wire(8e6, 0.008, 10)}, {"back", wire(8e6, 0.008)}};
    const Parameters flood = with(group(), {{"numFlows", 1.0},
                                            {"rate", 1e10},
                                            {"startSpread", 0.0},
                                            {"flowDelayShape", "uniform"},
                                            {"flowDelayOffset", 0.0},
                                            {"flowDelayScale", 0.0}});
    const Parameters steady{
        {"onTime", 1.0}, {"offTime", 0.0}, {"periodDistribution", "constant"}, {"periodShape", 2.0}};
    scenario.groups.push_back({{"g", "", flood}, 0, 1, mbps(8), {"g.scheme", "cbr", steady}});
    const Outcome folded(scenario, Folding::Always, {});
    EXPECT_EQ(folded.differences({scenario, Folding::Never, {}}), "");
    EXPECT_EQ(folded.numbers.at("g.packetsDelivered"), std::vector{12.0});
    EXPECT_GT(folded.hopsFolded, 0U);
}

TEST(Folding, ChangesNoResultAndNoSnapshot) {
    std::map<Folding, int> timesFolded;
    EXPECT_PROPERTY([&] {
        RandomScenario random(*rc::gen::noShrink(rc::gen::resize(100, rc::gen::arbitrary<std::uint64_t>())));
        const Scenario& scenario = random.made;
        const std::vector<Time> stops{100us * random.below(1000), 100ms + 1ms * random.below(300)};
        const Outcome unfolded(scenario, Folding::Never, stops);
        RC_ASSERT(unfolded.hopsFolded == 0U);
        for (const Folding folding : {Folding::Always, Folding::WhereItPays}) {
            const Outcome folded(scenario, folding, stops);
            timesFolded[folding] += folded.hopsFolded > 100 ? 1 : 0;
            RC_ASSERT(folded.differences(unfolded) + unfolded.differences(folded) == "");
        }
    });
    EXPECT_GT(timesFolded[Folding::Always], 60);
    EXPECT_GT(timesFolded[Folding::WhereItPays], 10);
    std::filesystem::remove(traceFile());
}

}  // namespace
}  // namespace test
