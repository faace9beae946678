#include "rcp/router/XcpRouter.h"

#include "rcp/header/XcpFields.h"

namespace rcp {
XcpRouter::XcpRouter(const Parameters& queue)
    : shortestInterval_(queue.time("minControlInterval")),
      allowedQueue_(queue.time("allowedQueue")),
      maxRtt_(queue.number("maxRtt")),
      meanRtt_(queue.number("initialRtt")) {
    reconfigure(queue);
}

Time XcpRouter::start(Time now, const LinkState& /*link*/) {
    lastControl_ = now;
    nextControl_ = nextQueueEstimate_ = now + fromSeconds(meanRtt_);
    return nextControl_;
}

Time XcpRouter::tick(Time now, const LinkState& link) {
    if (now >= nextQueueEstimate_) {
        estimateQueue(now, link);
    }
    if (now >= nextControl_) {
        control(now, link);
    }
    return std::min(nextControl_, nextQueueEstimate_);
}

// Weighing by X counts each flow once, however fast it is.
std::size_t XcpRouter::arrive(Time /*now*/, PacketView& packet, const LinkState& /*link*/) {
    input_.bytes += static_cast<double>(packet.length);
    if (const auto* header = packet.header.as<XcpFields>()) {
        input_.intervals += header->interval;
        input_.weightedRtts += header->interval * std::min(header->rtt, maxRtt_);
    }
    return 0;
}

// The fairness controller: each flow gains the same, and loses in proportion to its throughput.
bool XcpRouter::depart(Time /*now*/, PacketView& packet, const LinkState& link) {
    lowestQueue_ = std::min(lowestQueue_, link.backlog[0]);
    auto* header = packet.header.as<XcpFields>();
    if (header == nullptr) {
        return false;
    }
    const double asked = header->delta;
    if (header->rtt == 0) {
        header->delta = 0;
        return asked != 0;
    }
    double gain = std::min(positive_.left, positive_.perUnit * header->interval);
    double loss = std::min(negative_.left, negative_.perUnit * static_cast<double>(packet.length));
    header->delta = std::min(asked, gain - loss);
    // What a flow gives up for an earlier router counts as taken from it here.
    if (asked < gain - loss) {
        loss = std::min(negative_.left, gain - asked);
        gain = std::max(asked + loss, 0.0);
    }
    positive_.left = std::max(positive_.left - gain, 0.0);
    negative_.left = std::max(negative_.left - loss, 0.0);
    return header->delta != asked;
}

void XcpRouter::reconfigure(const Parameters& queue) {
    alpha_ = queue.number("alpha");
    beta_ = queue.number("beta");
    gamma_ = queue.number("gamma");
}

void XcpRouter::report(Time /*now*/, const LinkState& /*link*/, const Gauge& gauge) {
    gauge("meanRtt", meanRtt_);
    gauge("aggregateFeedback", aggregate_ * bitsPerByte);
}

// The efficiency controller, and the shuffling that keeps fairness improving when the link is full.
void XcpRouter::control(Time now, const LinkState& link) {
    if (input_.intervals > 0) {
        meanRtt_ = input_.weightedRtts / input_.intervals;
    }
    const double throughput = input_.bytes / toSeconds(now - lastControl_);
    const double spare = link.capacity.bps() / bitsPerByte - throughput;
    aggregate_ = alpha_ * spare - beta_ * static_cast<double>(persistentQueue_) / meanRtt_;
    const double shuffled = std::max(gamma_ * throughput - std::abs(aggregate_), 0.0);
    const auto pool = [](double total, double units) { return Pool{total, units > 0 ? total / units : 0}; };
    positive_ = pool(shuffled + std::max(aggregate_, 0.0), input_.intervals);
    negative_ = pool(shuffled + std::max(-aggregate_, 0.0), input_.bytes);
    input_ = {};
    lastControl_ = now;
    nextControl_ = now + std::max(fromSeconds(meanRtt_), shortestInterval_);
}

// The persistent queue is the least in half of a round trip's propagation delay.
void XcpRouter::estimateQueue(Time now, const LinkState& link) {
    persistentQueue_ = lowestQueue_;
    lowestQueue_ = link.backlog[0];
    const Time queueing = link.backlog[0] > 0 ? link.capacity.timeFor(link.backlog[0]) : Time::zero();
    nextQueueEstimate_ = now + std::max(allowedQueue_, (fromSeconds(meanRtt_) - queueing) / 2);
}

}  // namespace rcp
