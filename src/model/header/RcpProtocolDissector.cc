#include <inet/common/ProtocolGroup.h>
#include <inet/common/packet/dissector/ProtocolDissector.h>
#include <inet/common/packet/dissector/ProtocolDissectorRegistry.h>

#include "model/header/RcpProtocol.h"

namespace rcpsim {

using namespace inet;

class RcpProtocolDissector : public ProtocolDissector {
public:
    void dissect(Packet* packet, const Protocol* protocol, ICallback& callback) const override {
        const auto header = packet->popAtFront<RcpHeader>();
        callback.startProtocolDataUnit(protocol);
        callback.visitChunk(header, protocol);
        callback.dissectPacket(packet, ProtocolGroup::getIpProtocolGroup()->findProtocol(header->getNextProtocol()));
        callback.endProtocolDataUnit(protocol);
    }
};

Register_Protocol_Dissector(&rcpProtocol(), RcpProtocolDissector);

}  // namespace rcpsim
