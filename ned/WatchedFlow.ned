package rcpsim;

//
// Carries the vectors of one flow of a ~FlowGroup: a point for each of its first 5,000 data packets,
// and then one per sample interval. Watched are the first flows that are long-lived or start after
// the warm-up period.
//
module WatchedFlow
{
    parameters:
        @display("i=block/timer_s");
        @signal[sendRate](type=double);
        @signal[window](type=double);
        @signal[rtt](type=double);
        @signal[sequence](type=double);
        @statistic[sendRate](title="the pacing rate, or else window / RTT"; unit=bps; record=vector);
        @statistic[window](title="the congestion window, or else rate x RTT"; unit=pk; record=vector);
        @statistic[rtt](title="the sender's smoothed RTT"; unit=s; record=vector);
        @statistic[sequence](title="number of the packet sent, from 0"; record=vector);
}
