package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// Drop-tail, with a second queue that goes first. That one takes packets whose DSCP is Expedited Forwarding,
// such as the capacity probes of a ~VirtualAvqEdge. Each has the whole buffer size.
//
simple ExpeditingQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @label("Priority queue");
        @scheme(expediting);
}
