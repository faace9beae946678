package rcpsim.senders;

//
// What the TCPs have in common: slow start and timeouts by RFC 5681, and the timer of RFC 6298.
// The initial window is a parameter of the ~FlowGroup.
//
module TcpFamilySender
{
    parameters:
        @display("i=block/control");
        bool sack @label("Selective acknowledgements") = default(true);  // recover by RFC 6675; otherwise by counting duplicate ACKs
        bool ecn @label("Explicit congestion notification") = default(false);  // RFC 3168
        bool delayedAcks = default(false);  // the receiver acknowledges every second segment,
        double ackDelay @unit(s) @above(0s) @max(500ms) = default(100ms);  // or a lone one after this long
        double initialThreshold = default(-1);  // where the first slow start ends, in packets; negative is no limit
        double limitedSlowStart = default(-1);  // max_ssthresh of RFC 3742, in packets; negative is off
}
