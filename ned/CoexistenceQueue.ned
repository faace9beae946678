package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// The router of Dukkipati 6.2.1, for links that RCP shares with other traffic. RCP gets a share of
// the link, which is adapted until its flows run as fast as the others. Each of the two queues has
// the whole packetCapacity and dataCapacity. Flows that have fallen back to TCP count as other traffic.
//
simple CoexistenceQueue extends RcpQueue like IPacketQueue
{
    parameters:
        @label("Coexistence queue");
        @scheme(coexistence);
        string scheduler @enum("wfq", "drr", "fifo") = default("wfq");  // weighted fair queueing, deficit round robin, or one shared queue (soft isolation)
        int quantum @unit(B) @min(64B) = default(3000B);  // what "drr" shares out in one round
        double initialWeight @min(0) @max(1) = default(0.5);  // RCP's share of the link
        double minWeight @min(0.0001) @max(0.5) = default(0.01);  // each class keeps at least this share
        double weightGain @mutable @min(0) @max(1) = default(0.1);  // theta of step C.2; 0 holds the weight still
        bool countsDropped @label("Counts dropped packets") = default(true);  // a class's rate is what arrives, as in the thesis; if false, what is sent on
        double controlPeriod @unit(s) @min(0s) = default(1s * pathScale());  // between changes of the weight; 0s derives it from Tc*
        double maxControlPeriod @unit(s) @min(1ps) = default(5s * pathScale());  // the limit for a derived period
        int zombieListSize @min(1) @max(10000000) = default(1000);  // for each class
        double zombieReplacement @above(0) @max(1) = default(0.25);  // the probability that a packet overwrites an entry
        knownCapacity = "current";

        @signal[rcp*](type=double);
        @signal[other*](type=double);
        @signal[currentControlPeriod](type=double);
        @statistic[rcpWeight](title="RCP's weight"; record=vector);
        @statistic[rcpLinkShare](title="the capacity that RCP's rate equation uses"; unit=bps; record=vector);
        @statistic[currentControlPeriod](title="the control period"; unit=s; record=vector);
        @statistic[rcpEstimatedFlows](title="RCP flows by the zombie list"; record=vector);
        @statistic[otherEstimatedFlows](title="other flows by the zombie list"; record=vector);
        @statistic[rcpTrueFlows](title="RCP flows that sent in the last control period"; record=vector);
        @statistic[otherTrueFlows](title="other flows that sent in the last control period"; record=vector);
        @statistic[rcpQueueLength](title="RCP packets waiting"; unit=pk; record=vector);
        @statistic[otherQueueLength](title="other packets waiting"; unit=pk; record=vector);
        @statistic[rcpThroughput](title="RCP traffic sent since the last sample"; unit=bps; record=vector);
        @statistic[otherThroughput](title="other traffic sent since the last sample"; unit=bps; record=vector);
}
