package rcpsim.senders;

//
// Protocol "highspeed": RFC 3649. Two points fix its window as a function of the loss rate.
//
module HighspeedSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(highspeed);
        @label("HighSpeed TCP");
        @meaning("a Transmission Control Protocol for large windows");
        @colour("#999933");
        @shape(0);
        @slowStart;
        double lowWindow @min(1) = default(38);  // up to this many packets it is standard TCP
        double lowLoss @above(0) @max(1) = default(1e-3);  // the loss rate that goes with lowWindow
        double highWindow @min(1) @exceeds(lowWindow) = default(83000);  // the other end of the response function, in packets
        double highLoss @above(0) @max(1) = default(1e-7);  // the loss rate that goes with highWindow
        double highDecrease @above(0) @max(0.5) = default(0.1);  // the share of highWindow that a loss takes
}
