package rcpsim.edges;

//
// Virtual AVQ (Chandrayana ch. 6). Probes measure the path's capacity and demand, and the ingress runs a virtual
// queue for each flow. What overflows is marked, or without ECN dropped. The links should have an ~ExpeditingQueue.
//
module VirtualAvqEdge like IEdge
{
    parameters:
        @label("Virtual AVQ edge");
        @meaning("an adaptive virtual queue that is kept at the edge");
        @scheme(virtual-avq);
        @display("i=block/filter");
        double alpha @min(0) @label("Gain α") = default(0.15 / pathScale());  // as in ~AvqQueue
        double gamma @above(0) @max(1) @label("Target utilization γ") = default(0.9);  // as in ~AvqQueue
        double virtualBuffer @min(1) @label("Virtual buffer, in packets") = default(6);  // of each flow, in packets

        string demandFormula @enum("thesis", "gap") = default("thesis");  // Eq. 6.6; or the traffic between the probes, divided by their gap
        double probeInterval @unit(s) @min(1ps) = default(100ms * pathScale());  // a pair of each kind goes this often
        double probeGap @unit(s) @min(1ps) = default(0.37ms * pathScale());  // between the two probes for demand; "gap" cuts it to the time of one probe
        int probeLength @unit(B) @min(36B) @max(65535B) = default(demandFormula == "gap" ? 500B : 40B);  // on the wire
        double sampleWeight @above(0) @max(1) = default(0.4);  // of each sample in the average demand
        double demandFloor @min(0) @max(1) = default(0);  // that average is at least this share of the capacity; 0.5 is the "good estimate"

        @signal[*Demand](type=double);
        @signal[*Capacity](type=double);
        @signal[addedSignals](type=double);
        @statistic[pathDemand](title="the estimate of the demand"; unit=bps; record=vector);
        @statistic[virtualCapacity](title="the mean rate of the flows' virtual queues"; unit=bps; record=vector);
        @statistic[pathCapacity](title="the estimate of the capacity"; unit=bps; record=result);
        @statistic[meanPathDemand](title="the mean estimate of the demand, with the warm-up"; unit=bps; record=result);
        @statistic[addedSignals](title="marks or drops that it added, with those of the warm-up"; record=result);
}
