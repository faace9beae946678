package rcpsim;

import inet.queueing.queue.PacketQueue;

//
// The base of queues that run a router scheme, which a subtype names in its @scheme property.
// It fits any PPP or Ethernet interface, and drops arrivals that would overflow it.
//
simple SchemeQueue extends PacketQueue
{
    parameters:
        @class(SchemeQueue);
        double sampleInterval @unit(s) @min(0s) = default(0s);  // between the points of vectors; 0s is a thousandth of the run
        packetCapacity @mutable;
        dataCapacity @mutable;
        dropperClass = "";
        comparatorClass = "";
        bufferModule = "";
        @signal[packetOffered](type=inet::Packet);  // before the scheme has marked it, or dropped others for it
}
