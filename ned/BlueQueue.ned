package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// BLUE. It marks or drops arrivals with one probability, which an overflow raises and an idle link lowers.
//
simple BlueQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @label("BLUE");
        @meaning("a queue that drops more after each overflow");
        @scheme(blue);
        double increment @mutable @min(0) @max(1) = default(0.0025);  // of the probability, when the buffer overflows
        double decrement @mutable @min(0) @max(1) = default(0.00025);  // of the probability, when the link is idle
        double freezeTime @mutable @unit(s) @min(0s) = default(100ms * pathScale());  // the least time between two changes
        bool marks @mutable = default(true);  // ECN-capable packets are marked instead of dropped

        @signal[markingProbability](type=double);
        @statistic[markingProbability](title="the probability of a mark or a drop"; record=vector);
}
