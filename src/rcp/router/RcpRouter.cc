#include "rcp/router/RcpRouter.h"

#include "rcp/router/IntegerController.h"

namespace rcp {
namespace {

// App. F, lines 22 and 23. Returns whether the rate is new. Whether it will be is too hard to predict for a branch.
bool stamp(RcpFields& header, Rate offered) {
    const double before = header.rate.bps();
    const std::array<double, 2> limits{before, INFINITY};
    header.rate = Rate::bitsPerSecond(std::min(limits[before == 0 ? 1 : 0], offered.bps()));
    return header.rate.bps() != before;
}

}  // namespace

RcpRouter::RcpRouter(const Parameters& queue)
    : settings_(std::make_unique<RateController::Settings>(queue)),
      followsCapacity_(queue.text("knownCapacity") == "current"),
      feedbackGap_(queue.number("bytesPerFeedback")),
      exact_(*settings_),
      controller_(&exact_),
      oldFlowAge_(queue.integer("oldFlowAge")),
      oldFlowShare_(queue.number("oldFlowShare")) {
    if (queue.flag("integerArithmetic")) {
        integer_ = std::make_unique<IntegerController>(*settings_, queue.integer("fractionBits"));
        controller_ = integer_.get();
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
    isPlain_ = !integer_ && !policer_ && !crowds_ && oldFlowShare_ == 1 && queue.number("classShare") == 1;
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

std::size_t RcpRouter::arrive(Time now, PacketView& packet, const LinkState& /*link*/) {
    const RcpFields* header = followingRcp(packet.header);
    if (!isPlain_) {
        return arriveWithOptions(now, packet, header);
    }
    count(exact_, packet.length, header);
    return 0;
}

// What the policer drops stays out of the input rate, or one cheat would lower everyone's rate.
[[gnu::noinline]] std::size_t RcpRouter::arriveWithOptions(Time now, const PacketView& packet,
                                                           const RcpFields* header) {
    if (header != nullptr) {
        if (policer_ && !policer_->admits(now, packet, rateFor(*header))) {
            return drop;
        }
        highestClassSeen_ = std::max(highestClassSeen_, header->trafficClass);
    }
    count(*controller_, packet.length, header);
    if (crowds_) {
        crowds_->count(packet.length);
    }
    return 0;
}

template <typename Controller>
void RcpRouter::count(Controller& controller, Bytes length, const RcpFields* header) {
    controller.count(length, header != nullptr ? header->rtt : Time::zero());
    input_.add(length);
    if (header != nullptr) {
        feedbackGap_.count(length);
    }
}

bool RcpRouter::depart(Time now, PacketView& packet, const LinkState& /*link*/) {
    RcpFields* header = followingRcp(packet.header);
    return header != nullptr && (isPlain_ ? stamp(*header, offer_) : stampWithOptions(now, packet, *header));
}

[[gnu::noinline]] bool RcpRouter::stampWithOptions(Time now, const PacketView& packet, RcpFields& header) {
    const bool lowers = stamp(header, crowds_ && packet.opensFlow ? admit(now, header) : rateFor(header));
    if (policer_) {
        policer_->gave(now, packet.flow, header, meanRtt());
    }
    return lowers;
}

void RcpRouter::report(Time now, const LinkState& /*link*/, const Gauge& gauge) {
    gauge("fairRate", rate().bps());
    gauge("meanRtt", toSeconds(meanRtt()));
    gauge("impliedFlows", settings_->eta * capacity_ / rate());
    gauge("inputRate", input_.take(now).bps());
    if (policer_) {
        gauge("policedPackets", static_cast<double>(policer_->drops()));
    }
}

// §3.6: min(θ R, C).
Rate RcpRouter::rateFor(const RcpFields& header) const {
    const double share = classShares_[header.trafficClass] * (header.age > oldFlowAge_ ? oldFlowShare_ : 1);
    return share == 1 ? offer_ : controller_->representable(std::min(share * rate(), settings_->eta * capacity_));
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
    return {settings_->eta * capacity_, rate(), meanRtt()};
}

void RcpRouter::setOffer() {
    offer_ = controller_->representable(std::min(rate(), settings_->eta * capacity_));
}

}  // namespace rcp
