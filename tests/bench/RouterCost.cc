// What each router scheme costs per packet, beside a drop-tail queue (Zhang §4.4). `make bench` runs it.
// A link of 1 Gbit/s carries 100 equal flows of 1500-byte packets, and 20 packets wait in its queue.

#include <cstdio>
#include <ctime>

#include "../cpp/Settings.h"
#include "rcp/BuiltIn.h"
#include "rcp/header/JetMaxFields.h"
#include "rcp/header/PiqiFields.h"
#include "rcp/header/RcpFields.h"
#include "rcp/header/XcpFields.h"
#include "rcp/router/OutputQueue.h"

namespace {

using namespace rcp;

constexpr int flows = 100;
constexpr int packets = 5'000'000;
constexpr std::size_t waiting = 20;
constexpr Bytes length = 1500;
constexpr Rate capacity = Rate::bitsPerSecond(1e9);

double nanosecondsPerPacket(const std::string& scheme, const Parameters& settings, const Header& header) {
    OutputQueue<PacketView*> queue(
        scheme.empty() ? nullptr : builtInSchemes().makeRouter(scheme, settings, {0, Stream::Router, 0}));
    queue.setCapacity(capacity);
    queue.setLimits({{"packetCapacity", -1.0}, {"dataCapacity", -1.0}});
    RouterScheme* router = queue.scheme();
    std::array<PacketView, flows> views;
    const Time gap = capacity.timeFor(length);
    Time now{};
    Time tick = router == nullptr ? never : router->start(now, queue.state());
    const std::clock_t start = std::clock();
    for (std::size_t i = 0; i < packets; ++i, now += gap) {
        if (router != nullptr && now >= tick) {
            tick = router->tick(now, queue.state());
        }
        PacketView& arriving = views[i % flows] = {length, header, i % flows, Ecn::Capable};
        queue.offer(now, &arriving, arriving, length);
        if (static_cast<std::size_t>(queue.size()) > waiting) {
            const auto [leaving, arrival] = queue.take(now);
            queue.depart(now, arrival, *leaving);
        }
    }
    return 1e9 * static_cast<double>(std::clock() - start) / CLOCKS_PER_SEC / packets;
}

void printCosts() {
    constexpr double rtt = 0.05;
    const auto flowGap = static_cast<float>(flows * toSeconds(capacity.timeFor(length)));
    const RcpFields rcpHeader{{}, {}, fromSeconds(rtt)};
    const struct {
        const char* title;
        const char* scheme;
        Parameters settings;
        Header header;
    } cases[] = {
        {"drop-tail", "", {}, {}},
        {"RED", "red", test::redQueue(), {}},
        {"RCP", "rcp", test::rcpQueue(), rcpHeader},
        {"RCP in integers", "rcp", test::with(test::rcpQueue(), {{"integerArithmetic", 1.0}}), rcpHeader},
        {"PIQI-RCP", "piqi", test::piqiQueue(), PiqiFields{rtt}},
        {"JetMax", "jetmax", test::jetMaxQueue(), JetMaxFields{1, 0, 0, 0, 0, 0, 1e7, flowGap}},
        {"XCP", "xcp", test::xcpQueue(), XcpFields{flowGap, rtt, XcpFields::greedy}},
    };
    std::puts("| Queue | Median ns per packet | Of 9 runs |\n|---|---|---|");
    for (const auto& [title, scheme, settings, header] : cases) {
        std::array<double, 9> times{};
        for (double& time : times) {
            time = nanosecondsPerPacket(scheme, settings, header);
        }
        std::sort(times.begin(), times.end());
        std::printf("| %s | %.1f | %.1f to %.1f |\n", title, times[times.size() / 2], times.front(), times.back());
    }
}

}  // namespace

int main() {
    try {
        printCosts();
        return 0;
    } catch (const std::exception& error) {
        std::puts(error.what());
        return 1;
    }
}
