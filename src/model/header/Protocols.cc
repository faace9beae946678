#include "model/header/Protocols.h"

#include <inet/common/ProtocolGroup.h>

#include "model/support/Convert.h"

namespace rcpsim {
namespace {

const inet::Protocol& registered(int number, const char* name, const char* title) {
    inet::ProtocolGroup* group = inet::ProtocolGroup::getIpProtocolGroup();
    if (group->findProtocol(number) == nullptr) {
        group->addProtocol(number, new inet::Protocol(name, title, inet::Protocol::TransportLayer));
    }
    return *group->getProtocol(number);
}

}  // namespace

const inet::Protocol& rcpProtocol() {
    return registered(rcpProtocolNumber, "rcp", "RCP");
}

const inet::Protocol& congestionProtocol() {
    return registered(congestionProtocolNumber, "congestion", "Congestion header");
}

const inet::Protocol& protocolOf(const rcp::HeaderFormat& format) {
    return &format == &rcp::RcpFields::format ? rcpProtocol() : congestionProtocol();
}

rcp::RcpFields fieldsOf(const RcpHeader& chunk) {
    return {rcp::Rate::bitsPerSecond(chunk.getBottleneckRate()),
            rcp::Rate::bitsPerSecond(chunk.getReverseBottleneckRate()),
            toTime(chunk.getRtt()),
            chunk.getAge(),
            static_cast<std::uint8_t>(chunk.getTrafficClass() % rcp::RcpFields::trafficClasses),
            chunk.getFellBack()};
}

void setFields(RcpHeader& chunk, const rcp::RcpFields& fields) {
    chunk.setBottleneckRate(fields.rate.bps());
    chunk.setReverseBottleneckRate(fields.reverseRate.bps());
    chunk.setRtt(toSimTime(fields.rtt));
    chunk.setAge(fields.age);
    chunk.setTrafficClass(fields.trafficClass);
    chunk.setFellBack(fields.fellBack);
}

inet::Ptr<inet::FieldsChunk> chunkOf(const rcp::Header& header) {
    if (const auto* fields = header.as<rcp::RcpFields>()) {
        auto chunk = inet::makeShared<RcpHeader>();
        setFields(*chunk, *fields);
        return chunk;
    }
    auto chunk = inet::makeShared<CongestionHeader>();
    chunk->setChunkLength(inet::B(rcp::wire::lengthOf(header)));
    chunk->setFields(header);
    return chunk;
}

rcp::Header peekHeader(const inet::Packet& packet, inet::b offset, int protocolNumber) {
    if (protocolNumber == rcpProtocolNumber) {
        return fieldsOf(*packet.peekDataAt<RcpHeader>(offset, inet::B(rcp::RcpFields::format.length)));
    }
    return packet.peekDataAt<CongestionHeader>(offset)->getFields();
}

}  // namespace rcpsim
