package rcpsim;

import rcpsim.edges.IEdge;
import rcpsim.senders.ISender;

//
// Flows of one protocol, in any network. Flows of all kinds add up. Results leave out the warm-up period
// and the flows that start in it. A load is a share of firstLink in a ~Chain, and of the sum of the sources'
// links in a ~Testbed.
//
module FlowGroupBase
{
    parameters:
        @class(FlowGroup);
        @display("i=misc/cloud");
        string protocol = default("rcp");  // selects the type of the scheme submodule: "rcp" is ~RcpSender

        volatile double flowDelay @unit(s) @label("Extra delay of a flow") = default(0s);  // more one-way delay, drawn once per flow
        int packetLength @unit(B) @min(80B) @max(65535B) = default(1000B);  // a data packet on the wire, with every header

        int numFlows @mutable @min(0) @max(100000000) @label("Long-lived flows") = default(0);  // long-lived flows; lowering it stops the newest
        double rate @unit(bps) @min(0bps) @label("Sending rate") = default(0bps);  // of each cbr or fixed flow, on the wire
        double startTime @unit(s) @min(0s) = default(0s);  // of all flows but traced ones
        double stopTime @unit(s) = default(-1s);  // likewise; negative is never
        double startSpread @unit(s) @min(0s) = default(100ms);  // long-lived and concurrent flows start at random within this much after startTime

        double load @min(0) @label("Offered load") = default(0);  // random arrivals that offer this load
        string arrivalDistribution @enum("poisson", "pareto", "periodic") = default("poisson");  // of flows, and of web sessions
        double arrivalShape @above(1) = default(1.2);  // of Pareto gaps between arrivals
        int concurrentFlows @min(0) @max(10000000) = default(0);  // this many flows, each replaced when its receiver has all of it
        string sizeDistribution @enum("pareto", "constant", "exponential", "uniform") @label("Distribution of flow sizes") = default("pareto");  // of the flows that end
        double meanSize @min(1) @label("Mean flow size, in packets") = default(25);  // in packets, before maxSize cuts the tail
        double shape @above(1) @label("Pareto shape of the sizes") = default(1.2);  // of the Pareto distribution
        double minSize @min(1) @label("Smallest flow, in packets") = default(1);  // of the uniform distribution, which reaches as far above the mean
        int maxSize @min(-1) @label("Largest flow, in packets") = default(-1);  // larger draws are cut to this many packets; -1 is no limit
        string sizeFile @inputFile = default("");  // a cumulative distribution of sizes, in place of sizeDistribution; relative to the ini file
        string sizeFileUnit @enum("auto", "bytes", "packets") = default("auto");  // auto goes by the file's headings, or else its layout
        string sizeFileInterpolation @enum("auto", "linear", "step") = default("auto");  // auto is linear, or with a stated mean the reading whose mean is nearer
        string traceFile @inputFile = default("");  // CSV with start_s, size_packets or size_bytes, and perhaps rtt_s, source and destination; relative to the ini file
        int traceRun @min(-1) = default(-1);  // of a flows.csv, the run to replay; -1 if it has only one
        int traceGroup @min(-1) = default(parent.numGroups > 1 ? index : -1);  // and the group; -1 is all
        int payloadLength @unit(B) @min(1B) = default(packetLength - 47B);  // turns a file's bytes into packets, alike for all protocols

        // Web sessions. Each object is a flow, with a size from the distribution above.
        double webLoad @min(0) @label("Offered load of web traffic") = default(0);  // sessions arrive so as to offer this load
        double webPages @min(1) @max(1000) = default(5);  // the mean of a session, geometric
        double webObjects @min(1) @max(1000) = default(10);  // the mean of a page, geometric
        int webConnections @min(1) = default(4);  // after a page's first object, this many are fetched at once
        double webThinkTime @unit(s) @min(0s) = default(1s);  // the mean pause between pages, Pareto
        double webThinkShape @above(1) = default(2);  // of that Pareto distribution

        double synTimeout @unit(s) @min(1ns) @label("Handshake timeout") = default(1s);  // how long a sender waits for the answer to its first SYN
        double synBackoff @min(1) @max(100) @label("Backoff of the handshake timeout") = default(2);  // that grows by this factor with each try, up to maxRto
        double minRto @unit(s) @min(0s) = default(200ms);  // the least retransmission timeout of TCP
        double maxRto @unit(s) @min(1ns) = default(60s);  // and the most, unless minRto is more
        double minRtoMargin @unit(s) @min(0s) = default(1ms);  // it exceeds the RTT by at least this, or by a tenth of the RTT if that is less
        double rtoWithoutSample @unit(s) @min(1ns) = default(3s);  // the timeout until an RTT is measured, after a SYN had to be resent
        int initialWindow @min(1) @label("Initial window, in packets") = default(initialWindowFor(protocol));  // of TCP, in packets: 10 for those that Linux has today, and 2 for the others
        int watchFlows @min(0) @max(1000) = default(0);  // record this many flows over time, as flow[k]
        string packetTraceFlows = default("");  // the flows to put in the packet trace, numbered from 0 as they start: "0, 5..9", or "all"
        int longFlowSize @min(1) @label("Smallest long flow, in packets") = default(500);  // in packets; from here on a flow counts in afctLong instead of afctShort

