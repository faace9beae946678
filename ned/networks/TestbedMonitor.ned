package rcpsim.networks;

import rcpsim.MonitorBase;

//
// Measures a ~Testbed. The ideals share out the links anew whenever a flow starts or ends, which among
// many hosts costs more than the packets do.
//
simple TestbedMonitor extends MonitorBase
{
    parameters:
        @class(TestbedMonitor);
        // They are volatile because the monitor is made before the hosts.
        volatile bool processorSharing = default(hostCount() <= 64);  // whether to work out the ideal behind psAfct, its kin, convergenceTime and the max-min results
        volatile bool srpt @label("Ideal with the shortest first") = default(hostCount() <= 64);  // likewise for srptAfct

        @signal[nodeTier](type=double);
        @signal[maxMinDeviation](type=double);
        @signal[maxMinIndex](type=double);
        @statistic[nodeTier](title="the fewest links from a node to a host"; record=result);
        @statistic[maxMinDeviation](title="the most that a long-lived flow's mean rate is off its max-min fair one, as a share of that"; record=result);
        @label[maxMinDeviation]("Largest deviation from max-min");
        @statistic[maxMinIndex](title="Jain's index of the long-lived flows' mean rates, each over its max-min fair one"; record=result);
        @label[maxMinIndex]("Max-min fairness index");
}
