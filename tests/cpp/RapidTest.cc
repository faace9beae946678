#include "Support.h"
#include "rcp/control/RapidControl.h"
#include "rcp/control/parts/BandwidthEstimator.h"

namespace test {
namespace {

using namespace rcp;

Parameters rapid() {
    return {{"streamLength", 30.0},   {"rateRatio", 1.07},        {"tau", 0.2},
            {"initialRate", 1e5},     {"minRate", 1e5},           {"slowStartStreamLength", 16.0},
            {"decreaseFactor", 1.5},  {"shortestExcursion", 5.0}, {"takesRateBelow", 1.0},
            {"delayResolution", 2e-9}};
}

/// Both ends, with a link between them that is empty whenever a stream begins.
struct RapidBench {
    /// Sends one stream, and gives its estimate back. Returns the rates of its gaps.
    std::vector<double> stream(double linkBps) {
        std::vector<double> rates;
        Time idleAt{};
        for (now += 1s;;) {
            control.sending({now, 100ms, 0, false, 1000}, {false, 1000});
            const RapidFields fields = *control.header({now}).as<RapidFields>();
            idleAt = std::max(idleAt, now) + fromSeconds(8000 / linkBps);
            receiver.hear(idleAt, fields);
            if (fields.position + 1 == fields.streamLength) {
                break;
            }
            rates.push_back(control.pacingRate().bps());
            now += control.pacingRate().timeFor(1000);
        }
        RapidFields answer;
        receiver.answer(answer);
        control.feedback({}, answer);
        return rates;
    }

    RapidControl control{RapidControl::Settings(rapid())};
    BandwidthEstimator receiver{BandwidthEstimator::Settings(rapid())};
    Time now{};
};

// §III-A5 and Table IV.
TEST(Rapid, FindsAGigabitWithFourStreams) {
    RapidBench bench;
    for (const auto& [gaps, highest] : {std::pair{1U, 1e5}, {3U, 8e5}, {7U, 1024e5}, {15U, 1024e5 * 32768}}) {
        const auto rates = bench.stream(1e9);
        EXPECT_EQ(rates.size(), gaps);
        EXPECT_NEAR(rates.back() / highest, 1, 1e-9);
    }
    EXPECT_NEAR(bench.control.meanRate().bps(), 8192e5, 1);
    EXPECT_EQ(bench.stream(1e9).size(), 29U) << "slow start is over";
}

TEST(Rapid, FindsATerabitThoughItsGapsAreNanoseconds) {
    RapidBench bench;
    for (int i = 0; i < 300; ++i) {
        bench.stream(1.6e12);
    }
    RapidFields answer;
    bench.receiver.answer(answer);
    EXPECT_NEAR(answer.estimate / 1.6e12, 0.965, 0.035) << "within one step of 7%";
}

TEST(Rapid, IgnoresEstimatesFromBeforeALossHoweverManyStreamsWereUnderWay) {
    RapidControl control{RapidControl::Settings(with(rapid(), {{"streamLength", 3.0}, {"initialRate", 8e9}}))};
    control.lost({});
    control.acknowledged({}, {});
    for (int packet = 0; packet < 3 * 40'000; ++packet) {
        control.sending({0s, 1s, 0, false, 1000}, {false, 1000});
    }
    control.lost({});
    control.feedback({}, RapidFields{0, 0, 1e6, 1});
    EXPECT_EQ(control.meanRate().bps(), 2e9);
}

RapidBench pastSlowStart() {
    RapidBench bench;
    for (int i = 0; i < 3; ++i) {
        bench.stream(30e6);
    }
    return bench;
}

// Eq. 5.
TEST(Rapid, SendsAStreamAtItsMeanRate) {
    RapidBench bench = pastSlowStart();
    const double mean = bench.control.meanRate().bps();
    const auto rates = bench.stream(30e6);
    double seconds = 0;
    for (const double rate : rates) {
        seconds += 1 / rate;
    }
    EXPECT_NEAR(29 / seconds / mean, 1, 1e-9);
    EXPECT_NEAR(rates[1] / rates[0], 1.07, 1e-9);
}

// Eq. 6.
TEST(Rapid, FollowsAFallAtOnceAndARiseOverTau) {
    RapidBench bench = pastSlowStart();
    bench.stream(20e6);
    const double low = bench.control.meanRate().bps();
    EXPECT_TRUE(low <= 20e6 && low > 20e6 / 1.07) << low;
    const double estimate = bench.stream(1e9).back();
    EXPECT_DOUBLE_EQ(bench.control.meanRate().bps(), low);
    bench.stream(1e9);
    EXPECT_NEAR(bench.control.meanRate().bps(), low + 30 * 8000 / low / 0.2 * (estimate - low), 1);
}

TEST(Rapid, HalvesForALoss) {
    RapidBench bench = pastSlowStart();
    const double before = bench.control.meanRate().bps();
    bench.control.lost({});
    EXPECT_DOUBLE_EQ(bench.control.pacingRate().bps(), before / 2);
}

TEST(BandwidthEstimator, TellsAPassingQueueFromALastingOne) {
    const auto estimate = [](const std::vector<double>& delays) {
        std::vector<BandwidthEstimator::Probe> probes;
        probes.reserve(delays.size());
        for (const double delay : delays) {
            probes.push_back({delay, static_cast<double>(probes.size())});
        }
        return BandwidthEstimator(BandwidthEstimator::Settings(rapid())).estimate(probes);
    };
    EXPECT_DOUBLE_EQ(estimate({0, 0, 0, 0, 0, 0, 0, 0}), 7);
    EXPECT_DOUBLE_EQ(estimate({0, 0, 0, 0, 0, 1, 2, 3}), 4);
    EXPECT_DOUBLE_EQ(estimate({0, 0, 5, 0, 0, 0, 0, 0}), 7) << "too short to count";
    EXPECT_DOUBLE_EQ(estimate({0, 1, 2, 3, 4, 5, 6, 7}), 0.5);
    EXPECT_NEAR(estimate({0, 0, 1, 2, 3, 4, 0, 0}), (4 + 7 * (1 + 1 / 6.0 + 1 / 7.0)) / (363 / 140.0), 1e-9)
        << "the four gaps in which it grew count at their own rates, and the rest at the highest";
}

}  // namespace
}  // namespace test
