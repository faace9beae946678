#include "Support.h"
#include "rcp/router/RcpRouter.h"

namespace test {
namespace {

using namespace rcp;

/// From R = 10 Mbit/s and d = 100 ms, on 100 Mbit/s.
Parameters settled() {
    return with(rcpQueue(), {{"initialRateShare", 0.1}, {"initialRtt", 0.1}});
}

double stamp(RcpRouter& router, std::uint32_t age, std::uint8_t trafficClass = 0) {
    PacketView view = rcpPacket(1000);
    rcpOf(view).age = age;
    rcpOf(view).trafficClass = trafficClass;
    arrive(router, 0s, view);
    router.depart(0s, view, {});
    return rcpOf(view).rate.bps() / 1e6;
}

void idle(RcpRouter& router, int ticks) {
    for (int i = 0; i < ticks; ++i) {
        router.tick(0s, {mbps(100)});
    }
}

TEST(DifferentialSharing, GivesOldFlowsAndLaterClassesAShare) {
    RcpRouter router(with(settled(), {{"oldFlowShare", 0.5}, {"classShare", 0.2}}));
    router.start(0s, {mbps(100)});
    EXPECT_DOUBLE_EQ(stamp(router, 100), 10);
    EXPECT_DOUBLE_EQ(stamp(router, 101), 5);
    EXPECT_DOUBLE_EQ(stamp(router, 0, 2), 0.4);
    EXPECT_DOUBLE_EQ(stamp(router, 101, 1), 1);
}

TEST(DifferentialSharing, LetsAnOldFlowAloneFillTheLink) {
    RcpRouter router(with(settled(), {{"oldFlowShare", 0.25}}));
    router.start(0s, {mbps(100)});
    idle(router, 500);
    EXPECT_EQ(router.rate(), mbps(400));
    EXPECT_DOUBLE_EQ(stamp(router, 0), 100);
    EXPECT_DOUBLE_EQ(stamp(router, 1000), 100);
}

TEST(UnknownCapacity, FollowsEquation62) {
    for (const double integer : {0.0, 1.0}) {
        RcpRouter router(with(settled(), {{"knownCapacity", "none"}, {"integerArithmetic", integer}}));
        router.start(0s, {mbps(100)});
        router.tick(0s, {mbps(1)});
        EXPECT_NEAR(router.rate().bps(), 10e6 * (1 + 0.1 * 0.4 * 0.25), 8000) << "no queue";
        // y is 5,000 B/ms, the queue grows by 1,000 B/ms, and q/d is 100 B/ms.
        arrive(router, 0s, rcpPacket(50'000));
        router.tick(0s, {mbps(1), {10'000}});
        EXPECT_NEAR(router.rate().bps(), 10.1e6 * (1 - 0.1 * (0.4 * 1000 + 0.5 * 100) / 5000), 8000);
    }
}

TEST(UnknownCapacity, ARouterCanHoldToTheFirstRate) {
    RcpRouter router(with(settled(), {{"knownCapacity", "initial"}}));
    router.start(0s, {mbps(100)});
    arrive(router, 0s, rcpPacket(125'000));
    router.tick(0s, {mbps(1)});
    EXPECT_DOUBLE_EQ(router.rate().bps(), 10e6);
}

TEST(IntegerRouter, StaysWithinAUnitOfTheExactOne) {
    EXPECT_PROPERTY([] {
        RcpRouter exact(settled());
        RcpRouter integer(with(settled(), {{"integerArithmetic", 1.0}}));
        exact.start(0s, {mbps(100)});
        integer.start(0s, {mbps(100)});
        for (int step = 0; step < 30; ++step) {
            const PacketView view = rcpPacket(*rc::gen::inRange<Bytes>(0, 250'000), 1ms * *rc::gen::inRange(50, 300));
            const LinkState link{mbps(100), {*rc::gen::inRange<Bytes>(0, 1'000'000)}};
            for (RcpRouter* router : {&exact, &integer}) {
                arrive(*router, 0s, view);
                router->tick(0s, link);
            }
            RC_ASSERT(std::abs((exact.rate() - integer.rate()).bps()) <= 8000);
            RC_ASSERT(std::fmod(integer.rate().bps(), 8000) == 0);
        }
    });
}

TEST(IntegerRouter, KnowsNothingShorterThanAMillisecond) {
    RcpRouter router(with(settled(), {{"integerArithmetic", 1.0}, {"initialRtt", 1e-4}}));
    EXPECT_EQ(router.start(0s, {mbps(100)}), 1ms);
    arrive(router, 0s, rcpPacket(1000, 100us));
    router.tick(1ms, {mbps(100)});
    EXPECT_EQ(router.meanRtt(), 1ms);
}

TEST(IntegerRouter, SaturatesInsteadOfWrapping) {
    RcpRouter router(with(settled(), {{"integerArithmetic", 1.0}}));
    router.start(0s, {mbps(100)});
    // Wrapped, these would come to an idle link and an empty queue.
    arrive(router, 0s, rcpPacket(Bytes{1} << 32U));
    router.tick(0s, {mbps(100), {Bytes{1} << 40U}});
    EXPECT_EQ(router.rate().bps(), 8000);

    RcpRouter huge(with(settled(), {{"integerArithmetic", 1.0}, {"alpha", 1e9}}));
    huge.start(0s, {mbps(1e9)});
    huge.tick(0s, {mbps(1e9)});
    EXPECT_EQ(huge.rate().bps(), 8000.0 * UINT32_MAX);
}

/// How many of a flow's packets pass in a second, at the router's fixed 10 Mbit/s.
int admitted(Rate sending) {
    RcpRouter router(with(settled(), {{"police", 1.0}}));
    router.start(0s, {mbps(100)});
    int count = 0;
    for (Time now{}; now < 1s; now += sending.timeFor(1000)) {
        PacketView view = rcpPacket(1000, 100ms);
        if (arrive(router, now, view) != RouterScheme::drop) {
            router.depart(now, view, {});
            ++count;
        }
    }
    return count;
}

TEST(Policer, HoldsAFlowToItsRateAndABurst) {
    EXPECT_EQ(admitted(mbps(10)), 1250);
    EXPECT_NEAR(admitted(mbps(50)), 1250 + 20, 1);
}

TEST(Policer, HonoursAnOldRateUntilTheNewOneCanHaveArrived) {
    Policer policer(2, 2s);
    const auto passes = [&](Time now, Rate given) {
        const PacketView view = rcpPacket(1000, 100ms, given);
        const bool result = policer.admits(now, view, given);
        policer.gave(now, view.flow, *view.header.as<RcpFields>(), 10ms);
        return result;
    };
    int lastOfAll = 0;
    for (int ms = 0; ms < 1000 && passes(1ms * ms, ms < 150 ? mbps(8) : mbps(1)); ++ms) {
        lastOfAll = ms;
    }
    EXPECT_GE(lastOfAll, 150 + 200);
    EXPECT_LE(lastOfAll, 150 + 400);
}

}  // namespace
}  // namespace test
