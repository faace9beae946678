package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// XCP's router (Zhang Eq. 1). Once per mean RTT it works out how much throughput to add or take away,
// and shares that out among the XCP packets of the next interval. Every packet counts as input.
//
simple XcpQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @label("XCP router");
        @scheme(xcp);
        @feedback(xcp);
        double alpha @mutable @min(0) @label("Gain α") = default(0.4);  // gain on the spare capacity
        double beta @mutable @min(0) @label("Gain β") = default(0.226);  // gain on the persistent queue
        double gamma @mutable @min(0) @max(1) @label("Shuffled share γ") = default(0.1);  // the share of the traffic that is shuffled in each interval
        double initialRtt @unit(s) @min(1ps) = default(10ms * pathScale());  // the control interval until a packet brings an RTT
        double maxRtt @unit(s) @min(1ns) = default(max(1s, 2 * longestRtt()));  // longer RTTs count as this much in the mean
        double minControlInterval @unit(s) @min(1ps) = default(1ms * pathScale());  // the control interval is the mean RTT, but at least this
        double allowedQueue @unit(s) @min(1ps) = default(2ms * pathScale());  // a queue that lasts less long is not persistent

        @signal[meanRtt](type=double);
        @signal[aggregateFeedback](type=double);
        @statistic[meanRtt](title="the router's mean RTT"; unit=s; record=vector);
        @statistic[aggregateFeedback](title="the change of throughput asked of all flows together"; unit=bps; record=vector);
}
