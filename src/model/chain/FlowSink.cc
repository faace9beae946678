#include "model/chain/FlowSink.h"

#include <inet/transportlayer/contract/tcp/TcpSocket.h>

namespace rcpsim {

using namespace inet;

Define_Module(FlowSink);

void FlowSink::initialize(int stage) {
    if (stage == INITSTAGE_APPLICATION_LAYER) {
        TcpSocket listener;
        listener.setOutputGate(gate("socketOut"));
        listener.bind(port);
        listener.listen();
    }
}

void FlowSink::handleMessage(cMessage* message) {
    if (message->getKind() == TCP_I_AVAILABLE) {
        auto* connection = check_and_cast<TcpAvailableInfo*>(message->getControlInfo());
        TcpSocket socket(connection);
        socket.setOutputGate(gate("socketOut"));
        socket.accept(connection->getNewSocketId());
    }
    delete message;
}

}  // namespace rcpsim
