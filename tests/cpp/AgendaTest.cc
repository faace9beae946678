#include <set>

#include "Support.h"
#include "embedded/Agenda.h"

namespace test {
namespace {

using namespace embedded;
using rcp::Time;

Time anyWait() {
    return Time{*rc::gen::inRange<std::int64_t>(0, 5) << *rc::gen::resize(100, rc::gen::inRange(0, 52))};
}

TEST(Agenda, GivesArrivalsAndTimersByTimeAndThenByOrder) {
    EXPECT_PROPERTY([] {
        Agenda agenda;
        std::set<std::pair<Time, std::uint64_t>> expected;
        Time now{};
        std::size_t link = 0;
        for (int step = 0; step < 60; ++step) {
            const Time until = now + anyWait();
            if (*rc::gen::arbitrary<bool>() && until > now) {
                Buffer<Event> arrivals;
                for (int count = *rc::gen::inRange(0, 30); count > 0; --count) {
                    arrivals.add(std::min(now + anyWait(), until - Time{1}), Event::orderOfArrival(link++));
                    expected.emplace(arrivals.end()[-1].time, arrivals.end()[-1].order);
                }
                agenda.openUntil(until, arrivals);
            }
            for (int count = *rc::gen::inRange(0, 30); count > 0; --count) {
                const Time at = now + anyWait();
                expected.emplace(at, agenda.nextOrder());
                agenda.set(at, Event::Kind::FlowWake);
            }
            for (; const Event* event = agenda.takeBefore({until}); expected.erase(expected.begin())) {
                RC_ASSERT(std::pair(event->time, event->order) == *expected.begin());
            }
            RC_ASSERT(expected.empty() || expected.begin()->first >= until);
            now = until;
        }
    });
}

TEST(Agenda, PutsAChangeFirstAmongTimersAndASampleLast) {
    using Kind = Event::Kind;
    Agenda agenda;
    for (const Kind kind : {Kind::Sample, Kind::LinkTick, Kind::FlowWake, Kind::Change}) {
        agenda.set(1s, kind);
    }
    EXPECT_EQ(agenda.takeBefore({1s, Event::orderOfArrival(1'000'000)}), nullptr) << "arrivals come before them all";
    for (const Kind kind : {Kind::Change, Kind::LinkTick, Kind::FlowWake, Kind::Sample}) {
        EXPECT_EQ(agenda.takeBefore({2s})->kind(), kind);
    }
}

TEST(TimeSorter, AgreesWithAStableSort) {
    struct Item {
        Time time;
        std::uint64_t order;
        std::size_t number;
        bool operator==(const Item& other) const { return number == other.number; }
    };
    const auto before = [](const Item& a, const Item& b) {
        return std::tie(a.time, a.order) < std::tie(b.time, b.order);
    };
    EXPECT_PROPERTY([&] {
        std::vector<Item> items;
        for (int runs = *rc::gen::resize(100, rc::gen::inRange(0, 8)); runs > 0; --runs) {
            const std::size_t begin = items.size();
            const Time unit = anyWait();
            for (int count = *rc::gen::inRange(0, 80); count > 0; --count) {
                items.push_back({unit * *rc::gen::inRange(0, 100), *rc::gen::inRange(0U, 3U), items.size()});
            }
            std::stable_sort(items.begin() + static_cast<std::ptrdiff_t>(begin), items.end(), before);
        }
        Buffer<Item> sorted;
        sorted.addAll(items.data(), items.data() + items.size());
        TimeSorter<Item>().sort(sorted);
        std::stable_sort(items.begin(), items.end(), before);
        RC_ASSERT(std::equal(items.begin(), items.end(), sorted.begin(), sorted.end()));
    });
}

}  // namespace
}  // namespace test
