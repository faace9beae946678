package rcpsim.senders;

//
// Protocol "piqi": it paces, and closes in on the routers' rate with one step for each of their control
// intervals (Zhang Eqs. 7 to 9). It starts at initialWindow packets per RTT.
//
module PiqiSender like ISender
{
    parameters:
        @scheme(piqi);
        @label("PIQI-RCP");
        @meaning("a proportional-integral, queue-independent Rate Control Protocol");
        @colour("#44AA99");
        @shape(1);
        @needs(piqi);
        @queue(PiqiQueue);
        @display("i=block/control");
        double tau1 @min(0) @max(1) @label("Gain τ1") = default(0.01);  // gain on the gap between its rate and the router's
        double tau2 @min(0) @max(1) @label("Gain τ2") = default(0.1);  // gain on the change of the router's rate
        bool probes = default(true);  // as in ~RcpFamilySender
}
