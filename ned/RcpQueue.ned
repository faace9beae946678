package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// The RCP router of Dukkipati App. F. It offers all flows one rate, and writes it into each RCP
// header that carries a higher one. Every packet counts in its input rate and its queue, RCP or not,
// at its length on the wire.
//
simple RcpQueue extends FairRateQueue like IPacketQueue
{
    parameters:
        @label("RCP router");
        @scheme(rcp);
        @feedback(rcp);
        double alpha @mutable @min(0) @label("Gain α") = default(0.4);  // gain on the spare capacity
        double beta @mutable @min(0) @label("Gain β") = default(0.5);  // gain on the queue
        double eta @mutable @above(0) @max(1) @label("Target utilization η") = default(1);  // target utilization, and the cap on the rate
        string rateLaw @mutable @label("Rate law") = default("");  // an expression for the next rate, in R, C, y, q, T, d, alpha and beta; empty is the thesis's law
        double maxUpdateInterval @unit(s) @min(1ns) = default(10ms);  // the rate is updated this often, or once per mean RTT if that is shorter
        double maxRtt @unit(s) @above(0s) = default(max(20s, 2 * longestRtt()));  // RTTs of this much or more are left out of the mean
        double rttWeight @min(0) @max(1) = default(0);  // of each interval's RTTs in the mean; 0 is App. F's rule, by which the mean falls far more slowly than it rises

        string knownCapacity @enum("current", "initial", "none") @label("Known link rate") = default("current");  // what it knows of its link's rate; "none" uses Eq. 6.2
        double idleGrowth @above(0) = default(0.25);  // with "none", the spare capacity assumed while the queue is empty, as a share of the input

        // Differential sharing (3.6). The two shares multiply.
        int oldFlowAge @min(0) = default(100);  // a flow is old once it has sent more packets than this
        double oldFlowShare @min(0.001) @max(1) @label("Old flows' share of the rate") = default(1);  // an old flow gets this share of the rate
        double classShare @min(0.001) @max(1) = default(1);  // each trafficClass gets this share of the one before

        bool crowdControl @label("Crowd control") = default(false);  // make room for a crowd of new flows during their handshakes
        double crowdMemory @min(1) = default(20);  // it knows the usual number of new flows from so many round trips,
        double crowdThreshold @min(0) = default(3);  // and takes those for a crowd that exceed it by so many standard deviations
        double crowdDrain @min(0) @max(1) = default(0.3);  // the share of the queue that it then empties in a round trip

        bool police @label("Policing") = default(false);  // drop the packets of RCP flows that exceed the rate that they were given
        double policerBurst @min(1) = default(20);  // how many packets a flow may be ahead of that rate
        double policerMaxRtt @unit(s) @min(1ns) @max(100000s) = default(max(2s, 2 * longestRtt()));  // it believes no flow that states a longer RTT

        bool integerArithmetic = default(false);  // compute as the Linux and NetFPGA routers do, in bytes per millisecond and milliseconds
        int fractionBits @min(0) @max(20) = default(16);  // that its control path keeps below those units

        @signal[impliedFlows](type=double);
        @signal[inputRate](type=double);
        @signal[policedPackets](type=double);
        @signal[fairRate](type=double);
        @signal[meanRtt](type=double);
        @statistic[fairRate](title="the rate offered to each flow"; unit=bps; record=vector);
        @statistic[meanRtt](title="the router's mean RTT"; unit=s; record=vector);
        @statistic[impliedFlows](title="the number of flows that the rate implies: eta C / R"; record=vector);
        @statistic[inputRate](title="arriving traffic since the last sample"; unit=bps; record=vector);
        @statistic[policedPackets](title="packets that the policer has dropped so far"; unit=pk; record=vector);
}
