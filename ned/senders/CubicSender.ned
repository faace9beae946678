package rcpsim.senders;

//
// Protocol "cubic": RFC 9438, with standard slow start in place of HyStart++.
//
module CubicSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(cubic);
        @label("TCP (CUBIC)");
        @meaning("the Transmission Control Protocol with a window that grows as a cubic");
        @colour("#332288");
        @shape(4);
        @slowStart;
        @deployed;
        double c @above(0) @label("Scale C") = default(0.4);  // the scale of the cubic function, in packets per second cubed
        double beta @above(0) @max(0.99) @label("Share β that a loss leaves") = default(0.7);  // the share of the window that a loss leaves
        bool fastConvergence = default(true);  // a flow whose peak falls gives up more, to make room for new ones
}