        @signal[afct*](type=double);
        @signal[psAfct*](type=double);
        @signal[meanDuration](type=double);
        @signal[srptAfct](type=double);
        @signal[fctP*](type=double);
        @signal[meanSlowdown](type=double);
        @signal[slowdownP*](type=double);
        @signal[jainIndex](type=double);
        @signal[*JainIndex](type=double);
        @signal[flowsCompleted](type=double);
        @signal[flowsUnfinished](type=double);
        @signal[offeredLoad](type=double);
        @signal[throughput](type=double);
        @signal[packetsDelivered](type=double);
        @signal[meanQueueingDelay](type=double);
        @signal[queueingDelayP99](type=double);
        @signal[sizeFile*](type=double);
        @signal[packetsLost](type=double);
        @signal[burstLosses](type=double);
        @signal[timeouts](type=double);
        @signal[fallback*](type=double);
        @signal[meanActiveFlows](type=double);
        @signal[psActiveFlows](type=double);
        @signal[bin*](type=double);
        @signal[routeShare](type=double);
        @signal[activeFlows](type=double);
        @signal[deliveryRate](type=double);
        @statistic[afct](title="mean time from a flow's first SYN until the receiver has all its data"; unit=s; record=result);
        @statistic[psAfct](title="the AFCT of the same flows under exact processor sharing"; unit=s; record=result);
        @statistic[srptAfct](title="the AFCT of the same flows under exact SRPT"; unit=s; record=result);
        @statistic[meanDuration](title="mean time from a flow's first data packet until the receiver has them all"; unit=s; record=result);
        @statistic[afctShort](title="the AFCT of flows below longFlowSize"; unit=s; record=result);
        @statistic[afctLong](title="the AFCT of the other flows"; unit=s; record=result);
        @statistic[psAfctShort](title="afctShort under exact processor sharing"; unit=s; record=result);
        @statistic[psAfctLong](title="afctLong under exact processor sharing"; unit=s; record=result);
        @statistic[fctP50](title="median of the completion times"; unit=s; record=result);
        @statistic[fctP90](title="90th percentile of the completion times"; unit=s; record=result);
        @statistic[fctP99](title="99th percentile of the completion times"; unit=s; record=result);
        @statistic[fctP999](title="99.9th percentile of the completion times"; unit=s; record=result);
        @statistic[meanSlowdown](title="mean of a flow's completion time over 1.5 RTT + its size at the slowest link's rate"; record=result);
        @statistic[slowdownP50](title="median of the slowdowns"; record=result);
        @statistic[slowdownP90](title="90th percentile of the slowdowns"; record=result);
        @statistic[slowdownP99](title="99th percentile of the slowdowns"; record=result);
        @statistic[slowdownP999](title="99.9th percentile of the slowdowns"; record=result);
        @statistic[jainIndex](title="Jain's index of the long-lived flows' mean rates"; record=result);
        @statistic[rttWeightedJainIndex](title="the same of each rate times its flow's RTT of propagation"; record=result);
        @statistic[shortTermJainIndex](title="mean of Jain's index over windows of one timescale"; record=result);
        @statistic[binJainTimescale](title="length of a window of this many timescales"; unit=s; record=result);
        @statistic[binJainP10](title="10th percentile of Jain's index over such windows"; record=result);
        @statistic[binJainP50](title="median of Jain's index over such windows"; record=result);
        @statistic[binJainP90](title="90th percentile of Jain's index over such windows"; record=result);
        @statistic[recentJainIndex](title="Jain's index in the last window"; record=vector);
        @statistic[flowsCompleted](title="flows completed"; record=result);
        @statistic[flowsUnfinished](title="flows started but not completed, without long-lived ones"; record=result);
        @statistic[offeredLoad](title="the load that arrived, between startTime and stopTime"; record=result);
        @statistic[throughput](title="data that first reached the receiver, at its length on the wire"; unit=bps; record=result);
        @statistic[packetsDelivered](title="data packets that reached the receiver, each counted once"; unit=pk; record=result);
        @statistic[meanQueueingDelay](title="mean time that packets waited in queues"; unit=s; record=result);
        @statistic[queueingDelayP99](title="99th percentile of the time that packets waited in queues"; unit=s; record=result);
        @statistic[sizeFileMean](title="the mean of sizeFile as it was read, in its own unit"; record=result);
        @statistic[sizeFileIsInBytes](title="1 if it was read as bytes, 0 as packets"; record=result);
        @statistic[sizeFileIsStep](title="1 if it was read as steps, 0 as linear"; record=result);
        @statistic[packetsLost](title="data packets whose first transmission a later packet overtook"; unit=pk; record=result);
        @statistic[burstLosses](title="times that a flow lost two or more of those in a row"; record=result);
        @statistic[timeouts](title="expiries of TCP's retransmission timer"; record=result);
        @statistic[fallbacks](title="flows that fell back to TCP"; record=result);
        @statistic[fallbacksNoRate](title="of those, because the handshake brought no rate"; record=result);
        @statistic[fallbacksRtt](title="of those, because the RTT grew and the rate did not drop"; record=result);
        @statistic[fallbacksLoss](title="of those, because a packet was lost and the rate did not drop"; record=result);
        @statistic[meanActiveFlows](title="time average of the flows in progress"; record=result);
        @statistic[psActiveFlows](title="the same under exact processor sharing, without long-lived flows"; record=result);
        @statistic[fallbackReason](title="a flow fell back to TCP: 1 for no rate, 2 for a grown RTT, 3 for a loss"; record=vector; interpolationmode=none);
        @statistic[binMeanSize](title="mean size of the flows in a size bin"; unit=pk; record=result);
        @statistic[binCompleted](title="flows completed in a size bin"; record=result);
        @statistic[binUnfinished](title="flows unfinished in a size bin"; record=result);
        @statistic[binAfct](title="AFCT in a size bin"; unit=s; record=result);
        @statistic[binMaxFct](title="longest completion time in a size bin"; unit=s; record=result);
        @statistic[binPsAfct](title="AFCT in a size bin under exact processor sharing"; unit=s; record=result);
        @statistic[binSrptAfct](title="AFCT in a size bin under exact SRPT"; unit=s; record=result);
        @statistic[binFctP50](title="median completion time in a size bin"; unit=s; record=result);
        @statistic[binFctP99](title="99th percentile of the completion times in a size bin"; unit=s; record=result);
        @statistic[binFctQuantile](title="time within which this many thousandths of the completed flows finished"; unit=s; record=result);
        @statistic[binMeanSlowdown](title="mean slowdown in a size bin"; record=result);
        @statistic[binSlowdownP50](title="median slowdown in a size bin"; record=result);
        @statistic[binSlowdownP99](title="99th percentile of the slowdowns in a size bin"; record=result);
        @statistic[routeShare](title="share of the flows whose data crosses a link"; record=result);
        @statistic[activeFlows](title="flows in progress"; record=vector);
        @statistic[deliveryRate](title="throughput since the last sample"; unit=bps; record=vector);

