#pragma once

#include <memory>
#include <optional>

#include "rcp/base/Prefetch.h"
#include "rcp/base/RateGauge.h"
#include "rcp/header/RcpFields.h"
#include "rcp/router/CrowdControl.h"
#include "rcp/router/ExactController.h"
#include "rcp/router/FeedbackGap.h"
#include "rcp/router/Policer.h"

namespace rcp {

/// The router of Dukkipati App. F: it has a RateController work out R, and stamps each packet with
/// its share of that (§3.6). See ned/RcpQueue.ned.
class alignas(cacheLine) RcpRouter final : public RouterScheme {
public:
    explicit RcpRouter(const Parameters& queue);

    bool tellsFlowsApart() const override { return policer_.has_value(); }
    Time start(Time now, const LinkState& link) override;
    Time tick(Time now, const LinkState& link) override;
    std::size_t arrive(Time now, PacketView& packet, const LinkState& link) override;
    bool depart(Time now, PacketView& packet, const LinkState& link) override;
    void reconfigure(const Parameters& queue) override { *settings_ = RateController::Settings(queue); }
    void report(Time now, const LinkState& link, const Gauge& gauge) override;

    Rate rate() const { return controller_->rate(); }
    Time meanRtt() const { return controller_->meanRtt(); }

private:
    std::size_t arriveWithOptions(Time now, const PacketView& packet, const RcpFields* header);
    template <typename Controller>
    void count(Controller& controller, Bytes length, const RcpFields* header);
    bool stampWithOptions(Time now, const PacketView& packet, RcpFields& header);
    Rate rateFor(const RcpFields& header) const;
    void setOffer();
    CrowdControl::Link crowdsView() const;
    Rate admit(Time now, const RcpFields& syn);

    // What each packet needs comes first, in three cache lines.
    std::unique_ptr<RateController::Settings> settings_;
    bool isPlain_ = false;  // It has exact arithmetic and equal shares, and neither polices nor controls crowds.
    bool followsCapacity_;
    std::uint8_t highestClassSeen_ = 0;
    Rate offer_;  // To a new flow of class 0.
    RateGauge input_;
    FeedbackGap feedbackGap_;
    ExactController exact_;
    std::unique_ptr<RateController> integer_;
    RateController* controller_;  // One of those two.
    Rate capacity_;               // As the router believes it to be.
    std::int64_t oldFlowAge_;
    double oldFlowShare_;
    std::array<double, RcpFields::trafficClasses> classShares_{};
    std::unique_ptr<CrowdControl> crowds_;
    std::optional<Policer> policer_;
};

}  // namespace rcp
