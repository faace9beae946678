#include "rcp/measure/FlowWatcher.h"

namespace rcp {

int FlowWatcher::add(const std::string& module, double packetBits) {
    flows_.push_back({module, packetBits});
    return static_cast<int>(flows_.size()) - 1;
}

[[gnu::noinline]] void FlowWatcher::sent(Time now, int flow, const SenderReading& sender, Sequence sequence) {
    Flow& watched = flows_[static_cast<std::size_t>(flow)];
    // Each is derived from the other where a protocol has only one of the two.
    const double rtt = toSeconds(sender.rtt);
    const double window = std::isinf(sender.window) ? sender.rate.bps() * rtt / watched.packetBits : sender.window;
    const double rate = sender.rate.isZero() ? ratio(window * watched.packetBits, rtt) : sender.rate.bps();
    watched.window = std::isnan(watched.window) ? NAN : window;

    // A short flow is shown packet by packet; a long one is thinned, or it would fill the disk.
    constexpr std::int64_t unthinnedPoints = 5000;
    if (now < warmup_ || (watched.points >= unthinnedPoints && now - watched.lastPoint < sampleInterval_)) {
        return;
    }
    ++watched.points;
    watched.lastPoint = now;
    recorder_.sample(watched.module, "sendRate", now, rate);
    recorder_.sample(watched.module, "window", now, window);
    recorder_.sample(watched.module, "rtt", now, rtt);
    recorder_.sample(watched.module, "sequence", now, static_cast<double>(sequence));
}

void FlowWatcher::sampleWindows() {
    // The work goes with the square of this.
    constexpr std::size_t mostFlows = 100;
    std::vector<double> windows(std::min(flows_.size(), mostFlows));
    for (std::size_t i = 0; i < windows.size(); ++i) {
        windows[i] = flows_[i].window;
    }
    if (std::all_of(windows.begin(), windows.end(), [](double window) { return window > 0; })) {
        correlation_.add(windows);
    }
}

}  // namespace rcp
