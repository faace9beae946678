#pragma once

#include <omnetpp.h>

#include "rcp/base/Random.h"
#include "rcp/base/Units.h"

namespace rcpsim {

/// Evaluates flowDelay on the traffic's own random stream instead of one of OMNeT++'s, so that a
/// seed gives each flow the same delay on both engines and under every protocol. It also passes on a
/// change to numFlows.
class FlowGroup : public omnetpp::cModule {
public:
    rcp::Time drawFlowDelay(rcp::Random& random);
    omnetpp::cRNG* getRNG(int index) const override;

protected:
    void doBuildInside() override;
    void handleParameterChange(const char* name) override;

private:
    omnetpp::cRNG* borrowedStream_ = nullptr;
};

}  // namespace rcpsim
