package rcpsim.networks;

import rcpsim.FlowGroupBase;

//
// Flows between the hosts of a ~Testbed. In an incast each arrival of the load is a burst, concurrentFlows
// counts bursts that follow one another, and the long-lived flows start at once. An incast with no other
// traffic is one burst, at startTime.
//
module HostGroup extends FlowGroupBase
{
    parameters:
        string sources @label("Sources") = default("all");  // indices of host[], such as "0, 2..5"; long-lived and concurrent flows take them in turn
        string destinations @label("Destinations") = default("all");  // likewise; no flow goes to its own source
        string pattern @enum("uniform", "permutation", "incast") @label("Traffic pattern") = default("uniform");  // any source to any destination; each source to one partner; or bursts of fanIn sources to one destination
        int fanIn @min(0) @max(1000000) @label("Fan-in") = default(0);  // the senders in a burst of an incast, drawn anew for each burst; 0 is all the sources
        double burstInterval @unit(s) @min(0s) @label("Time between bursts") = default(0s);  // above 0s, an incast has a burst this often, from startTime on

        @signal[*BurstTime](type=double);
        @signal[burst*](type=double);
        @signal[maxMin*](type=double);
        @statistic[meanBurstTime](title="mean time from a burst's start until its last flow is complete"; unit=s; record=result);
        @statistic[maxBurstTime](title="the longest such time"; unit=s; record=result);
        @statistic[burstsCompleted](title="bursts whose flows are all complete"; record=result);
        @statistic[burstsUnfinished](title="bursts started but not completed"; record=result);
        @statistic[burstTime](title="the time that each burst took"; unit=s; record=vector; interpolationmode=none);
        @statistic[maxMinThroughput](title="what the long-lived flows would get together at max-min fair rates on their own paths"; unit=bps; record=result);
        @statistic[maxMinDeviation](title="the most that a long-lived flow's mean rate is off its max-min fair one, as a share of that"; record=result);

        // What a report calls them, where the name in plain words would not do.
        @label[meanBurstTime]("Burst completion time");
        @label[maxBurstTime]("Longest burst completion time");
        @label[burstsUnfinished]("Unfinished bursts");
        @label[maxMinThroughput]("Throughput at max-min fair rates");
        @label[maxMinDeviation]("Largest deviation from max-min");
    submodules:
        source: HostFlowSource {
            @display("p=70,170");
        }
}
