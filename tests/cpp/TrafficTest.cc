#include "Support.h"
#include "rcp/traffic/FlowGenerator.h"

namespace test {
namespace {

using namespace rcp;
using Flows = std::vector<std::pair<Time, std::int64_t>>;

Flows generate(const Parameters& parameters, std::uint64_t seed = 0, int index = 0) {
    FlowGenerator generator(parameters, {mbps(100)}, seed, index, [](Random& /*random*/) { return 0s; });
    Flows flows;
    while (generator.nextStart() < 100s) {
        const FlowSpec flow = generator.take();
        flows.emplace_back(flow.start, flow.size);
    }
    return flows;
}

TEST(SizeDistribution, DrawsItsOwnMean) {
    const struct {
        const char* name;
        double mean, shape, maxSize, expected;
    } table[] = {
        {"pareto", 25, 3, -1, 25},         {"pareto", 25, 1.2, 1000, 18.04},  // 25 - 5 (25/6) (25/6000)^0.2
        {"exponential", 2, 0, -1, 2.213},                                     // 1 + 2 exp(-1/2), since no flow is empty
        {"exponential", 30, 0, 30, 18.98}, {"constant", 2.5, 0, -1, 2.5},    {"constant", 50, 0, 10, 10},
        {"uniform", 30, 0, -1, 30},        {"uniform", 11, 0, 11, 8.5},
    };
    for (const auto& row : table) {
        const SizeDistribution sizes(with(
            group(),
            {{"sizeDistribution", row.name}, {"meanSize", row.mean}, {"shape", row.shape}, {"maxSize", row.maxSize}}));
        Random random(1, Stream::Sizes, 0);
        constexpr int count = 500'000;
        double sum = 0;
        for (int i = 0; i < count; ++i) {
            const auto size = static_cast<double>(sizes.draw(random));
            ASSERT_TRUE(size >= 1 && (row.maxSize < 0 || size <= row.maxSize));
            sum += size;
        }
        EXPECT_NEAR(sizes.mean(), row.expected, 0.01) << row.name;
        EXPECT_NEAR(sum / count, row.expected, 0.015 * row.expected) << row.name;
    }
}

TEST(FlowGenerator, OffersItsLoadBetweenStartAndStop) {
    const Flows flows = generate(with(group(), {{"load", 0.8},
                                                {"sizeDistribution", "constant"},
                                                {"meanSize", 10.0},
                                                {"startTime", 10.0},
                                                {"stopTime", 60.0}}));
    EXPECT_NEAR(static_cast<double>(flows.size()), 50'000, 700) << "1,000 a second, within three deviations";
    EXPECT_GT(flows.front().first, 10s);
    EXPECT_LT(flows.back().first, 60s);
}

TEST(FlowGenerator, DependsOnTheSeedAndTheGroupAlone) {
    const Parameters poisson = with(group(), {{"load", 0.01}});
    EXPECT_EQ(generate(poisson, 7, 1), generate(poisson, 7, 1));
    EXPECT_NE(generate(poisson, 7, 1), generate(poisson, 8, 1));
    EXPECT_NE(generate(poisson, 7, 1), generate(poisson, 7, 2));
    EXPECT_NE(generate(poisson, 7, 1), generate(poisson, 1, 7));
}

TEST(FlowGenerator, MergesLongLivedFlowsInWithoutDisturbingTheOthers) {
    Flows mixed = generate(with(group(), {{"load", 0.1}, {"numFlows", 20.0}, {"startTime", 1.0}}));
    EXPECT_TRUE(std::is_sorted(mixed.begin(), mixed.end()));
    const auto longLived = std::stable_partition(mixed.begin(), mixed.end(),
                                                 [](const auto& flow) { return flow.second != FlowSpec::endless; });
    ASSERT_EQ(mixed.end() - longLived, 20);
    EXPECT_TRUE(longLived->first >= 1s && mixed.back().first < 1100ms);
    EXPECT_EQ(Flows(mixed.begin(), longLived), generate(with(group(), {{"load", 0.1}, {"startTime", 1.0}})));
}

TEST(FlowGenerator, ChangesTheNumberOfLongLivedFlows) {
    FlowGenerator generator(with(group(), {{"numFlows", 3.0}}), {mbps(100)}, 0, 0,
                            [](Random& /*random*/) { return 0s; });
    generator.take();
    generator.take();
    EXPECT_EQ(generator.setLongLived(1s, 1), 1U);
    EXPECT_EQ(generator.nextStart(), never) << "the third is called off";
    EXPECT_EQ(generator.setLongLived(5s, 2), 1U);
    EXPECT_TRUE(generator.take().start >= 5s);
    EXPECT_EQ(generator.nextStart(), never);
}

TEST(FlowGenerator, SpacesArrivalsByTheirDistribution) {
    const Parameters base =
        with(group(), {{"load", 0.8}, {"sizeDistribution", "constant"}, {"meanSize", 10.0}, {"arrivalShape", 2.5}});
    for (const auto& [name, shortest] : {std::pair{"poisson", 0.0}, {"pareto", 0.0006}, {"periodic", 0.001}}) {
        const Flows flows = generate(with(base, {{"arrivalDistribution", name}}));
        Time gap = never;
        for (std::size_t i = 1; i < flows.size(); ++i) {
            gap = std::min(gap, flows[i].first - flows[i - 1].first);
        }
        EXPECT_NEAR(static_cast<double>(flows.size()), 100'000, 1000) << name;
        EXPECT_NEAR(toSeconds(gap), shortest, 1e-6) << name;
    }
}

/// Each flow completes this long after its start.
std::vector<FlowSpec> serve(const Parameters& parameters, Time duration) {
    FlowGenerator generator(parameters, {mbps(100), Placement::always(10ms)}, 0, 0,
                            [](Random& /*random*/) { return 0s; });
    std::vector<FlowSpec> flows;
    for (std::size_t done = 0; done < flows.size() || generator.nextStart() < never;) {
        if (done < flows.size() && flows[done].start + duration <= generator.nextStart()) {
            generator.completed(flows[done].start + duration, flows[done]);
            ++done;
        } else {
            flows.push_back(generator.take());
        }
    }
    return flows;
}

TEST(FlowGenerator, ReplacesConcurrentFlowsUntilItStops) {
    const Parameters parameters = with(group(), {{"concurrentFlows", 3.0}, {"stopTime", 10.0}});
    const auto slow = serve(parameters, 2s);
    const auto quick = serve(parameters, 1s);
    ASSERT_EQ(std::pair(slow.size(), quick.size()), (std::pair<std::size_t, std::size_t>(15, 30)));
    for (std::size_t i = 3; i < slow.size(); ++i) {
        EXPECT_EQ(slow[i].start, slow[i - 3].start + 2s);
        EXPECT_EQ(slow[i].size, quick[i].size);
    }
}

TEST(WebSessions, OfferTheirLoadInTheSameObjectsHoweverTheyAreServed) {
    const Parameters parameters =
        with(group(), {{"webLoad", 0.5}, {"webPages", 1.0}, {"sizeDistribution", "exponential"}, {"stopTime", 200.0}});
    const auto packetsBySession = [&](Time duration) {
        std::map<std::uint32_t, std::int64_t> packets;
        for (const FlowSpec& flow : serve(parameters, duration)) {
            packets[flow.session] += flow.size;
        }
        return packets;
    };
    const auto packets = packetsBySession(20ms);
    EXPECT_EQ(packets, packetsBySession(300ms));
    double total = 0;
    for (const auto& session : packets) {
        total += static_cast<double>(session.second);
    }
    EXPECT_NEAR(total / (12'500 * 200), 0.5, 0.03);
}

TEST(WebSessions, FetchAPageBeforeItsObjectsAndThenPause) {
    const auto flows = serve(with(group(), {{"webLoad", 0.05}, {"webConnections", 3.0}, {"stopTime", 100.0}}), 90ms);
    EXPECT_TRUE(std::is_sorted(flows.begin(), flows.end(), [](auto& a, auto& b) { return a.start < b.start; }));
    std::map<std::uint32_t, std::map<Time, int>> rounds;
    for (const FlowSpec& flow : flows) {
        ++rounds[flow.session][flow.start];
    }
    int widest = 0;
    int pauses = 0;
    for (const auto& session : rounds) {
        Time last = -1s;
        for (const auto& [start, count] : session.second) {
            const bool beginsPage = start - last != 100ms;
            EXPECT_TRUE(!beginsPage || (count == 1 && start - last >= 600ms)) << "the shortest pause is half the mean";
            pauses += beginsPage && last > 0s ? 1 : 0;
            widest = std::max(widest, count);
            last = start;
        }
    }
    EXPECT_EQ(widest, 3);
    EXPECT_GT(pauses, 100);
}

TEST(OnOffSchedule, CarriesAGapOverThePause) {
    const Parameters cbr{{"onTime", 1.0}, {"offTime", 3.0}, {"periodDistribution", "constant"}, {"periodShape", 2.5}};
    OnOffSchedule schedule(cbr, anyStream());
    for (const Time expected : {400ms, 400ms, 3400ms, 400ms}) {
        EXPECT_EQ(schedule.wait(400ms), expected);
    }
    for (const char* name : {"exponential", "pareto"}) {
        OnOffSchedule random(with(cbr, {{"periodDistribution", name}}), anyStream());
        EXPECT_NEAR(toSeconds(random.wait(50'000s)), 200'000, 4000) << name;
    }
}

}  // namespace
}  // namespace test
