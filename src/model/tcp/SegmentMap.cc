#include "model/tcp/SegmentMap.h"

namespace rcpsim {

using namespace inet::tcp;

void SegmentMap::reset(std::uint32_t firstByte) {
    *this = {};
    firstByte_ = firstByte;
}

rcp::Ack SegmentMap::acknowledge(std::uint32_t ackNumber, const TcpHeader& header) {
    rcp::Ack ack;
    ack.next = segmentAt(ackNumber);
    firstByte_ = beginOf(ack.next);
    ends_.pop(static_cast<std::size_t>(ack.next - first_));
    first_ = ack.next;

    for (std::size_t i = 0; i < header.getHeaderOptionArraySize(); ++i) {
        const auto* sack = dynamic_cast<const TcpOptionSack*>(header.getHeaderOption(i));
        for (std::size_t k = 0; sack != nullptr && k < sack->getSackItemArraySize(); ++k) {
            const SackItem& item = sack->getSackItem(k);
            rcp::Range block{segmentAt(item.getStart()), segmentAt(item.getEnd())};
            if (seqLess(beginOf(block.begin), item.getStart())) {
                ++block.begin;
            }
            if (block.size() > 0 && ack.blockCount < rcp::Ack::maxBlocks) {
                ack.blocks[static_cast<std::size_t>(ack.blockCount++)] = block;
            }
        }
    }
    return ack;
}

rcp::Sequence SegmentMap::segmentAt(std::uint32_t byte) const {
    rcp::Sequence low = first_;
    rcp::Sequence high = next();
    while (low < high) {
        const rcp::Sequence middle = low + (high - low) / 2;
        if (seqLE(endOf(middle), byte)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

void appendSackOption(TcpHeader& header, const rcp::Ack& ack, std::uint32_t firstByte) {
    if (ack.blockCount == 0) {
        return;
    }
    auto* option = new TcpOptionSack();
    for (int i = 0; i < ack.blockCount; ++i) {
        const rcp::Range block = ack.blocks[static_cast<std::size_t>(i)];
        SackItem item;
        item.setStart(firstByte + static_cast<std::uint32_t>(block.begin));
        item.setEnd(firstByte + static_cast<std::uint32_t>(block.end));
        option->appendSackItem(item);
    }
    constexpr int padding = 2;
    option->setLength(static_cast<unsigned short>(rcp::wire::sackOption(ack.blockCount) - padding));
    header.appendHeaderOption(new TcpOptionNop());
    header.appendHeaderOption(new TcpOptionNop());
    header.appendHeaderOption(option);
    header.setHeaderLength(TCP_MIN_HEADER_LENGTH + header.getHeaderOptionArrayLength());
    header.setChunkLength(header.getHeaderLength());
}

}  // namespace rcpsim
