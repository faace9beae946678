package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// Drop-tail, with a packetCapacity and a dataCapacity that can change during a run. Those of INET's
// DropTailQueue cannot.
//
simple ResizableQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @label("Resizable drop-tail");
        @scheme(resizable);
}
