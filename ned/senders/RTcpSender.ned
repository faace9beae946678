package rcpsim.senders;

//
// Protocol "r-tcp": the deployable sender of Dukkipati 6.1 and 6.2.2. It paces a window of rate x RTT,
// recovers losses as TCP does, and falls back to TCP for good if the handshake brings no rate, or if
// it sees a queue that the rate does not answer.
//
module RTcpSender extends RcpFamilySender like ISender
{
    parameters:
        @scheme(r-tcp);
        @label("R-TCP");
        @meaning("a Rate Control Protocol sender that can fall back to TCP");
        @colour("#009E73");
        @shape(15);
        @measures("fallbackShare");
        bool fallback = default(true);  // whether to watch for such a queue
        double fallbackRttFactor @above(1) = default(2);  // an RTT of this many times the lowest is a symptom, and so is a loss
        double fallbackRateDrop @min(0) @max(1) = default(0.05);  // a rate this far below its recent peak explains a symptom
        double fallbackPatience @min(0) = default(1);  // RTTs to wait for that drop
}
