#include "Support.h"
#include "rcp/base/Random.h"
#include "rcp/measure/FlowMonitor.h"
#include "rcp/measure/LinkMeter.h"

namespace test {
namespace {

using namespace rcp;

/// Links in packets per second, and completion times by flow size.
struct Fluid {
    std::size_t link(double packetsPerSecond) { return ideal.addLink(Rate::bitsPerSecond(8 * packetsPerSecond)); }

    std::map<std::int64_t, double> done;
    ProcessorSharing ideal{[this](std::size_t /*route*/, const FlowSpec& flow, double at) { done[flow.size] = at; }};
};

TEST(ProcessorSharing, SharesOneLinkEqually) {
    Fluid fluid;
    fluid.ideal.addRoute({fluid.link(1)}, 1);
    fluid.ideal.start(0, {0s, 10});
    fluid.ideal.start(0, {2s, 3});
    fluid.ideal.start(0, {4s, 1});
    fluid.ideal.advance(100s);
    EXPECT_NEAR(fluid.done.at(1), 7, 1e-9);
    EXPECT_NEAR(fluid.done.at(3), 9, 1e-9);
    EXPECT_NEAR(fluid.done.at(10), 14, 1e-9);
}

TEST(ProcessorSharing, IsMaxMinFairOverSeveralLinks) {
    Fluid fluid;
    const std::size_t wide = fluid.link(40);
    fluid.ideal.addRoute({wide}, 1);
    fluid.ideal.addRoute({wide, fluid.link(8)}, 1);
    fluid.ideal.start(1, {0s, FlowSpec::endless});
    fluid.ideal.start(0, {0s, 64});
    fluid.ideal.start(0, {10s, 72});
    fluid.ideal.stopLongLived(11s, 1);
    fluid.ideal.advance(100s);
    EXPECT_NEAR(fluid.done.at(64), 2, 1e-9) << "32 a second, since the other flow is held to 8";
    EXPECT_NEAR(fluid.done.at(72), 12, 1e-9) << "32, and then all 40";
}

TEST(ProcessorSharing, GivesAFairShareOnlyForBottlenecks) {
    Fluid fluid;
    const std::size_t wide = fluid.link(40);
    const std::size_t narrow = fluid.link(8);
    fluid.ideal.setLongLived(fluid.ideal.addRoute({wide, narrow}, 1), 2);
    EXPECT_DOUBLE_EQ(fluid.ideal.fairShare(narrow), 4 * 8);
    EXPECT_TRUE(std::isnan(fluid.ideal.fairShare(wide)));
    fluid.ideal.setLongLived(fluid.ideal.addRoute({wide}, 1), 4);
    EXPECT_DOUBLE_EQ(fluid.ideal.fairShare(wide), 8 * 8);
}

TEST(ProcessorSharing, MeetsTheFormulaForPoissonArrivals) {
    double sum = 0;
    ProcessorSharing ideal(
        [&](std::size_t /*route*/, const FlowSpec& flow, double at) { sum += at - toSeconds(flow.start); });
    ideal.addRoute({ideal.addLink(Rate::bitsPerSecond(8000))}, 1);
    Random random(3, Stream::Arrivals, 0);
    constexpr int count = 300'000;
    Time now{};
    for (int i = 0; i < count; ++i) {
        now += fromSeconds(random.exponential(0.01 / 0.6));
        ideal.start(0, {now, random.uniform() < 0.5 ? 1 : 19});
    }
    EXPECT_NEAR(sum / count, 0.01 / (1 - 0.6), 0.0005) << "L / (C (1 - load)), Dukkipati Eq. 4.1";
}

TEST(CompletionTimes, BinsBySize) {
    for (const auto& [size, bin] :
         {std::pair{1, 1}, {4, 4}, {6, 5}, {9, 7}, {10, 10}, {99, 70}, {1499, 1000}, {1500, 1500}}) {
        EXPECT_EQ(CompletionTimes::binOf(size), bin);
    }
}

TEST(LinkMeter, LeavesOutTheWarmUp) {
    LinkMeter meter("link", 10s);
    meter.dropped(1s);
    meter.queueChanged(1s, 50);
    meter.queueChanged(9s, 4);
    meter.transmitting(9s, 3s);
    for (int i = 0; i < 4; ++i) {
        meter.transmitting(12s, 0s);
    }
    meter.dropped(12s);
    meter.queueChanged(15s, 2);
    meter.transmitting(19s, 5s);
    Results results;
    meter.finish(20s, results);
    const std::map<std::string, double> expected{
        {"link.utilization", 0.3}, {"link.lossProbability", 0.25}, {"link.meanQueue", 3}, {"link.maxQueue", 4}};
    EXPECT_EQ(results.scalars, expected);
}

TEST(FlowMonitor, CountsFlowsByTheirStartAndPacketsByTheirArrival) {
    Results results;
    FlowMonitor monitor(results, 10s, 1s, "");
    monitor.addGroup("g", group(), {{monitor.addLink(mbps(0.008))}, 1s, mbps(0.008)});
    FlowRecord early = monitor.flowStarted(0, {5s, 2});
    monitor.packetDelivered(9s, early);
    monitor.packetDelivered(11s, early);
    FlowRecord finished = monitor.flowStarted(0, {12s, 1});
    FlowRecord unfinished = monitor.flowStarted(0, {15s, 4});
    monitor.packetDelivered(17s, finished);
    monitor.packetDelivered(19s, unfinished);
    monitor.finish(20s);

    EXPECT_EQ(results.scalars.at("g.flowsCompleted"), 1);
    EXPECT_EQ(results.scalars.at("g.flowsUnfinished"), 1);
    EXPECT_EQ(results.scalars.at("g.afct"), 5);
    EXPECT_EQ(results.scalars.at("g.psAfct"), 4) << "1 s on the link and 1.5 RTT; the other ends at 22 s";
    EXPECT_EQ(results.scalars.at("g.packetsDelivered"), 3);
    EXPECT_EQ(results.scalars.at("g.throughput"), 2400);
    EXPECT_EQ(results.scalars.at("g.offeredLoad"), 0.5);
    EXPECT_EQ(results.scalars.at("g.binMaxFct[1]"), 5);
    EXPECT_EQ(results.scalars.at("g.binUnfinished[4]"), 1);
    EXPECT_TRUE(std::isnan(results.scalars.at("g.binAfct[4]")));
}

}  // namespace
}  // namespace test
