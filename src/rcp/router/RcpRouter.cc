#include "rcp/router/RcpRouter.h"

#include "rcp/router/ExactController.h"
#include "rcp/router/IntegerController.h"

namespace rcp {

RcpRouter::RcpRouter(const Parameters& queue)
    : feedbackGap_(queue.number("bytesPerFeedback")),
      followsCapacity_(queue.text("knownCapacity") == "current"),
      oldFlowAge_(queue.integer("oldFlowAge")),
      oldFlowShare_(queue.number("oldFlowShare")) {
    if (queue.flag("integerArithmetic")) {
        controller_ = std::make_unique<IntegerController>(queue);
    } else {
        controller_ = std::make_unique<ExactController>(queue);
    }
    if (queue.flag("police")) {
        policer_.emplace(queue.number("policerBurst"), queue.time("policerMaxRtt"));
    }
    if (queue.flag("crowdControl")) {
        crowds_ = std::make_unique<CrowdControl>(queue);
    }
    for (std::size_t i = 0; i < classShares_.size(); ++i) {
        classShares_[i] = std::pow(queue.number("classShare"), i);
    }
}

Time RcpRouter::start(Time now, const LinkState& link) {
    // An interface without a link has no rate, and nothing will pass it until it has one.
    capacity_ = std::max(link.capacity, Rate::bitsPerSecond(1));
    controller_->start(capacity_);
    setOffer();
    return now + controller_->interval();
}

Time RcpRouter::tick(Time now, const LinkState& link) {
    if (followsCapacity_ && !link.capacity.isZero()) {
        capacity_ = link.capacity;
    }
    const Time gap = feedbackGap_.update(controller_->interval(), meanRtt(), rate(), capacity_);
    controller_->update({capacity_, link.backlog[0], oldFlowShare_ * classShares_[highestClassSeen_], gap});
    if (const auto corrected = crowds_ ? crowds_->update(now, crowdsView(), link.backlog[0]) : std::nullopt) {
        controller_->setRate(*corrected);
    }
    setOffer();
    if (policer_) {
        policer_->sweep(now);
    }
    return now + controller_->interval();
}

// What the policer drops stays out of the input rate, or one cheat would lower everyone's rate.
std::size_t RcpRouter::arrive(Time now, PacketView& packet, const LinkState& /*link*/) {
    const RcpFields* header = followingRcp(packet.header);
    if (header != nullptr) {
        if (policer_ && !policer_->admits(now, packet, rateFor(*header))) {
            return drop;
        }
        highestClassSeen_ = std::max(highestClassSeen_, header->trafficClass);
        feedbackGap_.count(packet.length);
    }
    controller_->count(packet.length, header != nullptr ? header->rtt : Time::zero());
    input_.add(packet.length);
    if (crowds_) {
        crowds_->count(packet.length);
    }
    return 0;
}

// App. F, lines 22 and 23.
bool RcpRouter::depart(Time now, PacketView& packet, const LinkState& /*link*/) {
    RcpFields* header = followingRcp(packet.header);
    if (header == nullptr) {
        return false;
    }
    const Rate offered = crowds_ && packet.opensFlow ? admit(now, *header) : rateFor(*header);
    const bool lowers = header->rate.isZero() || offered < header->rate;
    if (lowers) {
        header->rate = offered;
    }
    if (policer_) {
        policer_->gave(now, packet.flow, *header, meanRtt());
    }
    return lowers;
}

void RcpRouter::report(Time now, const LinkState& /*link*/, const Gauge& gauge) {
    gauge("fairRate", rate().bps());
    gauge("meanRtt", toSeconds(meanRtt()));
    gauge("impliedFlows", controller_->settings.eta * capacity_ / rate());
    gauge("inputRate", input_.take(now).bps());
    if (policer_) {
        gauge("policedPackets", static_cast<double>(policer_->drops()));
    }
}

// §3.6: min(θ R, C).
Rate RcpRouter::rateFor(const RcpFields& header) const {
    const double share = classShares_[header.trafficClass] * (header.age > oldFlowAge_ ? oldFlowShare_ : 1);
    return share == 1 ? offer_
                      : controller_->representable(std::min(share * rate(), controller_->settings.eta * capacity_));
}

Rate RcpRouter::admit(Time now, const RcpFields& syn) {
    const std::optional<Rate> grant = crowds_->admit(now, crowdsView());
    if (!grant) {
        return rateFor(syn);
    }
    controller_->setRate(crowds_->correct(crowdsView()));
    setOffer();
    return std::min(rateFor(syn), controller_->representable(*grant));
}

CrowdControl::Link RcpRouter::crowdsView() const {
    return {controller_->settings.eta * capacity_, rate(), meanRtt()};
}

void RcpRouter::setOffer() {
    offer_ = controller_->representable(std::min(rate(), controller_->settings.eta * capacity_));
}

}  // namespace rcp
