package rcpsim;

import inet.linklayer.ppp.PppInterface;

//
// One direction of a link: a PPP interface that sizes its queue's buffer, whatever the
// queue's type, and carries the link's results. Setting the queue's packetCapacity or dataCapacity
// turns the sizing rule off.
//
module InterfaceBase extends PppInterface
{
    parameters:
        double bufferBdps @label("Buffer, in bandwidth-delay products") = default(1);  // the buffer, in units of datarate x bufferRtt; negative is no limit
        double bufferRtt @unit(s) @min(0s) @label("Round trip that sizes the buffer");  // each kind of network gives it a default
        double bufferFlows @min(1) @label("Flows that size the buffer") = default(1);  // that product is divided by the square root of this
        double bufferTime @unit(s) @label("Buffer, as time at the link's rate") = default(-1s);  // if not negative, the buffer is instead this long at the link's rate
        string deliveryTrace @inputFile @label("Delivery trace") = default("");  // a Mahimahi file that says when this direction may deliver, in place of its datarate; relative to the ini file
        string assumedCapacity @enum("recent", "coming", "mean", "datarate") @label("Assumed link rate") = default("recent");  // what a router takes for the rate of such a link: the trace's over the last capacityWindow, over the next, or over all of it; or the datarate
        double capacityWindow @unit(s) @min(1ms) @max(100000s) @label("Window of the assumed rate") = default(100ms);  // of "recent" and "coming"
        bool inPacketTrace = default(true);  // whether the packet trace tells what happens to its flows here
        queue.packetCapacity = default(-1);
        queue.dataCapacity = default(queue.packetCapacity >= 0 || (bufferTime < 0s && bufferBdps < 0) ? -1b :
            int((linkRate() / 8bps) * ((bufferTime >= 0s ? bufferTime : bufferBdps * bufferRtt / sqrt(bufferFlows)) / 1s) + 0.5) * 1B);

        @signal[utilization](type=double);
        @signal[lossProbability](type=double);
        @signal[meanQueue](type=double);
        @signal[maxQueue](type=double);
        @signal[meanQueueingDelay](type=double);
        @signal[queueingDelayP99](type=double);
        @signal[traceRate](type=double);
        @signal[queueLength](type=double);
        @signal[busyShare](type=double);
        @statistic[utilization](title="share of the time that the link is busy, or of its trace's bytes that is used"; record=result);
        @statistic[lossProbability](title="share of the arriving packets that the queue drops"; record=result);
        @statistic[meanQueue](title="time average of the packets waiting"; unit=pk; record=result);
        @statistic[maxQueue](title="most packets waiting"; unit=pk; record=result);
        @statistic[meanQueueingDelay](title="mean time that packets waited in queues"; unit=s; record=result);
        @statistic[queueingDelayP99](title="99th percentile of the time that packets waited in queues"; unit=s; record=result);
        @statistic[traceRate](title="what the link's trace has offered since the last sample"; unit=bps; record=vector);
        @statistic[queueLength](title="packets waiting"; unit=pk; record=vector);
        @statistic[busyShare](title="utilization since the last sample"; record=vector);

        // What a report calls them, where the name in plain words would not do.
        @label[maxQueue]("Longest queue");
        @label[queueingDelayP99]("99th percentile of queueing delay");
}
