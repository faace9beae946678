#include <inet/common/ModuleAccess.h>
#include <inet/networklayer/common/L3AddressResolver.h>

#include "model/tcp/RcpTcp.h"
#include "model/traffic/FlowSource.h"

namespace rcpsim {

using namespace inet;

/// The FlowSource of a Chain's group. It is the application of the group's own sender.
class ChainFlowSource : public FlowSource {
protected:
    cModule& group() const override { return *getContainingNode(this)->getParentModule(); }

    rcp::SenderScheme setUpHosts(FlowContext& /*context*/) override {
        receiver_ = L3AddressResolver().addressOf(group().getSubmodule("receiver"));
        const auto* tcp = dynamic_cast<RcpTcp*>(getModuleByPath("^.tcp"));
        rcp::SenderScheme scheme = tcp != nullptr ? tcp->scheme() : rcp::SenderScheme();
        if (scheme.isDatagram() || hasEdge()) {
            datagrams_.setOutputGate(gate("socketOut"));
            datagrams_.bind(sinkPort);
        }
        return scheme;
    }

    Way wayOf(rcp::Ends /*ends*/) override { return {this, &datagrams_, receiver_}; }

    // Going round all ports gives a finished flow's stragglers the longest time to leave the network.
    int takePort(const rcp::FlowSpec& /*spec*/, std::uint64_t /*key*/) override {
        if (flows().size() > lastPort - firstPort) {
            throw cRuntimeError("More flows are in progress than a host has ports: spread them over more groups");
        }
        do {
            lastPort_ = lastPort_ == lastPort ? firstPort : lastPort_ + 1;
        } while (flows().count(lastPort_) != 0);
        return lastPort_;
    }

private:
    L3Address receiver_;
    UdpSocket datagrams_;
    int lastPort_ = lastPort;
};

Define_Module(ChainFlowSource);

}  // namespace rcpsim
