#include <inet/common/packet/serializer/ChunkSerializerRegistry.h>
#include <inet/common/packet/serializer/FieldsChunkSerializer.h>

#include "model/header/CongestionHeader_m.h"
#include "model/support/Schemes.h"

namespace rcpsim {

using namespace inet;

/// The layouts are in src/rcp/header.
class CongestionHeaderSerializer : public FieldsChunkSerializer {
protected:
    using FieldsChunkSerializer::deserialize;
    using FieldsChunkSerializer::serialize;

    void serialize(MemoryOutputStream& stream, const Ptr<const Chunk>& chunk) const override {
        stream.writeBytes(rcp::toBytes(staticPtrCast<const CongestionHeader>(chunk)->getFields()));
    }

    const Ptr<Chunk> deserialize(MemoryInputStream& stream) const override {
        std::vector<std::uint8_t> bytes;
        const auto readUpTo = [&](rcp::Bytes length) {
            while (static_cast<rcp::Bytes>(bytes.size()) < length) {
                bytes.push_back(stream.readByte());
            }
        };
        readUpTo(rcp::HeaderFormat::commonLength);
        auto header = makeShared<CongestionHeader>();
        if (const rcp::HeaderFormat* format = schemes().findFormat(bytes.back())) {
            readUpTo(std::max<rcp::Bytes>(format->length, bytes.at(1)));
            header->setFields(rcp::fromBytes(*format, bytes));
        } else {
            header->markIncorrect();
        }
        return header;
    }
};

Register_Serializer(CongestionHeader, CongestionHeaderSerializer);

}  // namespace rcpsim
