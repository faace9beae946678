// What any scheme can count on. tests/schemes/ shows the same on both engines.

#include "../schemes/Survey.h"
#include "SenderBench.h"
#include "rcp/router/OutputQueue.h"

namespace test {
namespace {

using namespace rcp;

/// Keeps what it is told.
struct Listener final : CongestionControl {
    double window() const override { return size; }
    bool samplesDelivery() const override { return true; }
    void acknowledged(const Context& /*context*/, const AckNews& told) override {
        news = told;
        sample = *told.whenSent;
    }
    void timerExpired(const Context& context) override { expiries.push_back(context.now); }
    using CongestionControl::setTimer;

    double size = 4;
    AckNews news;
    Delivery sample;
    std::vector<Time> expiries;
};

SenderScheme listening() {
    SenderScheme scheme = overTcp<Listener>({rcpSender(), group(), anyStream()}, nullptr);
    scheme.options = {true, true, true};
    return scheme;
}

struct ListenerBench : SenderBench {
    explicit ListenerBench(Sequence packets) : SenderBench(listening(), packets) {
        receiver = Receiver(listening(), nullptr);
    }

    Listener& listener = const_cast<Listener&>(static_cast<const Listener&>(sender.control()));
};

TEST(SenderInterface, TellsWhatHadBeenDeliveredWhenTheDataWasSent) {
    ListenerBench bench(100);
    bench.poll();
    bench.now = 200ms;
    EXPECT_EQ(bench.deliver({0}), Sent{4});
    bench.now = 210ms;
    EXPECT_EQ(bench.deliver({1}), Sent{5});
    EXPECT_EQ(bench.listener.news.sentAt, 100ms);
    EXPECT_EQ(bench.listener.sample.delivered, 0);
    EXPECT_EQ(bench.listener.sample.inFlight, 2);
    bench.now = 310ms;
    bench.deliver({5});
    const Delivery& sample = bench.listener.sample;
    EXPECT_EQ(std::tuple(bench.listener.news.sentAt, bench.listener.news.deliveredBytes), std::tuple(210ms, 1000));
    EXPECT_EQ(std::tuple(sample.delivered, sample.deliveredAt, sample.deliveredSentAt), std::tuple(2000, 210ms, 100ms));
    EXPECT_FALSE(sample.wasShortOfData);
}

TEST(SenderInterface, FlagsSamplesUntilTheGapThatALackOfDataLeftHasPassed) {
    ListenerBench bench(2);
    bench.poll();
    bench.size = 100;
    EXPECT_EQ(bench.poll(), (Sent{2, 3}));
    std::vector<bool> flags;
    for (Sequence segment = 0; segment < 8; ++segment) {
        bench.now += 10ms;
        bench.deliver({segment});
        flags.push_back(bench.listener.sample.wasShortOfData);
    }
    EXPECT_EQ(flags, (std::vector{false, false, true, true, true, true, false, false}));
}

TEST(SenderInterface, CountsMarkedBytesThroughLostAcksAndRoundTheCounter) {
    ListenerBench bench(100'000);
    bench.poll();
    Bytes told = 0;
    for (Sequence segment = 0; segment < 40'000; segment += 2) {
        bench.receiver.hearEcn(Ecn::Marked, false, 1000);
        bench.receiver.receive(bench.now, {segment, segment + 1});
        bench.receiver.hearEcn(Ecn::Capable, false, 1000);
        bench.deliver({segment + 1});
        told += bench.listener.news.markedBytes;
    }
    EXPECT_EQ(told, 20'000'000);
    bench.deliver({40'000});
    EXPECT_FALSE(bench.listener.news.echoesMark);
}

TEST(SenderInterface, SendsASegmentEveryFourRttsAtAWindowOfAQuarter) {
    ListenerBench bench(100);
    bench.listener.size = 0.25;
    EXPECT_EQ(bench.runUntil(200ms), Sent{0});
    EXPECT_EQ(bench.deliver({0}), Sent{});
    EXPECT_EQ(bench.wakeAt, 500ms);
    EXPECT_EQ(bench.runUntil(500ms), Sent{1});
}

TEST(SenderInterface, WakesForItsTimerOnceAndNeverInThePast) {
    ListenerBench bench(0);
    bench.listener.setTimer(150ms);
    bench.runUntil(1s);
    bench.listener.setTimer(0s);
    bench.runUntil(2s);
    EXPECT_EQ(bench.listener.expiries, (std::vector<Time>{150ms, 1s}));
}

TEST(GrowingHeader, KeepsItsHopsInCopiesAndAsBytesUpToTheLongest) {
    survey::Fields fields;
    fields.timers = 7;
    PacketView packet{1000, fields};
    double hops = 0;
    while (packet.addHop(survey::Hop{1e-3 * hops, hops})) {
        ++hops;
    }
    EXPECT_EQ(hops, 26);
    EXPECT_EQ(packet.length, 1000 + 8 * hops);
    const Header copy = packet.header;
    packet.header = fields;
    EXPECT_EQ(packet.header.hopCount(), 0U);
    const auto bytes = toBytes(copy);
    EXPECT_EQ(bytes.size(), 254U) << "46 B and 26 hops";
    EXPECT_EQ(bytes[1], bytes.size());
    const Header read = fromBytes(survey::Fields::format, bytes);
    EXPECT_EQ(read.as<survey::Fields>()->timers, 7);
    EXPECT_EQ(read.hop<survey::Hop>(20).queue, 20);
    EXPECT_EQ(toText(read), toText(copy));
}

TEST(OutputQueue, ServesManyQueuesFromOneBufferAndNeverDropsTheLastOnLeaving) {
    OutputQueue<int> queue(std::make_unique<survey::Router>(Parameters{{"markAfter", 9.0}, {"dropAfter", 1.0}}));
    queue.setLimits({{"packetCapacity", 3.0}, {"dataCapacity", -1.0}});
    const auto offer = [&](int handle, double lane) {
        survey::Fields fields;
        fields.queue = lane;
        PacketView view{1000, fields};
        return queue.offer(handle * 1s, handle, view, 993);
    };
    EXPECT_TRUE(offer(1, 4) && offer(2, 4) && offer(3, 1) && offer(4, 2));
    EXPECT_EQ(queue.takeVictim(), 1) << "the head of the longest";
    EXPECT_EQ(queue.takeVictim(), std::nullopt);
    EXPECT_EQ(queue.state().queues[4].headArrival, 2s);
    EXPECT_EQ(queue.state().backlog[0], 3000);
    EXPECT_THROW(offer(5, 8), InputError);
    for (const auto& [handle, fate] : {std::pair{3, Departure::Dropped}, {4, Departure::SameHeader}}) {
        const auto taken = queue.take(4500ms);
        PacketView view;
        EXPECT_EQ(std::pair(taken.handle, queue.depart(4500ms, taken.arrival, view)), std::pair(handle, fate));
    }
    PacketView last;
    EXPECT_EQ(queue.depart(5s, queue.take(5s).arrival, last), Departure::SameHeader);
    EXPECT_EQ(last.waited, 3s);
}

TEST(Registry, TakesSchemesWithTheirHeadersAndRefusesASecondOfOneNumber) {
    Registry registry = builtInSchemes();
    EXPECT_THROW(registry.makeRouter("survey", {}, anyStream()), InputError);
    registry.addSender("survey", survey::makeSender, &survey::Fields::format);
    EXPECT_EQ(registry.findFormat(survey::Fields::format.number), &survey::Fields::format);
    EXPECT_EQ(schemes().findFormat(survey::Fields::format.number), nullptr);
    const HeaderFormat rival = survey::Fields::format;
    EXPECT_THROW(registry.addSender("rival", survey::makeSender, &rival), InputError);
}

}  // namespace
}  // namespace test
