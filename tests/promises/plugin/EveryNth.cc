// A router that uses only what the first release made public.

#include <omnetpp.h>

#include "model/Extensions.h"

class EveryNthRouter : public rcp::RouterScheme {
public:
    explicit EveryNthRouter(const rcp::Parameters& queue) : period_(queue.integer("period")) {}

    rcp::Time start(rcp::Time /*now*/, const rcp::LinkState& /*link*/) override { return rcp::never; }
    rcp::Time tick(rcp::Time /*now*/, const rcp::LinkState& /*link*/) override { return rcp::never; }
    std::size_t arrive(rcp::Time /*now*/, rcp::PacketView& /*packet*/, const rcp::LinkState& /*link*/) override {
        return ++arrivals_ % period_ == 0 ? drop : 0;
    }
    bool depart(rcp::Time /*now*/, rcp::PacketView& /*packet*/, const rcp::LinkState& /*link*/) override {
        return false;
    }
    void reconfigure(const rcp::Parameters& /*queue*/) override {}
    void report(rcp::Time /*now*/, const rcp::LinkState& /*link*/, const Gauge& /*gauge*/) override {}

private:
    std::int64_t period_;
    std::int64_t arrivals_ = 0;
};

static std::unique_ptr<rcp::RouterScheme> makeEveryNth(const rcp::Parameters& queue, const rcp::Random& /*random*/) {
    return std::make_unique<EveryNthRouter>(queue);
}

EXECUTE_ON_STARTUP(rcpsim::addRouter("every-nth", makeEveryNth));
