#include <omnetpp.h>

#include "model/Extensions.h"

class ScalableControl : public rcp::WindowControl {
public:
    ScalableControl(const Start& start, double cut) : WindowControl(start), cut_(cut) {}

private:
    void grow(const Context& /*context*/, const rcp::AckNews& /*news*/) override { window_ += 0.01; }
    double backOff(double used) override { return (1 - cut_) * used; }

    double cut_;
};

static rcp::SenderScheme makeScalable(const rcp::SenderInput& given) {
    return rcp::tcpFamily<ScalableControl>(given, given.scheme.number("cut"));
}

EXECUTE_ON_STARTUP(rcpsim::addSender("scalable", makeScalable));
