#include "Support.h"
#include "rcp/sender/Sender.h"
#include "rcp/sender/SenderParts.h"

namespace test {
namespace {

using namespace rcp;

struct Plain : WindowControl {
    Plain() : WindowControl(Start(4)) {}
    void grow(const Context& /*context*/, const AckNews& /*news*/) override {}
    double backOff(double used) override { return used; }
};

// As a plug-in may write them: private, or in a class between.
class Narrow : public Plain {
    double window() const override { return 2; }
};

struct NarrowsChild : Narrow {};

class Paced : public Plain {
    void sending(const Context& /*context*/, const Segment& /*segment*/) override { rate_ = mbps(8); }
    Rate pacingRate() const override { return rate_; }

    Rate rate_;
};

struct Hesitant : Plain {
    Time delayAfterWait(const Context& /*context*/) override { return 3ms; }
};

template <typename Control>
Sender established() {
    const Parameters host = group();
    Sender sender(overTcp<Control>({host, host, anyStream()}, nullptr));
    sender.sendSyn(0s);
    sender.establish(10ms, {}, 1000);
    return sender;
}

/// Returns how many segments it sends at once, and when it wants to be asked again.
std::pair<int, Time> burstOf(Sender& sender, Time now) {
    for (int sent = 0;; ++sent) {
        if (const Sender::Step step = sender.poll(now, 1000, 100); step.action == Sender::Step::Action::Wait) {
            return {sent, step.wakeAt};
        }
    }
}

TEST(UnusedHooks, LeaveEveryOverrideInForce) {
    Sender plain = established<Plain>();
    EXPECT_EQ(burstOf(plain, 10ms).first, 4);
    EXPECT_EQ(UnusedHooks::plainWindow(plain.control()), 4);
    Sender narrow = established<Narrow>();
    EXPECT_EQ(burstOf(narrow, 10ms).first, 2);
    Sender child = established<NarrowsChild>();
    EXPECT_EQ(burstOf(child, 10ms).first, 2);
    Sender paced = established<Paced>();
    EXPECT_EQ(burstOf(paced, 10ms), std::pair(1, Time(11ms)));
    Sender hesitant = established<Hesitant>();
    burstOf(hesitant, 10ms);
    hesitant.acknowledge(20ms, {1}, {});
    EXPECT_EQ(burstOf(hesitant, 20ms), std::pair(0, Time(23ms)));
}

}  // namespace
}  // namespace test
