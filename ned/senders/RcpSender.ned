package rcpsim.senders;

//
// Protocol "rcp": the plain sender of Dukkipati ch. 3 and 6.3.1. It paces at the rate that the
// receiver echoes, has no congestion window, and does not slow down for a loss.
//
module RcpSender extends RcpFamilySender like ISender
{
    parameters:
        @scheme(rcp);
        @label("RCP");
        @meaning("the Rate Control Protocol");
        @colour("#0072B2");
        @shape(16);
        @needs(rcp);
        double resendAfterRtts @min(1) = default(2);  // a packet is resent this long after it was sent, if a later one is acknowledged or there is nothing new to send
        bool waitsForLast @label("Waits for the last packet") = default(true);  // with nothing new to send, count that time from the last new packet, as 6.3.1 does, not from each lost one
        double cheatRate @unit(bps) @min(0bps) @label("Cheater's rate") = default(0bps);  // above 0bps, it ignores the rate that it is given and sends at this one
}
