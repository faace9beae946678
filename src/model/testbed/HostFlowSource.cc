#include "model/support/Schemes.h"
#include "model/support/Settings.h"
#include "model/testbed/EcmpRouting.h"
#include "model/testbed/Testbed.h"
#include "model/traffic/FlowSink.h"

namespace rcpsim {

using namespace omnetpp;

/// The FlowSource of a Testbed's group. It stands outside the hosts, and uses the application of each.
class HostFlowSource : public FlowSource {
protected:
    cModule& group() const override { return *getParentModule(); }

    // Each end of a flow makes a sender, and the receiver's must not draw from the stream of the real one.
    rcp::SenderScheme setUpHosts(FlowContext& context) override {
        const cModule& scheme = *group().getSubmodule("scheme");
        context.startsAtHosts = true;
        if (scheme.getProperties()->get("inetOnly") != nullptr) {
            return {};
        }
        for (std::optional<rcp::SenderScheme>& end : context.schemes) {
            end = schemes().makeSender(
                schemeOf(scheme),
                {parametersOf(scheme), parametersOf(group()), {seedSet(), rcp::Stream::Sender, scheme.getFullPath()}});
        }
        return *context.schemes[0];
    }

    Way wayOf(rcp::Ends ends) override {
        FlowSink& app = appOf(ends.source);
        return {&app, &app.datagrams(), routing().addressOf(ends.destination)};
    }

    int takePort(const rcp::FlowSpec& spec, std::uint64_t key) override {
        return routing().takePort({this, key, spec.delay});
    }

    void freePort(int port) override { routing().freePort(port); }

    // Several groups may have edges between the same two hosts.
    int portForProbes(rcp::Ends ends, std::uint64_t key) override {
        const int port = routing().takePort({this, key});
        appOf(ends.destination).acceptDatagrams(port);
        return port;
    }

private:
    EcmpRouting& routing() const {
        return *check_and_cast<EcmpRouting*>(group().getParentModule()->getSubmodule("routing"));
    }

    FlowSink& appOf(std::uint32_t host) const {
        return *check_and_cast<FlowSink*>(Testbed::around(*this)->cabling().nodes()[host]->getSubmodule("app", 0));
    }
};

Define_Module(HostFlowSource);

}  // namespace rcpsim
