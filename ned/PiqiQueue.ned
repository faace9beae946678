package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// PIQI-RCP's router (Zhang Eq. 6): one rate for all flows, from a PI controller on the input rate.
// It does not look at the queue, which drains because the target is below the link's rate.
//
simple PiqiQueue extends FairRateQueue like IPacketQueue
{
    parameters:
        @label("PIQI-RCP router");
        @scheme(piqi);
        @feedback(piqi);
        double alpha @mutable @min(0) @label("Gain α") = default(0.5);  // the gain is alpha x T / (T + mean RTT)
        double gamma @mutable @above(0) @max(1) @label("Target utilization γ") = default(0.95);  // target utilization
        double controlInterval @unit(s) @min(1ps) = default(10ms * pathScale());  // T

        @signal[fairRate](type=double);
        @signal[meanRtt](type=double);
        @statistic[fairRate](title="the rate offered to each flow"; unit=bps; record=vector);
        @statistic[meanRtt](title="the router's mean RTT"; unit=s; record=vector);
}
