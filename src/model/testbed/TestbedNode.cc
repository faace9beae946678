#include <inet/common/Simsignals.h>
#include <inet/node/base/NodeBase.h>

#include "model/support/Settings.h"
#include "model/tcp/Turn.h"
#include "model/testbed/Testbed.h"

namespace rcpsim {

using namespace omnetpp;

/// A Host or a Switch. A host tells its flows when their packets have had their turn.
class TestbedNode : public inet::NodeBase, private cListener {
protected:
    void doBuildInside() override {
        Testbed::buildWhenCabled(*this, [this] { NodeBase::doBuildInside(); });
    }

    void initialize(int stage) override {
        NodeBase::initialize(stage);
        for (int port = 0; stage == inet::INITSTAGE_LOCAL && isHost(*this) && port < gateSize("pppg"); ++port) {
            getSubmodule("ppp", port)->getSubmodule("ppp")->subscribe(inet::packetSentToLowerSignal, this);
            // Some of INET's own queues drop packets even without a limit.
            getSubmodule("ppp", port)->getSubmodule("queue")->subscribe(inet::packetDroppedSignal, this);
        }
    }

    using cListener::finish;
    using NodeBase::finish;

private:
    using cListener::receiveSignal;
    void receiveSignal(cComponent* /*source*/, simsignal_t /*signal*/, cObject* object, cObject* /*details*/) override {
        Turn::packetLeft(*check_and_cast<inet::Packet*>(object));
    }
};

Define_Module(TestbedNode);

}  // namespace rcpsim
