#include "model/traffic/FlowGroup.h"

#include "model/support/Settings.h"
#include "model/testbed/Testbed.h"
#include "model/traffic/FlowSource.h"

namespace rcpsim {

using namespace omnetpp;

Define_Module(FlowGroup);

namespace {

class StreamAdapter : public cRNG {
public:
    explicit StreamAdapter(rcp::Random& random) : random_(random) {}

    void initialize(int /*seedSet*/, int /*id*/, int /*count*/, int /*partition*/, int /*partitions*/,
                    cConfiguration* /*config*/) override {}
    void selfTest() override {}
    std::uint32_t intRand() override { return static_cast<std::uint32_t>(random_.uniform() * 0x1p32); }
    std::uint32_t intRandMax() override { return UINT32_MAX; }
    std::uint32_t intRand(std::uint32_t count) override {
        return static_cast<std::uint32_t>(random_.uniform() * count);
    }
    double doubleRand() override { return random_.uniform(); }
    double doubleRandNonz() override { return std::max(random_.uniform(), 0x1p-53); }
    double doubleRandIncl1() override { return random_.uniform(); }

private:
    rcp::Random& random_;
};

}  // namespace

rcp::Time FlowGroup::drawFlowDelay(rcp::Random& random) {
    StreamAdapter stream(random);
    borrowedStream_ = &stream;
    const double delay = par("flowDelay").doubleValue();
    borrowedStream_ = nullptr;
    return rcp::fromSeconds(delay);
}

void FlowGroup::doBuildInside() {
    Testbed::buildWhenCabled(*this, [this] { cModule::doBuildInside(); });
}

void FlowGroup::handleParameterChange(const char* /*name*/) {
    auto* source = check_and_cast<FlowSource*>(getModuleByPath(hasSubmodule("source") ? ".source" : ".sender.app[0]"));
    source->setLongLivedFlows(parametersOf(*this).integer("numFlows"));
}

cRNG* FlowGroup::getRNG(int index) const {
    return borrowedStream_ != nullptr ? borrowedStream_ : cModule::getRNG(index);
}

}  // namespace rcpsim
