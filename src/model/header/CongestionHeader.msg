import inet.common.INETDefs;
import inet.common.packet.chunk.Chunk;

cplusplus {{
#include "rcp/header/HeaderFormat.h"
}}

namespace rcp;

class Header
{
    @existingClass;
    @opaque;
    @toString(rcp::toText($));
}

namespace rcpsim;

//
// Any congestion header but RCP's, between IP and TCP. Its first four bytes say which.
// The fields are exact; serializing rounds them to their units.
//
class CongestionHeader extends inet::FieldsChunk
{
    rcp::Header fields;
}
