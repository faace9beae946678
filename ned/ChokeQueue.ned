package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// CHOKe. While the average is above minThreshold, each arrival is compared with a random waiting packet, and if
// they are of one flow both are dropped. Otherwise it is a ~RedQueue.
//
simple ChokeQueue extends RedQueue like IPacketQueue
{
    parameters:
        @label("CHOKe");
        @meaning("a queue that drops pairs of packets of one flow");
        @scheme(choke);
}
