package rcpsim;

import inet.queueing.contract.IPacketQueue;

//
// JetMax's router (Zhang Eq. 4 and 3.4). It counts the flows that it is the bottleneck of, and offers them
// equal shares of what the other traffic leaves. It also approves each flow's next rate in advance.
//
simple JetMaxQueue extends SchemeQueue like IPacketQueue
{
    parameters:
        @label("JetMax router");
        @scheme(jetmax);
        @feedback(jetmax);
        double gamma @mutable @above(0) @max(1) @label("Target utilization γ") = default(1);  // target utilization
        double controlInterval @unit(s) @min(1ps) = default(100ms * pathScale());  // it counts the flows and sets the rate this often
        double lossTolerance @min(0) = default(0.05);  // routers whose virtual losses are this close are ranked by their rates instead

        @signal[fairRate](type=double);
        @signal[responsiveFlows](type=double);
        @signal[virtualLoss](type=double);
        @statistic[fairRate](title="the rate offered to each flow"; unit=bps; record=vector);
        @statistic[responsiveFlows](title="the router's count of the flows that follow it"; record=vector);
        @statistic[virtualLoss](title="the share of the input that is above the target"; record=vector);
}
