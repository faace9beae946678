#include "Support.h"
#include "rcp/router/RcpRouter.h"

namespace test {
namespace {

using namespace rcp;

// One interval of 10 ms on 100 Mbit/s, from R = 10 Mbit/s and d = 100 ms. The link carries 125,000 B in it.
TEST(RcpRouter, FollowsTheRateEquation) {
    const struct {
        const char* what;
        double alpha, beta, eta;
        Bytes input, backlog;
        double expectedMbps;
    } table[] = {
        {"equilibrium", 0.4, 0.5, 1, 125'000, 0, 10},
        {"idle: 1 + 0.1 * 0.4", 0.4, 0.5, 1, 0, 0, 10.4},
        {"twice the capacity", 0.4, 0.5, 1, 250'000, 0, 9.6},
        {"a queue of one BDP: 1 - 0.1 * 0.5", 0.4, 0.5, 1, 125'000, 1'250'000, 9.5},
        {"both terms", 0.1, 1, 1, 62'500, 250'000, 10 * (1 + 0.1 * (0.05 - 0.2))},
        {"a full link is above eta", 0.4, 0.5, 0.8, 125'000, 0, 10 * (1 - 0.1 * 0.4 * 20 / 80)},
        {"the floor: 15 B per 100 ms", 0.4, 0.5, 1, 0, 1'000'000'000, 0.0012},
        {"the cap: eta * C", 500, 0.5, 0.9, 0, 0, 90},
    };
    for (const auto& row : table) {
        RcpRouter router(with(rcpQueue(), {{"alpha", row.alpha},
                                           {"beta", row.beta},
                                           {"eta", row.eta},
                                           {"initialRateShare", 0.1},
                                           {"initialRtt", 0.1}}));
        const Time tick = router.start(0s, {mbps(100), {0}});
        arrive(router, 0s, rcpPacket(row.input));
        router.tick(tick, {mbps(100), {row.backlog}});
        EXPECT_NEAR(router.rate().bps() / 1e6, row.expectedMbps, 1e-9) << row.what;
    }
}

TEST(RcpRouter, ReplacesAGuessedRttWithTheFirstThatItSees) {
    for (const double inIntegers : {0.0, 1.0}) {
        RcpRouter router(with(rcpQueue(), {{"learnsRtt", 1.0}, {"integerArithmetic", inIntegers}}));
        const LinkState link{mbps(100)};
        Time now = router.tick(router.start(0s, link), link);
        EXPECT_EQ(router.meanRtt(), 200ms);
        arrive(router, now, rcpPacket(1000, 4ms));
        EXPECT_EQ(router.tick(now, link), now + 4ms);
        arrive(router, now, rcpPacket(1000, 2ms));
        router.tick(now + 4ms, link);
        EXPECT_GT(router.meanRtt(), 3900us) << "from then on it falls slowly";
    }
}

// On 8 Mbit/s at R = 8 kbit/s, a thousand flows fill the link and each sends a packet a second.
TEST(FeedbackGap, IsTheTimeThatTheLinkNeedsForAPacketOfEachFlow) {
    for (const auto& [packets, gap] : {std::pair{100, 1.0}, {1, 0.01}, {500, 1.0}}) {
        FeedbackGap measure(1000);
        measure.count(Bytes{1000} * packets);
        EXPECT_NEAR(toSeconds(measure.update(100ms, 20ms, mbps(0.008), mbps(8))), gap, 1e-9);
    }
}

// From d = 200 ms, with T = 10 ms and R = C / 20.
TEST(RcpRouter, AveragesRtts) {
    const struct {
        const char* what;
        std::vector<Time> rtts;
        double expectedSeconds;
    } table[] = {
        {"no sample", {}, 0.2},
        {"a longer one weighs T/d", {400ms}, 0.2 + 0.05 * 0.2},
        {"a shorter one weighs R/C * dT/d * T/d", {100ms}, 0.2 - 0.05 * 0.5 * 0.05 * 0.1},
        {"the sample is a mean over packets", {300ms, 300ms, 600ms}, 0.2 + 0.05 * 0.2},
        {"zero is unknown", {0ms, 400ms}, 0.2 + 0.05 * 0.2},
        {"20 s and more is ignored", {20s, 65535ms, 400ms}, 0.2 + 0.05 * 0.2},
    };
    for (const auto& row : table) {
        RcpRouter router(rcpQueue());
        const Time tick = router.start(0s, {mbps(100), {0}});
        for (const Time rtt : row.rtts) {
            arrive(router, 0s, rcpPacket(1000, rtt));
        }
        router.tick(tick, {mbps(100), {0}});
        EXPECT_NEAR(toSeconds(router.meanRtt()), row.expectedSeconds, 1e-11) << row.what;
    }
}

TEST(RcpRouter, CanAverageRttsWithOneWeightBothWays) {
    for (const double inIntegers : {0.0, 1.0}) {
        for (const auto& [rtt, expected] : {std::pair{400ms, 0.25}, {100ms, 0.175}}) {
            RcpRouter router(with(rcpQueue(), {{"rttWeight", 0.25}, {"integerArithmetic", inIntegers}}));
            const Time tick = router.start(0s, {mbps(100), {0}});
            arrive(router, 0s, rcpPacket(1000, rtt));
            router.tick(tick, {mbps(100), {0}});
            EXPECT_NEAR(toSeconds(router.meanRtt()), expected, 1e-6);
        }
    }
}

TEST(RcpRouter, UpdatesAtLeastOncePerRtt) {
    EXPECT_EQ(RcpRouter(rcpQueue()).start(1s, {mbps(100), {0}}), 1010ms);
    EXPECT_EQ(RcpRouter(with(rcpQueue(), {{"initialRtt", 0.004}})).start(1s, {mbps(100), {0}}), 1004ms);
}

TEST(RcpRouter, OnlyEverLowersTheRateInAHeader) {
    RcpRouter router(rcpQueue());
    router.start(0s, {mbps(100), {0}});
    for (const auto& [carried, expected] : {std::pair{0, 5}, {50, 5}, {5, 5}, {2, 2}}) {
        PacketView view = rcpPacket(1000, 0s, mbps(carried));
        EXPECT_EQ(router.depart(0s, view, {}), carried != expected);
        EXPECT_EQ(rcpOf(view).rate, mbps(expected));
    }
}

TEST(RcpRouter, CountsOtherTrafficButDoesNotStampIt) {
    RcpRouter router(rcpQueue());
    const Time tick = router.start(0s, {mbps(100), {0}});
    PacketView tcp{125'000, {}};
    arrive(router, 0s, tcp);
    EXPECT_FALSE(router.depart(0s, tcp, {}));
    router.tick(tick, {mbps(100), {0}});
    EXPECT_DOUBLE_EQ(router.rate().bps(), 5e6);
}

TEST(RcpRouter, KeepsItsRateWithinItsBounds) {
    EXPECT_PROPERTY([] {
        const double eta = *rc::gen::inRange(1, 101) / 100.0;
        RcpRouter router(with(
            rcpQueue(),
            {{"alpha", *rc::gen::inRange(0, 500) / 100.0}, {"beta", *rc::gen::inRange(0, 500) / 100.0}, {"eta", eta}}));
        const Rate capacity = mbps(*rc::gen::inRange(1, 100'000));
        Time now = router.start(0s, {capacity, {0}});
        for (int step = 0; step < 100; ++step) {
            arrive(router, 0s,
                   rcpPacket(*rc::gen::inRange<Bytes>(0, 1'000'000'000), 1us * *rc::gen::inRange(0, 30'000'000)));
            const Time next = router.tick(now, {capacity, {*rc::gen::inRange<Bytes>(0, 1'000'000'000)}});
            const double floor = std::min(120 / toSeconds(router.meanRtt()), eta * capacity.bps());
            RC_ASSERT(router.rate().bps() >= floor * 0.999);
            RC_ASSERT(router.rate().bps() <= eta * capacity.bps());
            RC_ASSERT(now < next && next <= now + 10ms);
            now = next;
        }
    });
}

}  // namespace
}  // namespace test
