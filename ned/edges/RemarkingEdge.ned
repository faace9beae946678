package rcpsim.edges;

//
// Edge re-marking (Chandrayana ch. 5). It measures the congestion that the network signals to each flow, and
// adds as much as makes the flow behave like the target. Both are binomial: p = gainRatio / w^(exponent + 1).
//
module RemarkingEdge like IEdge
{
    parameters:
        @label("Re-marking edge");
        @scheme(remarking);
        @display("i=block/filter");
        string signal @enum("mark", "drop") = default("mark");  // set or clear ECE in ACKs at the ingress, which needs ECN; or drop data at the egress
        double exponent @min(0) @label("Assumed exponent k + l") = default(1);  // the flows' k + l,
        double gainRatio @above(0) = default(2);  // and their alpha / beta
        bool estimates @label("Estimates the exponent") = default(false);  // find each flow's exponent from its behaviour instead (5.6.1),
        double binTime @unit(s) @min(1ps) @label("Time for a sample") = default(2s * pathScale());  // with one sample in this long
        double targetExponent @min(0) = default(1);  // the defaults are TCP; other values give another class of service (5.8)
        double targetGainRatio @above(0) = default(2);  // the target's alpha / beta

        double rtt @unit(s) @label("Assumed round trip") = default(-1s);  // what it takes the flows' RTT to be; negative is the path's, without queues and flowDelay
        string lossEstimator @enum("ewma", "wali", "ewma-of-rates") = default("ewma");  // a moving average of the intervals between losses; a weighted mean of the last 8; or a moving average of each RTT's loss rate
        double historyWeight @min(0) @max(1) = default(0.6);  // of both moving averages

        @signal[*Price](type=double);
        @signal[estimatedExponent](type=double);
        @signal[addedSignals](type=double);
        @statistic[networkPrice](title="the flows' mean estimate of congestion events per packet"; record=vector);
        @statistic[signalledPrice](title="what it turns that into"; record=vector);
        @statistic[estimatedExponent](title="the mean estimate of k + l, of the flows that run at the end"; record=result);
        @statistic[addedSignals](title="marks or drops that it added, with those of the warm-up"; record=result);
}
