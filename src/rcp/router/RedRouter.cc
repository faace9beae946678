#include "rcp/router/RedRouter.h"

#include "rcp/router/Congestion.h"

namespace rcp {
namespace {

// Adaptive RED's constants.
constexpr double lowestMaxProbability = 0.01;
constexpr double highestMaxProbability = 0.5;

}  // namespace

Time RedRouter::start(Time now, const LinkState& link) {
    packetsPerSecond_ = link.capacity.bps() / bitsPerByte / queue_.number("meanPacketLength");
    maxProbability_ = queue_.number("maxProbability");
    readSettings();
    return queue_.flag("adaptive") ? now + queue_.time("adaptationInterval") : never;
}

// Steers the average to the middle fifth between the thresholds.
Time RedRouter::tick(Time now, const LinkState& /*link*/) {
    const double position = (average_ - minThreshold_) / (maxThreshold_ - minThreshold_);
    if (position > 0.6 && maxProbability_ <= highestMaxProbability) {
        maxProbability_ += std::min(0.01, maxProbability_ / 4);
    } else if (position < 0.4 && maxProbability_ >= lowestMaxProbability) {
        maxProbability_ *= 0.9;
    }
    return now + queue_.time("adaptationInterval");
}

std::size_t RedRouter::arrive(Time now, PacketView& packet, const LinkState& link) {
    average(now, link);
    return judge(packet);
}

std::size_t RedRouter::judge(PacketView& packet) {
    if (!isCongested()) {
        spared_ = 0;
        return 0;
    }
    // p_b / (1 − count · p_b) spreads the hits evenly. A wait lets the first 1 / p_b arrivals pass before that.
    const double base = baseProbability();
    const double waited = waits_ && base < 1 ? (spared_ + 1) * base - 1 : spared_ * base;
    if (waited < 0 || draw() * (1 - waited) >= base) {
        ++spared_;
        return 0;
    }
    spared_ = 0;
    // RFC 3168 §7: beyond the upper threshold marking has failed, and packets are dropped.
    return signalCongestion(packet, marks_ && average_ < maxThreshold_);
}

bool RedRouter::depart(Time now, PacketView& packet, const LinkState& link) {
    if (link.packets[0] == 0) {
        idleFrom_ = now + link.capacity.timeFor(packet.length);
    }
    return false;
}

void RedRouter::reconfigure(const Parameters& queue) {
    if (queue.number("maxProbability") != queue_.number("maxProbability")) {
        maxProbability_ = queue.number("maxProbability");
    }
    queue_ = queue;
    readSettings();
}

void RedRouter::report(Time /*now*/, const LinkState& /*link*/, const Gauge& gauge) {
    gauge("averageQueue", average_);
    gauge("markingProbability", isCongested() ? baseProbability() : 0);
}

// What is negative follows from the link, by Adaptive RED's rules.
void RedRouter::readSettings() {
    const auto unlessSet = [&](const char* name, double derived) {
        return queue_.number(name) < 0 ? derived : queue_.number(name);
    };
    minThreshold_ = unlessSet("minThreshold", std::max(5.0, queue_.number("targetDelay") * packetsPerSecond_ / 2));
    maxThreshold_ = unlessSet("maxThreshold", 3 * minThreshold_);
    weight_ = unlessSet("weight", -std::expm1(-1 / (packetsPerSecond_ * queue_.number("averagingTime"))));
    isGentle_ = queue_.flag("gentle");
    waits_ = queue_.flag("waits");
    marks_ = queue_.flag("marks");
    if (maxThreshold_ <= minThreshold_) {
        throw InputError("RED's maxThreshold must be above its minThreshold");
    }
}

// An idle link counts as the empty queues that typical packets would have met in that time.
void RedRouter::average(Time now, const LinkState& link) {
    if (link.packets[0] == 0 && now > idleFrom_) {
        average_ *= std::pow(1 - weight_, toSeconds(now - idleFrom_) * packetsPerSecond_);
        idleFrom_ = now;
    }
    average_ += weight_ * (static_cast<double>(link.packets[0]) - average_);
}

// p_b
double RedRouter::baseProbability() const {
    if (average_ < maxThreshold_) {
        return maxProbability_ * (average_ - minThreshold_) / (maxThreshold_ - minThreshold_);
    }
    return isGentle_ ? std::min(maxProbability_ + (1 - maxProbability_) * (average_ / maxThreshold_ - 1), 1.0) : 1;
}

}  // namespace rcp
