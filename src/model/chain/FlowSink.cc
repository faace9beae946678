#include "model/chain/FlowSink.h"

#include <inet/transportlayer/common/L4PortTag_m.h>

#include "model/chain/FlowSource.h"

namespace rcpsim {

using namespace inet;

Define_Module(FlowSink);

void FlowSink::initialize(int stage) {
    if (stage == INITSTAGE_APPLICATION_LAYER) {
        TcpSocket listener;
        listener.setOutputGate(gate("socketOut"));
        listener.bind(port);
        listener.listen();
        UdpSocket datagrams;
        datagrams.setOutputGate(gate("socketOut"));
        datagrams.bind(port);
    }
}

void FlowSink::handleMessage(cMessage* message) {
    if (auto* connection = dynamic_cast<TcpAvailableInfo*>(message->getControlInfo())) {
        TcpSocket socket(connection);
        socket.setOutputGate(gate("socketOut"));
        socket.accept(connection->getNewSocketId());
    } else if (const auto ports = check_and_cast<ITaggedObject*>(message)->getTags().findTag<L4PortInd>()) {
        check_and_cast<FlowSource*>(getModuleByPath("^.^.sender.app[0]"))->datagramArrived(ports->getSrcPort());
    }
    delete message;
}

}  // namespace rcpsim
