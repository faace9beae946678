#include <deque>
#include <set>

#include "Support.h"
#include "rcp/base/ArrivedSet.h"
#include "rcp/base/LeadingNumber.h"
#include "rcp/base/Ring.h"
#include "rcp/base/TimeText.h"
#include "rcp/header/RcpWire.h"

namespace test {
namespace {

using namespace rcp;

TEST(LeadingNumber, ReadsWhatFromCharsWould) {
    struct Case {
        const char* text;
        std::size_t length;
        double value;
    };
    for (const auto& [text, length, value] : {Case{"12.5ms", 4, 12.5},
                                              {"-.5e1 ", 5, -5},
                                              {"1,5", 1, 1},
                                              {"0x10", 1, 0},
                                              {"1e", 1, 1},
                                              {"1e-320", 6, 1e-320},
                                              {"inf", 3, INFINITY}}) {
        EXPECT_EQ(leadingNumber(text).length, length) << text;
        EXPECT_EQ(leadingNumber(text).value, value) << text;
    }
    for (const char* text : {"", " 1", "+1", "-", ".", "e3", "1e999", "1e-999"}) {
        EXPECT_FALSE(leadingNumber(text).isInRange) << text;
    }
}

TEST(Units, RatesConvertBetweenBytesAndTime) {
    EXPECT_EQ(mbps(100).timeFor(1000), 80us);
    EXPECT_DOUBLE_EQ(mbps(100).bytesIn(100ms), 1.25e6);
    EXPECT_DOUBLE_EQ(Rate::of(Bytes{1000}, 1ms).bps(), 8e6);
    EXPECT_EQ(Rate::bitsPerSecond(1e-30).timeFor(1000), never);
}

TEST(Units, TimesAreWrittenAsExactDecimals) {
    EXPECT_EQ(toText(0s), "0");
    EXPECT_EQ(toText(10s), "10");
    EXPECT_EQ(toText(1500ms), "1.5");
    EXPECT_EQ(toText(Time{1}), "0.000000000001");
}

TEST(RcpWire, FieldsRoundAndSaturate) {
    EXPECT_EQ(wire::rateField(Rate()), 0U);
    EXPECT_EQ(wire::rateField(Rate::bitsPerSecond(1)), 1U);
    EXPECT_EQ(wire::rateField(mbps(10)), 1250U);
    EXPECT_EQ(wire::rateField(mbps(1e9)), UINT32_MAX);
    EXPECT_EQ(wire::rttField(100us), 1U);
    EXPECT_EQ(wire::rttField(42600us), 43U);
    EXPECT_EQ(wire::rttField(100s), UINT16_MAX);
    EXPECT_EQ(wire::rttOf(UINT16_MAX), 0s);
    EXPECT_EQ(wire::rateOf(1250), mbps(10));
}

TEST(RcpWire, TheLastByteHoldsTheFlagTheClassAndTheAge) {
    EXPECT_EQ(wire::lastByte({}), 0);
    RcpFields header{{}, {}, {}, 100, 2, true};
    EXPECT_EQ(wire::lastByte(header), 0b1'10'00111);
    wire::readLastByte(0b0'11'00111, header);
    EXPECT_EQ(std::tuple(header.fellBack, header.trafficClass, header.age), std::tuple(false, 3, 64U));
}

TEST(Ring, BehavesLikeADeque) {
    EXPECT_PROPERTY([] {
        Ring<int> ring;
        std::deque<int> model;
        for (int step = 0; step < 200; ++step) {
            if (*rc::gen::resize(100, rc::gen::inRange(0, 3)) == 0 && !model.empty()) {
                ring.pop();
                model.pop_front();
            } else {
                ring.push(step);
                model.push_back(step);
            }
        }
        RC_ASSERT(ring.size() == model.size());
        for (std::size_t i = 0; i < model.size(); ++i) {
            RC_ASSERT(ring[i] == model[i]);
        }
    });
}

TEST(ArrivedSet, ReportsEachPositionOnce) {
    EXPECT_PROPERTY([] {
        ArrivedSet set;
        std::set<Sequence> model;
        for (int step = 0; step < 30; ++step) {
            const auto begin = *rc::gen::resize(100, rc::gen::inRange<Sequence>(0, 60));
            const Sequence end = begin + *rc::gen::inRange<Sequence>(0, 8);
            set.add({begin, end}, [&](Range part) {
                RC_ASSERT(begin <= part.begin && part.end <= end && part.size() > 0);
                for (Sequence position = part.begin; position < part.end; ++position) {
                    RC_ASSERT(model.insert(position).second);
                }
            });
            RC_ASSERT(std::distance(model.lower_bound(begin), model.lower_bound(end)) == end - begin);
            RC_ASSERT(model.count(set.next()) == 0U);
            RC_ASSERT(std::distance(model.begin(), model.lower_bound(set.next())) == set.next());
        }
    });
}

}  // namespace
}  // namespace test
