package rcpsim.networks;

import inet.linklayer.contract.IPppInterface;
import rcpsim.InterfaceBase;

//
// One direction of a link in a ~Testbed. Its queue is an ~RcpQueue unless queue.typename names another.
//
module Port extends InterfaceBase like IPppInterface
{
    parameters:
        bufferRtt = default(longestPropagation());  // the round trip that sizes the buffer; the default is the longest between two hosts
        bool recordVectors @label("Records vectors") = default(linkCount() <= 100);  // whether it and its queue record vectors; linkCount() counts each direction
        queue.typename = default("RcpQueue");
}
