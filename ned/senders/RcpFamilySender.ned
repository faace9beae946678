package rcpsim.senders;

//
// What the senders that follow an RCP router have in common.
//
module RcpFamilySender
{
    parameters:
        @queue(RcpQueue);
        @display("i=block/control");
        bool probes = default(true);  // a flow whose packets are over two RTTs apart spends a little of its rate on empty packets, to hear of a better one
        int trafficClass @min(0) @max(3) = default(0);  // see classShare of ~RcpQueue
}
