#include "Support.h"
#include "rcp/control/BinomialControl.h"
#include "rcp/edge/PathProber.h"
#include "rcp/edge/Remarker.h"
#include "rcp/measure/Correlation.h"
#include "rcp/router/BlueRouter.h"
#include "rcp/router/OutputQueue.h"

namespace test {
namespace {

using namespace rcp;

BinomialControl binomialAt(double window, std::initializer_list<std::pair<const char*, Parameters::Value>> changes) {
    const Parameters plain{
        {"alpha", 1.0},           {"beta", 0.5},   {"k", 0.0},           {"l", 1.0},     {"finalBeta", 0.5},
        {"finalK", 0.0},          {"finalL", 1.0}, {"driftTime", 100.0}, {"paced", 0.0}, {"randomization", 0.0},
        {"correctsIncrease", 1.0}};
    WindowControl::Start start(window);
    start.threshold = 1;
    return {start, BinomialControl::Settings(with(plain, changes)), std::make_shared<Random>(anyStream())};
}

TEST(Binomial, GrowsAndBacksOffByItsExponents) {
    const struct {
        double k, l, afterAck, afterLoss;
    } table[] = {{0, 1, 16 + 1. / 16, 8}, {1, 0, 16 + 1. / 256, 15.5}, {0.5, 0.5, 16 + 1. / 64, 14}};
    for (const auto& row : table) {
        BinomialControl control = binomialAt(16, {{"k", row.k}, {"l", row.l}, {"finalK", row.k}, {"finalL", row.l}});
        control.acknowledged({}, {1, 1});
        EXPECT_DOUBLE_EQ(control.window(), row.afterAck);
        control.lost({0s, 100ms, 16});
        EXPECT_DOUBLE_EQ(control.window(), row.afterLoss);
    }
}

TEST(Binomial, DriftsEvenlyAndThenStays) {
    for (const auto& [now, window] : {std::pair{0s, 90.0}, {50s, 70.0}, {500s, 50.0}}) {
        BinomialControl control = binomialAt(100, {{"beta", 0.1}});
        control.acknowledged({now}, {1, 1});
        control.lost({now, 100ms, 100});
        EXPECT_DOUBLE_EQ(control.window(), window);
    }
}

TEST(Randomized, SpreadsItsGapsAroundThePacedOneAndGrowsFasterForIt) {
    BinomialControl control = binomialAt(10, {{"paced", 1.0}, {"randomization", 0.5}});
    const CongestionControl::Context context{0s, 100ms, 0, false, 1000};
    std::vector<double> gaps;
    std::vector<double> waits;
    for (int i = 0; i < 5000; ++i) {
        control.sending(context, {});
        gaps.push_back(toSeconds(control.pacingRate().timeFor(1000)));
        waits.push_back(toSeconds(control.delayAfterWait(context)));
    }
    EXPECT_NEAR(*std::min_element(gaps.begin(), gaps.end()), 0.005, 2e-5);
    EXPECT_NEAR(*std::max_element(gaps.begin(), gaps.end()), 0.015, 2e-5);
    EXPECT_NEAR(*std::max_element(waits.begin(), waits.end()), 0.005, 2e-5);
    // Eq. 3.7: 1 + (0.7284 + 0.25) / 20.
    control.acknowledged(context, {1, 1});
    EXPECT_NEAR(control.window(), 10 + 1.04892 * 1.04892 / 10, 1e-5);
}

TEST(Blue, RisesOnOverflowAndFallsWhenIdleOncePerFreeze) {
    BlueRouter router({{"increment", 0.1}, {"decrement", 0.01}, {"freezeTime", 1.0}, {"marks", 1.0}}, anyStream());
    double probability = NAN;
    const auto read = [&] { router.report(0s, {}, [&](const char* /*name*/, double value) { probability = value; }); };
    for (const Time now : {0ms, 500ms, 1000ms}) {
        router.overflowed(now);
    }
    read();
    EXPECT_DOUBLE_EQ(probability, 0.2);
    arrive(router, 3s, {1000, {}});
    read();
    EXPECT_DOUBLE_EQ(probability, 0.19);
}

TEST(Choke, DropsAWaitingPacketOnlyWithAnArrivalOfItsFlow) {
    OutputQueue<int> queue(schemes().makeRouter(
        "choke", with(redQueue(), {{"minThreshold", 1.0}, {"maxProbability", 1e-9}}), anyStream()));
    queue.setLimits({{"packetCapacity", 10.0}, {"dataCapacity", -1.0}});
    queue.setCapacity(mbps(8));
    queue.scheme()->start(0s, queue.state());
    const auto offer = [&](int handle, std::uint64_t flow) {
        PacketView view{1000, {}, flow};
        return queue.offer(0s, handle, view, 1000);
    };
    EXPECT_TRUE(offer(1, 7));
    EXPECT_FALSE(offer(2, 7));
    EXPECT_EQ(queue.takeVictim(), 1);
    EXPECT_TRUE(offer(3, 7));
    EXPECT_TRUE(offer(4, 8));
    EXPECT_EQ(queue.takeVictim(), std::nullopt);
    EXPECT_EQ(queue.take(0s).handle, 3);
}

Parameters remarking(const char* estimator) {
    return {{"signal", "mark"},       {"exponent", 0.5}, {"gainRatio", 2.0},
            {"estimates", 0.0},       {"binTime", 1.0},  {"targetExponent", 1.0},
            {"targetGainRatio", 2.0}, {"rtt", -1.0},     {"lossEstimator", estimator},
            {"historyWeight", 0.6}};
}

TEST(Remarker, PricesAFlowSoThatItsWindowIsTcps) {
    const Remarker edge(remarking("ewma"), 50ms, anyStream());
    // TCP's window is 100 at this loss, and 2 / 100^1.5 holds the other there.
    EXPECT_NEAR(edge.price(2e-4, 0.5), 2e-3, 1e-12);
    EXPECT_NEAR(edge.price(2e-4, 1), 2e-4, 1e-12);
}

TEST(LossEstimator, FindsOneEventInFiftyPacketsEachWay) {
    for (const char* method : {"ewma", "wali", "ewma-of-rates"}) {
        LossEstimator estimator({remarking(method), 100ms});
        for (int packet = 0; packet < 2000; ++packet) {
            estimator.countPacket(packet * 2ms);
            if (packet % 50 < 2) {
                EXPECT_EQ(estimator.countEvent(packet * 2ms), packet % 50 == 0);
            }
        }
        EXPECT_NEAR(estimator.rate(), 0.02, 1e-6) << method;
    }
}

// Intervals of 100 and 50 packets average to 0.6 × 100 + 0.4 × 50.
TEST(LossEstimator, AveragesIntervalsAndCountsTheOpenOneOnlyIfItIsLonger) {
    LossEstimator estimator({remarking("ewma"), 1ms});
    Time now{};
    const auto pass = [&](int packets) {
        for (int i = 0; i < packets; ++i) {
            estimator.countPacket(now += 1ms);
        }
    };
    pass(100);
    EXPECT_EQ(estimator.rate(), 0);
    estimator.countEvent(now);
    pass(50);
    estimator.countEvent(now);
    EXPECT_NEAR(1 / estimator.rate(), 80, 1e-9);
    pass(70);
    EXPECT_NEAR(1 / estimator.rate(), 80, 1e-9) << "it does not fade between two events";
    pass(110);
    EXPECT_NEAR(1 / estimator.rate(), 0.6 * 80 + 0.4 * 180, 1e-9);
}

TEST(ExponentEstimator, RecoversAnExactPowerLaw) {
    ExponentEstimator estimator(1s);
    Time now{};
    // p = 600 / x², so a bin of x packets has 600 / x events.
    for (const int packets : {100, 200, 300, 600, 150, 100}) {
        EXPECT_TRUE(std::isnan(estimator.exponent()));
        for (int i = 0; i < packets; ++i) {
            estimator.countPacket(now);
            if (i < 600 / packets) {
                estimator.countEvent();
            }
        }
        now += 1s;
    }
    EXPECT_NEAR(estimator.exponent(), 1, 1e-9);
}

TEST(PathProber, ReadsCapacityAndDemandOffTheSpacingAndTellsTheIngressLater) {
    // 1000 bits in 100 µs, and then 1.5 ms for a gap of 0.5 ms.
    for (const auto& [formula, demand] : {std::pair{"thesis", 1e7 - 1e6}, {"gap", 14000 / 5e-4}}) {
        PathProber prober({{"probeInterval", 0.1},
                           {"probeGap", 5e-4},
                           {"probeLength", 125.0},
                           {"sampleWeight", 0.5},
                           {"demandFloor", 0.0},
                           {"demandFormula", formula}},
                          10ms, 0);
        int number = 0;
        for (const Time arrival : {0us, 100us, 50'000us, 51'500us}) {
            prober.probeArrived(arrival, number++);
        }
        EXPECT_NEAR(prober.estimate(60ms).capacity, 1e7, 1);
        EXPECT_EQ(prober.estimate(60ms).demand, 0);
        EXPECT_NEAR(prober.estimate(62ms).demand, demand / 2, 1) << formula;
    }
}

TEST(Correlation, IsTheMeanOverPairs) {
    Correlation correlation;
    for (const double x : {1.0, 4.0, 2.0}) {
        correlation.add({x, 3 * x + 1, -x, 5});
    }
    EXPECT_NEAR(correlation.mean(), (1 - 1 - 1) / 3.0, 1e-12);
}

}  // namespace
}  // namespace test
