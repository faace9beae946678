package rcpsim.senders;

//
// Protocol "binomial" (Chandrayana 3.13 and ch. 4): the window w grows by alpha / w^k in each RTT, and a loss takes
// beta x w^l. The defaults are NewReno. IIAD has k = 1 and l = 0, SQRT has both at 0.5, and k + l < 1 is selfish.
//
module BinomialSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(binomial);
        @label("Binomial TCP");
        @meaning("a Transmission Control Protocol with other rules of increase and decrease");
        @colour("#EE7733");
        @shape(22);
        @measures("rttWeightedJainIndex timeouts packetsLost burstLosses windowCorrelation");
        double alpha @above(0) @label("Gain α") = default(1);  // the gain of the increase
        double beta @above(0) @label("Gain β") = default(0.5);  // the gain of the decrease
        double k @min(-1) @max(10) @label("Exponent k") = default(0);  // the exponent of the increase
        double l @min(0) @max(10) @label("Exponent l") = default(1);  // the exponent of the decrease

        double finalBeta @above(0) = default(beta);  // where beta ends its drift
        double finalK @min(-1) @max(10) = default(k);  // where k does
        double finalL @min(0) @max(10) = default(l);  // where l does
        double driftTime @unit(s) @above(0s) = default(100s);  // over a flow's first driftTime, those three move evenly to their final values (4.4)

        double randomization @min(0) @max(1) @label("Randomization interval") = default(0);  // I of 3.2: each gap is RTT / w, times 1 + a uniform draw from -I to I
        bool paced = default(randomization > 0);  // without it, the window goes out at once
        bool correctsIncrease = default(true);  // scale alpha to make up for the longer round trips that I brings (3.4)
        bool renoRecovery = default(false);  // without SACK, end fast recovery at the first ACK of new data
        sack = default(false);
}
