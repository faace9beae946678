package rcpsim.senders;

//
// Protocol "fixed": ~RcpSender at the group's rate, whatever the routers offer. It needs no RcpQueue.
//
module FixedSender like ISender
{
    parameters:
        @scheme(fixed);
        @label("Fixed rate");
        @meaning("paced flows that heed no congestion");
        @colour("#DD8452");
        @shape(17);
        @needsRate;
        @display("i=block/control");
        double resendAfterRtts @min(1) = default(2);  // as in ~RcpSender
        bool waitsForLast = default(true);  // as in ~RcpSender
}
