#include "Support.h"
#include "rcp/control/JetMaxControl.h"
#include "rcp/control/PiqiControl.h"
#include "rcp/control/XcpControl.h"
#include "rcp/header/XcpFields.h"
#include "rcp/router/JetMaxRouter.h"
#include "rcp/router/PiqiRouter.h"
#include "rcp/router/XcpRouter.h"

namespace test {
namespace {

using namespace rcp;

const LinkState link{Rate::bitsPerSecond(8e6)};
const CongestionControl::Context context{0s, 100ms, 0, false, 1000, 0, true};

TEST(HeaderFormats, HaveZhangsLengthsAndSurviveAsBytes) {
    for (const auto& [number, length] : {std::pair<std::uint8_t, std::size_t>{1, 20}, {2, 32}, {3, 24}, {4, 24}}) {
        const HeaderFormat& format = *schemes().findFormat(number);
        Header header = format.blank;
        double units = 10;
        for (const HeaderFormat::Field& field : format.fields) {
            field.set(header, (field.kind == HeaderFormat::Field::Kind::Signed ? -1 : 1) * ++units * field.unit);
        }
        const auto bytes = toBytes(header);
        ASSERT_EQ(bytes.size(), length);
        EXPECT_EQ(std::vector(bytes.begin(), bytes.begin() + 4),
                  (std::vector<std::uint8_t>{6, static_cast<std::uint8_t>(length), 1, number}));
        EXPECT_EQ(toText(fromBytes(format, bytes)), toText(header));
    }
    EXPECT_EQ(schemes().findFormat(9), nullptr);
}

TEST(HeaderFormats, SaturateAndKeepSmallValuesKnown) {
    const auto bytes = toBytes(XcpFields{1e-12, 1e9, -1e12, -2});
    EXPECT_EQ(std::vector(bytes.begin() + 4, bytes.end()),
              (std::vector<std::uint8_t>{0, 0, 0, 1, 255, 255, 255, 255, 128, 0, 0, 0, 255, 255, 255, 254}));
}

/// What each of two flows is told in all, in bytes per second, when they have sent so many packets in 100 ms.
std::array<double, 2> xcpFeedback(const std::array<int, 2>& packets) {
    XcpRouter router(xcpQueue());
    router.start(0s, link);
    std::array<double, 2> sums{};
    for (const bool isMeasured : {false, true}) {
        for (std::size_t flow = 0; flow < 2; ++flow) {
            for (int i = 0; i < packets.at(flow); ++i) {
                PacketView packet{1000, XcpFields{0.1 / packets.at(flow), 0.1, XcpFields::greedy}};
                router.arrive(0s, packet, link);
                router.depart(0s, packet, link);
                sums.at(flow) += isMeasured ? packet.header.as<XcpFields>()->delta : 0;
            }
        }
        router.tick(isMeasured ? 200ms : 100ms, link);
    }
    return sums;
}

TEST(XcpRouter, AddsEquallyAndTakesInProportion) {
    const struct {
        std::array<int, 2> packets;
        double first, second;
    } table[] = {
        {{10, 40}, 1e5, 1e5},     // 0.4 of the spare 500 kB/s
        {{20, 80}, 3e4, -3e4},    // a tenth is shuffled: each gains 50 kB/s, and they give 20 and 80
        {{50, 150}, -1e5, -3e5},  // 0.4 of the excess
    };
    for (const auto& row : table) {
        EXPECT_NEAR(xcpFeedback(row.packets)[0], row.first, 1);
        EXPECT_NEAR(xcpFeedback(row.packets)[1], row.second, 1);
    }
}

TEST(XcpSender, TurnsThroughputIntoWindow) {
    XcpControl control(2);
    control.feedback(context, XcpFields{0, 0, 0, XcpFields::greedy});
    control.feedback(context, XcpFields{0, 0, 0, XcpFields::largestDelta});
    EXPECT_THROW(control.checkReady(), InputError) << "no router has seen the request, as it is or as bytes";
    control.feedback(context, XcpFields{0, 0, 0, 80'000});
    EXPECT_DOUBLE_EQ(control.window(), 10);
    control.feedback(context, XcpFields{0, 0, 0, -1e9});
    EXPECT_EQ(control.window(), 1);
    control.feedback(context, XcpFields{0, 0, 0, 2e11});
    EXPECT_DOUBLE_EQ(control.window(), 1 + 2e7) << "1.6 Tbit/s from one packet";
}

PacketView jetMaxPacket(std::uint8_t bottleneck, double bps) {
    JetMaxFields fields;
    fields.bottleneck = bottleneck;
    fields.interval = static_cast<float>(8000 / bps);
    fields.proposedRate = static_cast<float>(bps);
    return {1000, fields};
}

TEST(JetMaxRouter, SharesWhatOtherTrafficLeavesAmongItsOwnFlows) {
    JetMaxRouter router(jetMaxQueue());
    router.start(0s, link);
    for (const auto& [bottleneck, packets] : {std::pair<std::uint8_t, int>{1, 10}, {1, 40}, {2, 25}}) {
        for (int i = 0; i < packets; ++i) {
            arrive(router, 0s, jetMaxPacket(bottleneck, packets * 8e4));
        }
    }
    router.tick(100ms, link);
    PacketView packet = jetMaxPacket(1, 8e5);
    router.depart(100ms, packet, link);
    const JetMaxFields& fields = *packet.header.as<JetMaxFields>();
    EXPECT_NEAR(fields.rate, (8e6 - 2e6) / 2, 10);
    EXPECT_NEAR(fields.loss, (6.0 - 8) / 6, 1e-6);
    EXPECT_EQ(std::pair(fields.suggested, fields.routersPassed), (std::pair<std::uint8_t, std::uint8_t>(1, 1)));
}

TEST(JetMaxSender, RisesOnlyOnceApprovedAndFallsAtOnce) {
    JetMaxControl control({{{"tau", 0.5}, {"switchDelay", 0.2}, {"minRate", 1e4}}, group()});
    JetMaxFields echo;
    echo.reverseSuggested = 1;
    echo.reverseRate = 960e3;
    control.feedback(context, echo);
    control.established(context, false);
    const struct {
        std::uint8_t router;
        float fairRate, approved;
        double rate, proposal;
    } table[] = {{1, 960e3, 160e3, 160e3, 560e3}, {1, 960e3, 400e3, 400e3, 680e3}, {2, 200e3, 680e3, 300e3, 300e3}};
    CongestionControl::Context later = context;
    for (const auto& row : table) {
        later.now += 1s;
        echo.reverseSuggested = row.router;
        echo.reverseRate = row.fairRate;
        echo.proposedRate = row.approved;
        control.feedback(later, echo);
        control.acknowledged(later, {1, 1, 100ms});
        const Header header = control.header(later);
        EXPECT_DOUBLE_EQ(control.pacingRate().bps(), row.rate);
        EXPECT_DOUBLE_EQ(header.as<JetMaxFields>()->proposedRate, row.proposal);
        EXPECT_EQ(header.as<JetMaxFields>()->bottleneck, row.router);
    }
}

TEST(PiqiRouter, IntegratesTheLastTwoErrorsAndIgnoresTheQueue) {
    PiqiRouter router(piqiQueue(), anyStream());
    const LinkState backedUp{link.capacity, {1'000'000, 0}, {1000, 0}};
    router.start(0s, backedUp);
    // κ is 0.1, and the target 5,000 bytes in each interval.
    for (const auto& [bytes, megabits] : {std::pair{2500, 1.05}, {10'000, 1.05 * 0.95}}) {
        arrive(router, 0s, {bytes, {}});
        router.tick(0s, backedUp);
        PacketView packet{1000, PiqiFields{}};
        router.depart(0s, packet, backedUp);
        EXPECT_NEAR(packet.header.as<PiqiFields>()->rate, megabits * 1e6, 1);
    }
}

TEST(PiqiSender, StepsOnceForEachIntervalOfTheRouter) {
    PiqiControl control({{{"tau1", 0.01}, {"tau2", 0.1}}, group()});
    control.feedback(context, PiqiFields{0, 0, 1e6, 0, 0, 7, 1});
    control.established(context, false);
    EXPECT_DOUBLE_EQ(control.pacingRate().bps(), 160e3);
    for (int repeat = 0; repeat < 2; ++repeat) {
        control.feedback(context, PiqiFields{0, 0, 2e6, 0, 0, 7, 2});
        EXPECT_DOUBLE_EQ(control.pacingRate().bps(), 160e3 + 0.01 * 1840e3 + 0.1 * 1e6);
    }
}

TEST(PiqiSender, MakesUpForTheRoundTripsInWhichItHeardNothing) {
    PiqiControl control({{{"tau1", 0.5}, {"tau2", 0.0}}, group()});
    control.feedback(context, PiqiFields{0, 0, 16e3, 0, 0, 7, 1});
    control.established(context, false);
    CongestionControl::Context later = context;
    later.now = 300ms;
    control.feedback(later, PiqiFields{0, 0, 24e3, 0, 0, 7, 31});
    EXPECT_DOUBLE_EQ(control.pacingRate().bps(), 16e3) << "a probe's answer, and not far better";
    control.acknowledged(later, {1, 1, 100ms});
    EXPECT_DOUBLE_EQ(control.pacingRate().bps(), 23e3) << "three steps";
}

}  // namespace
}  // namespace test
