package rcpsim.senders;

//
// Protocol "jetmax": it paces, and closes in on the fair rate of its most congested router (Zhang Eq. 3).
// It starts at initialWindow packets per RTT.
//
module JetmaxSender like ISender
{
    parameters:
        @scheme(jetmax);
        @label("JetMax");
        @meaning("senders that follow their most congested router");
        @colour("#AA4499");
        @shape(5);
        @needs(jetmax);
        @queue(JetMaxQueue);
        @display("i=block/control");
        double tau @above(0) @max(2) @label("Step τ") = default(0.6);  // the share of the way to the fair rate that it goes in a step
        double switchDelay @unit(s) @min(0s) = default(200ms * pathScale());  // it holds its rate this long for a new bottleneck to count it: two control intervals
        double minRate @unit(bps) @above(0bps) = default(10kbps / max(1, pathScale()));  // the floor on its rate
}