        // What a report calls them, where the name in plain words would not do.
        @label[afct]("Average completion time");
        @label[psAfct]("Average completion time under processor sharing");
        @label[srptAfct]("Average completion time with the shortest first");
        @label[meanDuration]("Flow duration");
        @label[afctShort]("Average completion time of short flows");
        @label[afctLong]("Average completion time of long flows");
        @label[psAfctShort]("Short flows' time under processor sharing");
        @label[psAfctLong]("Long flows' time under processor sharing");
        @label[fctP50]("Median completion time");
        @label[fctP90]("90th percentile of completion time");
        @label[fctP99]("99th percentile of completion time");
        @label[fctP999]("99.9th percentile of completion time");
        @label[slowdownP50]("Median slowdown");
        @label[slowdownP90]("90th percentile of slowdown");
        @label[slowdownP99]("99th percentile of slowdown");
        @label[slowdownP999]("99.9th percentile of slowdown");
        @label[queueingDelayP99]("99th percentile of queueing delay");
        @label[flowsUnfinished]("Unfinished flows");
        @label[meanActiveFlows]("Active flows");
        @label[psActiveFlows]("Active flows under processor sharing");
        @label[fallbacks]("Flows that fell back");
        @label[fallbacksNoRate]("Fallbacks for want of a rate");
        @label[fallbacksRtt]("Fallbacks for a longer round trip");
        @label[fallbacksLoss]("Fallbacks for a loss");
        @label[binAfct]("Average completion time");
        @label[binMaxFct]("Longest completion time");
        @label[binFctP99]("99th percentile of completion time");
        @label[binMeanSlowdown]("Mean slowdown");
        @label[binSlowdownP50]("Median slowdown");
        @label[binSlowdownP99]("99th percentile of slowdown");
        @label[jainIndex]("Jain's fairness index");
        @label[rttWeightedJainIndex]("Jain's index, weighted by round trip");
        @label[shortTermJainIndex]("Short-term Jain's index");
    submodules:
        scheme: <senderType(protocol)> like ISender {
            @display("p=70,60");
        }
        edge: <default("NoEdge")> like IEdge {
            @display("p=170,60");
        }
        flow[watchFlows]: WatchedFlow {
            @display("p=270,60,row,70");
        }
}
