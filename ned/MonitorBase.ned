package rcpsim;

//
// Measures a network. Most results go to its groups and interfaces; those here cover the long-lived flows
// of all groups together, without cbr flows. A flow's rate is what first reaches its receiver.
//
simple MonitorBase
{
    parameters:
        @display("i=block/cogwheel");
        double timescale @unit(s) @min(1ns) @max(100000s) = default(1s);  // rates are taken over windows this long, for fairness and convergence
        double convergenceTolerance @above(0) = default(0.1);  // flows have converged when each is within this share of its max-min fair rate,
        double convergenceHold @unit(s) @min(0s) = default(5 * timescale);  // and stays there this long

        // The packet trace, which a group's packetTraceFlows turns on.
        double packetTraceStart @unit(s) @min(0s) = default(0s);  // it covers the time from this
        double packetTraceEnd @unit(s) @exceeds(packetTraceStart) = default(-1s);  // to this; negative is the end of the run
        double packetTraceLimit @unit(B) @min(1kB) @max(1TB) = default(100MB);  // it stops before its file outgrows this

        @signal[packetTrace*](type=double);
        @signal[*JainIndex](type=double);
        @signal[jainIndex](type=double);
        @signal[binJain*](type=double);
        @signal[windowCorrelation](type=double);
        @signal[converge*](type=double);
        @signal[link*](type=double);
        @statistic[jainIndex](title="Jain's index of the long-lived flows' mean rates"; record=result);
        @statistic[rttWeightedJainIndex](title="the same of each rate times its flow's RTT of propagation"; record=result);
        @statistic[shortTermJainIndex](title="mean of Jain's index over windows of one timescale"; record=result);
        @statistic[binJainTimescale](title="length of a window of this many timescales"; unit=s; record=result);
        @statistic[binJainP10](title="10th percentile of Jain's index over such windows"; record=result);
        @statistic[binJainP50](title="median of Jain's index over such windows"; record=result);
        @statistic[binJainP90](title="90th percentile of Jain's index over such windows"; record=result);
        @statistic[recentJainIndex](title="Jain's index in the last window"; record=vector);
        @statistic[windowCorrelation](title="mean correlation of the windows of two watched flows"; record=result);
        @statistic[convergenceTime](title="from the last change of long-lived flows or link rates until they converged"; unit=s; record=result);
        @statistic[convergedAfter](title="the same for each change that they converged after"; unit=s; record=vector; interpolationmode=none);
        @statistic[packetTraceRows](title="the rows of the packet trace, if there is one"; record=result);
        @statistic[packetTraceCutAt](title="when the packet trace reached its limit; NaN if it is whole"; unit=s; record=result);
        @statistic[linkDatarate](title="a link's rate at the start"; unit=bps; record=result);
        @statistic[linkDelay](title="its delay"; unit=s; record=result);
        @statistic[linkLoss](title="its probability of random loss at the start"; record=result);

        // What a report calls them, where the name in plain words would not do.
        @label[jainIndex]("Jain's fairness index");
        @label[rttWeightedJainIndex]("Jain's index, weighted by round trip");
        @label[shortTermJainIndex]("Short-term Jain's index");
        @label[windowCorrelation]("Correlation of windows");
        @label[convergenceTime]("Time to converge");
}
