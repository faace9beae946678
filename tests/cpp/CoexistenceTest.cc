#include "Support.h"
#include "rcp/router/CoexistenceRouter.h"
#include "rcp/router/OutputQueue.h"

namespace test {
namespace {

using namespace rcp;

Parameters coexistenceQueue() {
    return with(rcpQueue(), {{"scheduler", "wfq"},
                             {"quantum", 3000.0},
                             {"initialWeight", 0.5},
                             {"minWeight", 0.01},
                             {"weightGain", 0.1},
                             {"countsDropped", 1.0},
                             {"controlPeriod", 1.0},
                             {"maxControlPeriod", 5.0},
                             {"zombieListSize", 1000.0},
                             {"zombieReplacement", 0.25},
                             {"packetCapacity", 2.0},
                             {"dataCapacity", -1.0}});
}

Random stream() {
    return {1, Stream::Router, 0};
}

/// One flow of each class sends this many Mbit, on 100 Mbit/s, and then the control period ends.
void runPeriod(CoexistenceRouter& router, Time end, int rcpMegabits, int otherMegabits) {
    for (int i = 0; i < rcpMegabits * 125; ++i) {
        arrive(router, end, rcpPacket(1000));
    }
    for (int i = 0; i < otherMegabits * 125; ++i) {
        arrive(router, end, {1000, {}, 7});
    }
    router.tick(end, {mbps(100)});
}

TEST(Coexistence, FollowsStepC) {
    const struct {
        const char* what;
        int rcp, other;
        double weight, linkShare;
    } table[] = {
        {"equal rates", 50, 50, 0.5, 50},
        {"RCP is slower: 0.1 * 60/100", 20, 80, 0.56, 56},
        {"RCP is faster, and keeps what is left over", 60, 20, 0.45, 80},
        {"RCP alone", 70, 0, 0.5, 100},
        {"the other alone", 0, 100, 0.5, 50},
    };
    for (const auto& row : table) {
        CoexistenceRouter router(coexistenceQueue(), stream());
        router.start(0s, {mbps(100)});
        runPeriod(router, 1s, row.rcp, row.other);
        EXPECT_NEAR(router.weight(), row.weight, 1e-4) << row.what;
        EXPECT_NEAR(router.linkShare().bps() / 1e6, row.linkShare, 1e-2) << row.what;
    }
}

TEST(Coexistence, DerivesItsPeriodFromHowFastTheOtherClassGrows) {
    CoexistenceRouter router(with(coexistenceQueue(), {{"controlPeriod", 0.0}, {"weightGain", 0.0}}), stream());
    router.start(0s, {mbps(100)});
    EXPECT_EQ(router.controlPeriod(), 400ms) << "two round trips";
    runPeriod(router, 400ms, 0, 4);
    EXPECT_EQ(router.controlPeriod(), 1600ms) << "10 of its 50 Mbit/s took 400 ms";
}

TEST(Coexistence, GivesEachClassItsOwnBufferUnlessThereIsOneQueue) {
    for (const auto& [scheduler, accepted] : {std::pair{"wfq", 4}, {"fifo", 2}}) {
        const Parameters parameters = with(coexistenceQueue(), {{"scheduler", scheduler}});
        OutputQueue<int> queue(schemes().makeRouter("coexistence", parameters, stream()));
        queue.setLimits(parameters);
        PacketView view = rcpPacket(1000);
        for (int i = 0; i < 10; ++i) {
            rcpOf(view).fellBack = i % 2 == 1;
            queue.offer(0s, i, view, 993);
        }
        EXPECT_EQ(queue.size(), accepted);
        EXPECT_EQ(queue.state().backlog[1], 500 * accepted) << "a flow that fell back is other traffic";
        queue.remove(0);
        EXPECT_EQ(queue.state().packets[0], accepted / 2 - 1);
    }
}

TEST(FairSchedulers, ShareBytesByWeightWhateverThePacketSizes) {
    EXPECT_PROPERTY([] {
        WeightedFairQueueing wfq;
        DeficitRoundRobin drr(3000);
        const double weight = *rc::gen::inRange(1, 100) / 100.0;
        const PerClass<Bytes> lengths{*rc::gen::inRange<Bytes>(47, 1500), *rc::gen::inRange<Bytes>(47, 1500)};
        for (FairScheduler* scheduler : std::initializer_list<FairScheduler*>{&wfq, &drr}) {
            // Having had the link to itself must neither count for a class nor against it.
            for (int i = 0; i < 1000; ++i) {
                RC_ASSERT(scheduler->next({0, lengths[1]}, {weight, 1 - weight}) == 1U);
            }
            PerClass<double> sent{};
            for (int i = 0; i < 2000; ++i) {
                const std::size_t kind = scheduler->next(lengths, {weight, 1 - weight});
                sent[kind] += static_cast<double>(lengths[kind]);
                RC_ASSERT(std::abs(sent[0] - weight * (sent[0] + sent[1])) < 3000);
            }
        }
    });
}

TEST(ZombieList, CountsEqualFlowsWithinAFifth) {
    for (const bool inTurn : {true, false}) {
        for (const int flows : {1, 10, 100, 1000}) {
            ZombieList list(1000, 0.25);
            Random random = stream();
            double estimate = 0;
            for (int period = 0; period < 3; ++period) {
                for (int i = 0; i < 10'000; ++i) {
                    list.add(static_cast<std::uint64_t>(inTurn ? i % flows : random.uniform() * flows), random);
                }
                estimate = list.takeEstimate();
            }
            EXPECT_NEAR(estimate, flows, 0.2 * flows);
            EXPECT_EQ(list.takeEstimate(), 0);
        }
    }
}

}  // namespace
}  // namespace test
