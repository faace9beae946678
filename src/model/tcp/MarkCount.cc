#include "model/tcp/MarkCount.h"

namespace rcpsim {

using namespace inet::tcp;

namespace {

constexpr int accEcn0 = 172;
constexpr std::size_t fieldLength = 3;

}  // namespace

void appendMarkCount(TcpHeader& header, const rcp::Ack& ack) {
    if (ack.markedBytes == rcp::Ack::notCounted) {
        return;
    }
    auto* option = new TcpOptionUnknown();
    option->setKind(static_cast<TcpOptionNumbers>(accEcn0));
    option->setLength(rcp::wire::markCountOption);
    option->setBytesArraySize(2 * fieldLength);
    for (std::size_t byte = 0; byte < fieldLength; ++byte) {
        option->setBytes(2 * fieldLength - 1 - byte,
                         static_cast<std::uint8_t>(ack.markedBytes >> (rcp::bitsPerByte * byte)));
    }
    header.appendHeaderOption(option);
    header.setHeaderLength(TCP_MIN_HEADER_LENGTH + header.getHeaderOptionArrayLength());
    header.setChunkLength(header.getHeaderLength());
}

std::int32_t markCountOf(const TcpHeader& header) {
    for (std::size_t i = 0; i < header.getHeaderOptionArraySize(); ++i) {
        const auto* option = dynamic_cast<const TcpOptionUnknown*>(header.getHeaderOption(i));
        if (option != nullptr && option->getKind() == accEcn0 && option->getBytesArraySize() >= 2 * fieldLength) {
            std::int32_t count = 0;
            for (std::size_t byte = 0; byte < fieldLength; ++byte) {
                count = count << rcp::bitsPerByte | option->getBytes(fieldLength + byte);
            }
            return count;
        }
    }
    return rcp::Ack::notCounted;
}

}  // namespace rcpsim
