import inet.common.INETDefs;
import inet.common.Units;
import inet.common.packet.chunk.Chunk;

namespace rcpsim;

//
// The 12-byte header of Dukkipati 6.1.1, between IP and TCP. Zero means "not known" in the rates
// and the RTT. The fields are exact; serializing rounds them to bytes per millisecond and milliseconds.
//
class RcpHeader extends inet::FieldsChunk
{
    chunkLength = inet::B(12);
    double bottleneckRate;  // bit/s: the lowest rate that a router has offered so far
    double reverseBottleneckRate;  // bit/s: the echo of the rate that last arrived from the other host
    omnetpp::simtime_t rtt;  // the sender's estimate
    uint8_t nextProtocol = 6;  // the IP protocol number of what follows: TCP
    // These share the byte that the thesis leaves unused. Serializing rounds the age down to a power of two.
    bool fellBack;  // the sender now acts as TCP, and keeps the header only to echo
    uint8_t trafficClass;  // for differential sharing
    uint32_t age;  // the packets that the flow has sent so far
}
