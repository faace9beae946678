package rcpsim.senders;

//
// Protocol "cbr": UDP at the group's rate, with no handshake, feedback or resending. Its flows must
// be long-lived. Each may be on and off by turns, beginning with on.
//
module CbrSender like ISender
{
    parameters:
        @scheme(cbr);
        @label("Constant rate");
        @meaning("datagrams that heed no congestion");
        @colour("#CC79A7");
        @shape(18);
        @datagrams;
        @needsRate;
        @display("i=block/control");
        double onTime @unit(s) @min(1ns) = default(1s);  // the mean of the periods in which it sends,
        double offTime @unit(s) @min(0s) = default(0s);  // and of the pauses between them
        string periodDistribution @enum("constant", "exponential", "pareto") = default("constant");  // of the times on and off
        double periodShape @above(1) = default(1.5);  // of the Pareto distribution
}
