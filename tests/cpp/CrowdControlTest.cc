#include "Support.h"
#include "rcp/router/RcpRouter.h"

namespace test {
namespace {

using namespace rcp;

/// 80 Mbit/s and 100 ms, with ten updates in a round trip. The rate law keeps R as it is.
struct Bench {
    explicit Bench(double share)
        : router(with(rcpQueue(),
                      {{"crowdControl", 1.0}, {"rateLaw", "R"}, {"initialRtt", 0.1}, {"initialRateShare", share}})) {
        router.start(now, link);
    }

    void carry(double load, int updates) {
        for (int update = 0; update < updates; ++update) {
            arrive(router, now, rcpPacket(std::llrint(load * 100'000)));
            router.tick(now += 10ms, link);
        }
    }

    /// The rate that a new flow is given, as a share of the link.
    double open() {
        PacketView syn = rcpPacket(0);
        syn.opensFlow = true;
        router.depart(now, syn, link);
        return rcpOf(syn).rate / link.capacity;
    }

    double share() const { return router.rate() / link.capacity; }

    RcpRouter router;
    LinkState link{mbps(80)};
    Time now{};
};

TEST(CrowdControl, GivesEachNewFlowWhatTheOldOnesGiveUp) {
    Bench bench(1);
    bench.carry(1, 300);
    for (const double grant : {1. / 2, 1. / 6, 1. / 12, 1. / 20}) {
        EXPECT_NEAR(bench.open(), grant, 1e-9);
    }
    EXPECT_NEAR(bench.share(), 1. / 5, 1e-9);
}

TEST(CrowdControl, OnAnIdleLinkGivesTheFirstAllAndTheOthersAPacketPerRtt) {
    Bench bench(1);
    bench.carry(0, 300);
    EXPECT_EQ(bench.open(), 1);
    EXPECT_NEAR(bench.open(), 0.001, 1e-12);
    EXPECT_EQ(bench.share(), 0.5);
}

TEST(CrowdControl, LeavesARateAloneThatHasRoom) {
    Bench bench(0.1);
    bench.carry(0.3, 300);
    for (int flow = 0; flow < 7; ++flow) {
        EXPECT_NEAR(bench.open(), 0.1, 1e-9);
    }
    bench.open();
    EXPECT_NEAR(bench.share(), 1. / 11, 1e-9);
}

TEST(CrowdControl, LetsTheUsualArrivalsPassAndStillKnowsACrowd) {
    Bench bench(0.5);
    for (int update = 0; update < 1000; ++update) {
        bench.carry(0.5, 1);
        const double grant = bench.open();
        if (update > 300) {
            ASSERT_NEAR(grant, 0.5, 1e-9);
        }
    }
    // Ten are usual in a round trip, and three standard deviations are nine more.
    int passed = 0;
    while (bench.open() > 0.49 && passed < 100) {
        ++passed;
    }
    EXPECT_NEAR(passed, 10, 1);
}

TEST(CrowdControl, DrainsTheQueueWithoutKeepingALowerRate) {
    Bench bench(1);
    bench.carry(1, 300);
    bench.open();
    bench.link.backlog[0] = 1'000'000;
    bench.carry(1, 30);
    EXPECT_NEAR(bench.share(), 0.5 * (1 - 0.3), 1e-9);
    bench.link.backlog[0] = 0;
    bench.carry(1, 1);
    EXPECT_NEAR(bench.share(), 0.5, 1e-9);
}

TEST(CrowdControl, GivesTheRateBackIfTheCrowdNeverFillsTheLink) {
    Bench bench(0.5);
    bench.carry(0.5, 300);
    for (int flow = 0; flow < 99; ++flow) {
        bench.open();
    }
    EXPECT_NEAR(bench.share(), 0.01, 1e-9);
    bench.carry(0.5, 120);
    EXPECT_NEAR(bench.share(), 0.5, 1e-9);
}

}  // namespace
}  // namespace test
