#include "SenderBench.h"
#include "rcp/control/CubicControl.h"
#include "rcp/control/FastControl.h"
#include "rcp/control/HighSpeedControl.h"

namespace test {
namespace {

using namespace rcp;

Parameters highSpeed() {
    return with(
        tcpSender(),
        {{"lowWindow", 38.0}, {"lowLoss", 1e-3}, {"highWindow", 83000.0}, {"highLoss", 1e-7}, {"highDecrease", 0.1}});
}

// Fast convergence is for sharing a link. RFC 9438 §4.7 turns it off for a lone flow, as its tables assume.
Parameters cubic() {
    return with(tcpSender(), {{"c", 0.4}, {"beta", 0.7}, {"fastConvergence", 0.0}});
}

/// The mean window of a flow that loses every (1 / loss)th segment, as both RFCs' response functions assume.
/// CUBIC takes thousands of losses to settle, so bisection finds the window that one loss leads back to.
double meanWindow(const char* protocol, const Parameters& scheme, double rtt, double loss) {
    double low = 10;
    double high = 200'000;
    double now = 0;
    while (high / low > 1.01) {
        const double window = std::sqrt(low * high);
        const auto control =
            schemes()
                .makeSender(protocol, {scheme, with(group(), {{"initialWindow", window}}), anyStream()})
                .makeControl();
        CongestionControl::Context context{0s, fromSeconds(rtt), std::llrint(window)};
        control->lost(context);
        now = 0;
        for (auto left = std::llrint(1 / loss); left > 0; --left) {
            now += rtt / control->window();
            context.now = Time(static_cast<std::int64_t>(now * picosecondsPerSecond));
            control->acknowledged(context, {1, 1});
        }
        (control->window() > window ? low : high) = window;
    }
    return rtt / loss / now;
}

struct Response {
    double rtt, loss, window;
};

void expectResponse(const char* protocol, const Parameters& scheme, const std::vector<Response>& table) {
    for (const auto& [rtt, loss, window] : table) {
        const double measured = meanWindow(protocol, scheme, rtt, loss);
        std::cout << protocol << " RTT " << rtt << " loss " << loss << ": " << measured << " for " << window << '\n';
        EXPECT_NEAR(measured / window, 1, 0.15);
    }
}

// Table 3.
TEST(HighSpeed, FollowsTheResponseTableOfRfc3649) {
    expectResponse("highspeed", highSpeed(),
                   {{0.1, 1e-3, 38}, {0.1, 1e-4, 263}, {0.1, 1e-5, 1795}, {0.1, 1e-6, 12279}, {0.1, 1e-7, 83981}});
}

// Tables 1 and 2.
TEST(Cubic, FollowsTheResponseTablesOfRfc9438) {
    expectResponse("cubic", cubic(),
                   {{0.1, 1e-3, 38},
                    {0.1, 1e-4, 187},
                    {0.1, 1e-5, 1054},
                    {0.1, 1e-6, 5926},
                    {0.1, 1e-7, 33325},
                    {0.01, 1e-3, 38},
                    {0.01, 1e-4, 120},
                    {0.01, 1e-5, 379},
                    {0.01, 1e-6, 1200},
                    {0.01, 1e-7, 5926}});
}

// App. B, Table 12.
TEST(HighSpeed, HasTheGainsOfRfc3649) {
    const HighSpeedControl::Settings settings(highSpeed());
    for (const auto& [window, increase, decrease] :
         {std::tuple{38, 1, 0.5}, {118, 2, 0.44}, {1058, 8, 0.33}, {84035, 71, 0.1}}) {
        EXPECT_NEAR(settings.increase(window), increase, 0.1 * increase) << window;
        EXPECT_NEAR(settings.decrease(window), decrease, 0.005) << window;
    }
}

TEST(Cubic, IsBackAtItsOldWindowAfterK) {
    for (const auto& [losses, plateau] : {std::pair{1, 1000.0}, {2, 700 * 0.85}}) {
        CubicControl control(CubicControl::Start(1000),
                             CubicControl::Settings(with(cubic(), {{"fastConvergence", 1.0}})));
        for (int i = 0; i < losses; ++i) {
            control.lost({0s, 100ms, 1000});
        }
        const double k = std::cbrt((plateau - control.window()) / 0.4);
        for (Time now{}; now < fromSeconds(k); now += fromSeconds(0.1 / control.window())) {
            control.acknowledged({now, 100ms}, {1, 1});
        }
        EXPECT_NEAR(control.window(), plateau, 1) << "a second loss below the first gives way";
    }
}

// A link of 10,000 packets a second and 100 ms holds 1,000; the rest of the window waits in the queue.
TEST(Fast, KeepsAlphaPacketsInTheQueue) {
    FastControl control(FastControl::Start(with(tcpSender(), {{"initialThreshold", 0.0}}), group()),
                        FastControl::Settings({{"alpha", 50.0}, {"gamma", 0.5}}));
    for (Time now = 100ms; now < 10s;) {
        const Time rtt = fromSeconds(std::max(0.1, control.window() / 1e4));
        now += fromSeconds(toSeconds(rtt) / control.window());
        control.acknowledged({now, rtt}, {1, 1, rtt});
    }
    EXPECT_NEAR(control.window(), 1050, 1);
}

TEST(SlowStart, IsLimitedByRfc3742) {
    const auto control = schemes()
                             .makeSender("sack", {with(tcpSender(), {{"limitedSlowStart", 100.0}}),
                                                  with(group(), {{"initialWindow", 1000.0}}), anyStream()})
                             .makeControl();
    for (int i = 0; i < 1000; ++i) {
        control->acknowledged({}, {1, 1});
    }
    EXPECT_NEAR(control->window(), 1050, 1) << "half of max_ssthresh in a round trip";
}

TEST(WithoutSack, NewRenoResendsAtAPartialAckAndRenoDoesNot) {
    for (const auto& [protocol, resends] : {std::pair{"newreno", true}, {"reno", false}}) {
        SenderBench bench(protocol, 10, tcpSender(), with(group(), {{"initialWindow", 10.0}}), {}, false);
        bench.poll();
        EXPECT_EQ(bench.deliver({2, 3, 4, 5, 6, 7, 8, 9}), Sent{0});
        EXPECT_EQ(bench.deliver({0}), resends ? Sent{1} : Sent{}) << protocol;
        EXPECT_EQ(bench.sender.control().window(), 5);
    }
}

TEST(Ecn, HalvesOnceForAWindowOfMarksAndResendsNothing) {
    SenderBench bench("sack", 100, with(tcpSender(), {{"ecn", 1.0}}), with(group(), {{"initialWindow", 10.0}}));
    bench.poll();
    bench.receiver.hearEcn(Ecn::Marked, false, 1000);
    bench.steps.clear();
    const Sent sent = bench.deliver({0, 1, 2, 3, 4, 5, 6, 7, 8, 9});
    EXPECT_EQ(sent, (Sent{10, 11, 12, 13, 14}));
    EXPECT_EQ(bench.sender.control().window(), 5);
    EXPECT_TRUE(bench.steps[0].windowWasReduced && !bench.steps[1].windowWasReduced);
    EXPECT_EQ(bench.steps[0].ecn, Ecn::Capable);
    bench.receiver.hearEcn(Ecn::Capable, true, 1000);
    EXPECT_FALSE(bench.receiver.takeAck(true).echoesMark);
}

// RFC 3168 §6.1.2.
TEST(Ecn, GoesDownToOneSegmentAndThenWaitsForTheTimer) {
    SenderBench bench("sack", 100, with(tcpSender(), {{"ecn", 1.0}}), with(group(), {{"minRto", 1.0}}));
    EXPECT_EQ(bench.runUntil(200ms), (Sent{0, 1}));
    bench.receiver.hearEcn(Ecn::Marked, false, 1000);
    EXPECT_EQ(bench.deliver({0, 1}), Sent{2});
    EXPECT_EQ(bench.sender.control().window(), 1);
    bench.runUntil(300ms);
    EXPECT_EQ(bench.deliver({2}), Sent{});
    EXPECT_EQ(bench.runUntil(1299ms), Sent{});
    EXPECT_EQ(bench.runUntil(1300ms), Sent{3});
    EXPECT_FALSE(bench.steps.back().followsTimeout);
    bench.receiver.hearEcn(Ecn::Capable, true, 1000);
    EXPECT_EQ(bench.deliver({3}), (Sent{4, 5})) << "an ACK without a mark opens the window again";
}

TEST(Receiver, DelaysOnlyTheFirstOfTwoSegmentsInOrder) {
    SenderScheme scheme;
    scheme.ackDelay = 100ms;
    Receiver receiver(scheme, nullptr);
    for (const auto& [segment, due] : {std::pair{0, 100ms}, {1, 0ms}, {3, 0ms}, {2, 0ms}, {2, 0ms}, {4, 100ms}}) {
        receiver.receive(0s, {segment, segment + 1});
        EXPECT_EQ(receiver.ackDue(), due) << segment;
        if (due == 0s) {
            receiver.takeAck(true);
        }
    }
}

}  // namespace
}  // namespace test
