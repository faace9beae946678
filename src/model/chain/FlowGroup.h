#pragma once

#include <omnetpp.h>

#include "rcp/base/Random.h"
#include "rcp/base/Units.h"

namespace rcpsim {

/// Evaluates flowDelay on the traffic's own random stream instead of one of OMNeT++'s, so that a
/// seed gives each flow the same delay on both engines and under every protocol.
class FlowGroup : public omnetpp::cModule {
public:
    rcp::Time drawFlowDelay(rcp::Random& random);
    omnetpp::cRNG* getRNG(int index) const override;

private:
    omnetpp::cRNG* borrowedStream_ = nullptr;
};

}  // namespace rcpsim
