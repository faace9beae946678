package rcpsim.senders;

//
// Protocol "rapid" (Konda and Kaur III): it sends streams whose gaps probe a range of rates, and follows the
// available bandwidth that the receiver finds in their delays. It needs nothing of routers.
//
module RapidSender like ISender
{
    parameters:
        @scheme(rapid);
        @label("RAPID");
        @meaning("senders that probe for spare bandwidth");
        @colour("#117733");
        @shape(16);
        @display("i=block/control");
        int streamLength @min(3) @max(10000) @label("Stream length, in packets") = default(30);  // N, in packets
        double rateRatio @above(1) @max(10) = default(1.07);  // m, from one gap to the next
        double tau @unit(s) @above(0s) @label("Spreading time τ") = default(200ms * pathScale());  // the time over which a rise is spread, for fairness
        double initialRate @unit(bps) @above(0bps) = default(100kbps / pathScale());  // the first rate of slow start
        double minRate @unit(bps) @above(0bps) = default(100kbps / max(1, pathScale()));  // the floor on the mean rate
        int slowStartStreamLength @min(2) @max(32) = default(16);  // in slow start the streams double in length up to this
        double decreaseFactor @above(1) = default(1.5);  // an excursion of the delay ends where it has fallen to its peak divided by this
        int shortestExcursion @min(1) = default(5);  // shorter ones are noise
        bool takesRateBelow = default(true);  // the estimate is the last rate that built no queue, not the first that did
        double delayResolution @unit(s) @min(0s) = default(2ns);  // a smaller rise of the delay is none, unless it is a thousandth of the gap or more
}
