package rcpsim.senders;

//
// Protocol "rcp": the plain sender of Dukkipati ch. 3 and 6.3.1. It paces at the rate that the
// receiver echoes, has no congestion window, and does not slow down for a loss.
//
module RcpSender like ISender
{
    parameters:
        @scheme(rcp);
        @needs(rcp);
        @display("i=block/control");
        double resendAfterRtts @min(1) = default(2);  // a packet is resent this long after it was sent, if a later one is acknowledged or there is nothing new to send
        bool waitsForLast = default(true);  // with nothing new to send, count that time from the last new packet, as 6.3.1 does, not from each lost one
        bool probes = default(true);  // a flow slower than a packet per RTT sends an empty packet each RTT, to hear of a better rate
}
