#pragma once

#include <memory>
#include <optional>

#include "rcp/base/RateGauge.h"
#include "rcp/header/RcpFields.h"
#include "rcp/router/CrowdControl.h"
#include "rcp/router/FeedbackGap.h"
#include "rcp/router/Policer.h"
#include "rcp/router/RateController.h"

namespace rcp {

/// The router of Dukkipati App. F: it has a RateController work out R, and stamps each packet with
/// its share of that (§3.6). See ned/RcpQueue.ned.
class RcpRouter final : public RouterScheme {
public:
    explicit RcpRouter(const Parameters& queue);

    bool tellsFlowsApart() const override { return policer_.has_value(); }
    Time start(Time now, const LinkState& link) override;
    Time tick(Time now, const LinkState& link) override;
    std::size_t arrive(Time now, PacketView& packet, const LinkState& link) override;
    bool depart(Time now, PacketView& packet, const LinkState& link) override;
    void reconfigure(const Parameters& queue) override { controller_->settings = RateController::Settings(queue); }
    void report(Time now, const LinkState& link, const Gauge& gauge) override;

    Rate rate() const { return controller_->rate(); }
    Time meanRtt() const { return controller_->meanRtt(); }

private:
    Rate rateFor(const RcpFields& header) const;
    void setOffer();
    CrowdControl::Link crowdsView() const;
    Rate admit(Time now, const RcpFields& syn);

    std::unique_ptr<RateController> controller_;
    std::optional<Policer> policer_;
    std::unique_ptr<CrowdControl> crowds_;
    FeedbackGap feedbackGap_;
    bool followsCapacity_;
    std::int64_t oldFlowAge_;
    double oldFlowShare_;
    std::array<double, RcpFields::trafficClasses> classShares_{};
    std::uint8_t highestClassSeen_ = 0;
    Rate capacity_;  // As the router believes it to be.
    Rate offer_;     // To a new flow of class 0.
    RateGauge input_;
};

}  // namespace rcp
