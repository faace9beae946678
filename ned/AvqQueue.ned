package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// The Adaptive Virtual Queue. It marks or drops what a slower, imagined link would have no room for, and
// adapts the rate of that link so that the input settles at gamma times the real one.
//
simple AvqQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @label("AVQ");
        @meaning("the adaptive virtual queue");
        @scheme(avq);
        double alpha @mutable @min(0) @label("Gain α") = default(0.15 / pathScale());  // per second: how fast the virtual capacity adapts
        double gamma @mutable @above(0) @max(1) @label("Target utilization γ") = default(0.9);  // target utilization
        double virtualBuffer @mutable @label("Virtual buffer, in packets") = default(-1);  // in packets; negative is as large as the real buffer
        double meanPacketLength @unit(B) @min(1B) = default(1000B);  // turns those packets into bytes
        bool marks @mutable = default(true);  // ECN-capable packets are marked instead of dropped

        @signal[virtualCapacity](type=double);
        @statistic[virtualCapacity](title="the rate of the imagined link"; unit=bps; record=vector);
}
