#include "SenderBench.h"
#include "rcp/control/RTcpControl.h"

namespace test {
namespace {

using namespace rcp;

TEST(RTcp, HasAWindowOfRateTimesRtt) {
    for (const auto& [megabits, window] : {std::pair{8.0, 100}, {0.9, 12}, {0.001, 1}}) {
        EXPECT_EQ(SenderBench("r-tcp", 1, rcpSender(), group(), mbps(megabits)).sender.control().window(), window);
    }
}

TEST(RTcp, PacesItsWindowAndThenWaits) {
    SenderBench bench("r-tcp", 1000);
    EXPECT_EQ(bench.runUntil(125ms), (Sent{0, 1, 2}));
    EXPECT_EQ(bench.runUntil(399ms).size(), 7U);
}

TEST(RTcp, IsTcpIfTheHandshakeBringsNoRate) {
    SenderBench bench("r-tcp", 1000, rcpSender(), group(), Rate());
    EXPECT_EQ(bench.sender.takeFallback(), Fallback::None) << "until it has sent data";
    EXPECT_EQ(bench.poll(), (Sent{0, 1}));
    EXPECT_EQ(bench.sender.takeFallback(), Fallback::NoRate);
    EXPECT_EQ(bench.sender.takeFallback(), Fallback::None) << "it is told once";
    EXPECT_TRUE(bench.sender.header(0s).as<RcpFields>()->fellBack);
}

TEST(RTcp, DoesNotFallBackWhereTcpWouldBeFaster) {
    for (const auto& [megabits, verdict] : {std::pair{0.079, Fallback::None}, {0.081, Fallback::Loss}}) {
        RTcpControl control(FallbackRule::Settings(rcpSender()), 2, 0);
        control.feedback({0s, 100ms, 0, false, 1000}, RcpFields{{}, mbps(megabits)});
        control.lost({1s, 100ms, 0, false, 1000});
        control.feedback({2s, 100ms, 0, false, 1000}, RcpFields{{}, mbps(megabits)});
        EXPECT_EQ(control.fallback(), verdict);
    }
}

// ACKs come every 10 ms with an RTT of 100 ms and a rate of 10 Mbit/s, until things change at 1 s.
TEST(FallbackRule, BlamesAHiddenQueueOnlyIfTheRateDoesNotDrop) {
    const struct {
        const char* what;
        Time rtt;
        bool loses;
        double megabits;
        Time rateChangesAt;
        Fallback verdict;
        Time at;
    } table[] = {
        {"calm", 100ms, false, 10, 1s, Fallback::None, never},
        {"not quite doubled", 199ms, false, 10, 1s, Fallback::None, never},
        {"doubled", 200ms, false, 10, 1s, Fallback::Rtt, 1200ms},
        {"doubled, and the rate rises", 200ms, false, 20, 1s, Fallback::Rtt, 1200ms},
        {"doubled, and the rate drops", 200ms, false, 9, 1s, Fallback::None, never},
        {"a loss", 100ms, true, 10, 1s, Fallback::Loss, 1100ms},
        {"a loss, and a drop within the noise", 100ms, true, 9.6, 1s, Fallback::Loss, 1100ms},
        {"a loss just after a drop", 100ms, true, 9, 900ms, Fallback::None, never},
        {"a loss just before a drop", 100ms, true, 9, 1090ms, Fallback::None, never},
        {"a loss long after a drop", 100ms, true, 9, 300ms, Fallback::Loss, 1100ms},
    };
    for (const auto& row : table) {
        FallbackRule rule{FallbackRule::Settings(rcpSender())};
        Fallback verdict = Fallback::None;
        Time now{};
        while (verdict == Fallback::None && (now += 10ms) < 5s) {
            const Time rtt = now < 1s ? 100ms : row.rtt;
            verdict = rule.sawRate(now, mbps(now < row.rateChangesAt ? 10 : row.megabits), rtt);
            rule.sawRtt(now, rtt, rtt);
            if (row.loses && now == 1s) {
                rule.sawLoss(now, rtt);
            }
        }
        EXPECT_EQ(verdict, row.verdict) << row.what;
        EXPECT_EQ(verdict == Fallback::None ? never : now, row.at) << row.what;
    }
}

TEST(RTcp, GoesOnFromHalfItsWindowWithoutPacing) {
    RTcpControl control(FallbackRule::Settings(rcpSender()), 2, 0);
    const Header header = RcpFields{{}, mbps(8)};
    control.feedback({0s, 100ms, 100, false, 1000}, header);
    control.lost({0s, 100ms, 100, false, 1000});
    EXPECT_EQ(control.window(), 100) << "a loss alone changes nothing";
    control.feedback({100ms, 100ms, 100, true, 1000}, header);
    EXPECT_EQ(control.fallback(), Fallback::Loss);
    EXPECT_EQ(control.window(), 50);
    EXPECT_TRUE(control.pacingRate().isZero());
}

}  // namespace
}  // namespace test
