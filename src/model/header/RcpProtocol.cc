#include "model/header/RcpProtocol.h"

#include <inet/common/ProtocolGroup.h>

#include "model/support/Convert.h"

namespace rcpsim {

const inet::Protocol& rcpProtocol() {
    inet::ProtocolGroup* group = inet::ProtocolGroup::getIpProtocolGroup();
    if (group->findProtocol(rcpProtocolNumber) == nullptr) {
        group->addProtocol(rcpProtocolNumber, new inet::Protocol("rcp", "RCP", inet::Protocol::TransportLayer));
    }
    return *group->getProtocol(rcpProtocolNumber);
}

rcp::Header fieldsOf(const RcpHeader& chunk) {
    return {rcp::Rate::bitsPerSecond(chunk.getBottleneckRate()),
            rcp::Rate::bitsPerSecond(chunk.getReverseBottleneckRate()),
            toTime(chunk.getRtt()),
            chunk.getAge(),
            static_cast<std::uint8_t>(chunk.getTrafficClass() % rcp::Header::trafficClasses),
            chunk.getFellBack()};
}

void setFields(RcpHeader& chunk, const rcp::Header& fields) {
    chunk.setBottleneckRate(fields.rate.bps());
    chunk.setReverseBottleneckRate(fields.reverseRate.bps());
    chunk.setRtt(toSimTime(fields.rtt));
    chunk.setAge(fields.age);
    chunk.setTrafficClass(fields.trafficClass);
    chunk.setFellBack(fields.fellBack);
}

}  // namespace rcpsim
