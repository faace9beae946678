#include "SenderBench.h"

namespace test {
namespace {

using namespace rcp;

// At the bench's 0.8 Mbit/s a packet takes 10 ms.

TEST(RcpSender, PacesFromTheMomentOfTheHandshake) {
    SenderBench bench("rcp", 100);
    EXPECT_EQ(bench.poll(), Sent{0});
    EXPECT_EQ(bench.wakeAt, 110ms);
    EXPECT_EQ(bench.runUntil(135ms), (Sent{1, 2, 3}));
    EXPECT_EQ(bench.sender.header(0s).as<RcpFields>()->rtt, 100ms);
}

TEST(RcpSender, HasNoWindow) {
    SenderBench bench("rcp", 1000);
    EXPECT_EQ(bench.runUntil(5095ms).size(), 500U);
}

TEST(RcpSender, AppliesANewRateToTheRestOfTheGap) {
    SenderBench bench("rcp", 100);
    bench.runUntil(205ms);
    bench.rate = mbps(4);
    bench.deliver({0});
    EXPECT_EQ(bench.wakeAt, 206ms);
}

TEST(RcpSender, ResendsTwoRttsAfterALossThatALaterAckShows) {
    SenderBench bench("rcp", 100);
    bench.runUntil(210ms);
    bench.deliver({1});
    EXPECT_EQ(bench.runUntil(299ms).back(), 19);
    EXPECT_EQ(bench.runUntil(310ms), (Sent{0, 20}));
}

TEST(RcpSender, ResendsATailOnceItHasNothingNew) {
    for (const auto& [waitsForLast, due] : {std::pair{1.0, 340ms}, {0.0, 300ms}}) {
        SenderBench bench("rcp", 5, with(rcpSender(), {{"waitsForLast", waitsForLast}}));
        EXPECT_EQ(bench.runUntil(due - 1ms), (Sent{0, 1, 2, 3, 4}));
        EXPECT_EQ(bench.runUntil(due + 15ms), (Sent{0, 1}));
    }
}

TEST(RcpSender, ResendsAResendThatIsLost) {
    SenderBench bench("rcp", 1);
    EXPECT_EQ(bench.runUntil(500ms), (Sent{0, 0, 0}));
    bench.deliver({0});
    EXPECT_EQ(bench.wakeAt, never);
    EXPECT_EQ(bench.sender.rtt(), 100ms) << "the ACK of a resend says nothing of the RTT";
}

// At the router's floor of 15 B per RTT, a probe of 59 B costs nearly four RTTs.
TEST(RcpSender, ProbesAtGapsThatDoubleUntilTheyCostATenth) {
    const Rate floor = Rate::of(Bytes{15}, 100ms);
    SenderBench bench("rcp", 100, rcpSender(), group(), floor);
    EXPECT_EQ(bench.poll(), Sent{0});
    bench.deliver({0});
    for (const Time at : {200ms, 400ms, 800ms, 1600ms, 3200ms, 6400ms}) {
        EXPECT_EQ(bench.wakeAt, at);
        EXPECT_EQ(bench.runUntil(at), Sent{SenderBench::probe});
    }
    EXPECT_NEAR(toSeconds(bench.wakeAt), 0.1 + (1000 + 6 * 59) / 150.0, 1e-9) << "the data pays for them";
    EXPECT_EQ(bench.runUntil(bench.wakeAt), Sent{1});
    bench.deliver({1});
    EXPECT_NEAR(toSeconds(bench.wakeAt - bench.now), 590 / 150.0, 1e-9);
}

TEST(RcpSender, KeepsProbesAndDataWithinItsRate) {
    EXPECT_PROPERTY([] {
        const Bytes bytesPerRtt = *rc::gen::inRange(1, 2000);
        SenderBench bench("rcp", 1'000'000, rcpSender(), group(), Rate::of(bytesPerRtt, 100ms));
        Bytes data = 0;
        Bytes probes = 0;
        while (data < 100'000) {
            for (const Sequence segment : bench.poll()) {
                if (segment == SenderBench::probe) {
                    probes += 59;
                } else {
                    data += 1000;
                    bench.deliver({segment});
                }
            }
            bench.now = bench.wakeAt;
        }
        RC_ASSERT(static_cast<double>(data + probes) <= bench.rate.bytesIn(bench.now - 100ms) + 2000);
        RC_ASSERT(probes < data / 8);
    });
}

TEST(RcpSender, DoesNotProbeIfToldNotToOrIfDataIsNear) {
    SenderBench quiet("rcp", 100, with(rcpSender(), {{"probes", 0.0}}), group(), Rate::of(Bytes{1000}, 350ms));
    EXPECT_EQ(quiet.runUntil(450ms), (Sent{0, 1}));
    SenderBench near("rcp", 100, rcpSender(), group(), Rate::of(Bytes{1000}, 190ms));
    EXPECT_EQ(near.runUntil(290ms), (Sent{0, 1}));
}

TEST(RcpSender, CanIgnoreItsRate) {
    SenderBench bench("rcp", 100, with(rcpSender(), {{"cheatRate", 8e6}}));
    EXPECT_EQ(bench.runUntil(109ms).size(), 10U);
}

TEST(RcpSender, RefusesAPathWithoutARate) {
    SenderBench bench("rcp", 1, rcpSender(), group(), Rate());
    EXPECT_THROW(bench.poll(), InputError);
}

TEST(Handshake, DoublesItsTimeoutAndGivesNoRttAfterAResend) {
    Sender sender(schemes().makeSender("rcp", {rcpSender(), with(group(), {{"synTimeout", 20.0}}), anyStream()}));
    EXPECT_EQ(sender.sendSyn(0s), 20s);
    EXPECT_EQ(sender.sendSyn(20s), 40s);
    EXPECT_EQ(sender.sendSyn(60s), 60s);
    sender.establish(61s, RcpFields{{}, mbps(1)}, 1000);
    EXPECT_EQ(sender.header(0s).as<RcpFields>()->rtt, 0s);
}

TEST(Receiver, EchoesTheLatestRate) {
    Receiver receiver({}, &RcpFields::format);
    receiver.hear(0s, RcpFields{mbps(3), {}, 100ms});
    receiver.hear(0s, RcpFields{mbps(7), {}, 100ms});
    receiver.hear(0s, RcpFields{});
    Header answer;
    receiver.addEcho(answer);
    EXPECT_EQ(answer.as<RcpFields>()->reverseRate, mbps(7));
    EXPECT_TRUE(answer.as<RcpFields>()->rate.isZero());
}

// RFC 2018 §7, case 3, in segments.
TEST(Receiver, ListsTheNewestBlockFirst) {
    const struct {
        Sequence arrives, next;
        Sent edges;
    } table[] = {{0, 1, {}},     {2, 1, {2, 3}}, {4, 1, {4, 5, 2, 3}}, {6, 1, {6, 7, 4, 5, 2, 3}}, {3, 1, {2, 5, 6, 7}},
                 {1, 5, {6, 7}}, {5, 7, {}}};
    Receiver receiver;
    for (const auto& row : table) {
        EXPECT_EQ(receiver.receive(0s, {row.arrives, row.arrives + 1}), 1);
        const Ack ack = receiver.takeAck(true);
        Sent edges;
        std::for_each_n(ack.blocks.begin(), ack.blockCount, [&](Range b) {
            edges.insert(edges.end(), {b.begin, b.end});
        });
        EXPECT_EQ(ack.next, row.next);
        EXPECT_EQ(edges, row.edges) << "after " << row.arrives;
    }
    EXPECT_EQ(receiver.receive(0s, {3, 4}), 0);
}

}  // namespace
}  // namespace test
