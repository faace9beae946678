package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// The RCP router of Dukkipati App. F. It offers all flows one rate, and writes it into each RCP
// header that carries a higher one. Every packet counts in its input rate and its queue, RCP or not,
// at its length on the wire.
//
simple RcpQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @scheme(rcp);
        @feedback(rcp);
        double alpha @min(0) = default(0.4);  // gain on the spare capacity
        double beta @min(0) = default(0.5);  // gain on the queue
        double eta @above(0) @max(1) = default(1);  // target utilization, and the cap on the rate
        double initialRateShare @above(0) @max(1) = default(0.05);  // the first rate, as a share of the link
        double initialRtt @unit(s) @above(0s) = default(0.2s);  // the first mean RTT
        double maxUpdateInterval @unit(s) @min(1ns) = default(10ms);  // the rate is updated this often, or once per mean RTT if that is shorter
        double maxRtt @unit(s) @above(0s) = default(20s);  // RTTs of this much or more are left out of the mean
        double minBytesPerRtt @unit(B) @above(0B) = default(15B);  // the floor on the rate: App. F's 1% of an MTU per mean RTT

        @signal[fairRate](type=double);
        @signal[meanRtt](type=double);
        @statistic[fairRate](title="the rate offered to each flow"; unit=bps; record=vector);
        @statistic[meanRtt](title="the router's mean RTT"; unit=s; record=vector);
}
