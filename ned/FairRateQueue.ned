package rcpsim;

//
// The base of routers that offer all flows one rate: how that starts, and how low it goes.
// App. F is that of Dukkipati's thesis.
//
simple FairRateQueue extends SchemeQueue
{
    parameters:
        double initialRateShare @above(0) @max(1) = default(0.05);  // the first rate, as a share of the link
        double initialRtt @unit(s) @min(1ps) = default(longestRtt());  // the first mean RTT
        bool learnsRtt = default(initialRtt == longestRtt());  // the first RTTs that packets bring replace it; off if initialRtt is given
        double minBytesPerRtt @unit(B) @above(0B) = default(15B);  // the floor on the rate: App. F's 1% of an MTU per mean RTT
        double bytesPerFeedback @unit(B) @min(0B) @max(1GB) = default(1000B);  // where each flow needs longer than the mean RTT to send this much, that time takes its place; 0B is App. F alone
}
