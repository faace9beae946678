#include "Support.h"
#include "rcp/base/RateChange.h"
#include "rcp/measure/RateHistory.h"

namespace test {
namespace {

using namespace rcp;

TEST(RateChange, KeepsTheBitsThatAreLeftThroughAnOutage) {
    RateChange change;
    EXPECT_EQ(change.timeLeft(4ms, mbps(1), mbps(4)), 1ms);
    EXPECT_EQ(change.timeLeft(500us, mbps(4), Rate()), never);
    EXPECT_EQ(change.timeLeft(never - 5s, Rate(), mbps(1)), 2ms);
}

TEST(RateHistory, GivesTheTimeThatBitsTakeAcrossItsSteps) {
    RateHistory history;
    history.set(0s, mbps(1));
    history.set(2s, Rate());
    history.set(5s, mbps(4));
    history.set(9s, Rate());
    EXPECT_DOUBLE_EQ(history.secondsFor(1e6, 500ms), 1);
    EXPECT_DOUBLE_EQ(history.secondsFor(3e6, 1s), 1 + 3 + 0.5);
    EXPECT_DOUBLE_EQ(history.secondsFor(2e6, 3s), 2 + 0.5);
    EXPECT_DOUBLE_EQ(history.secondsFor(1e9, 8s), 1);
}

}  // namespace
}  // namespace test
