package rcpsim.senders;

//
// Protocol "randomized": Reno whose packets leave after random gaps (Chandrayana 3.3).
//
module RandomizedSender extends BinomialSender like ISender
{
    parameters:
        @scheme(randomized);
        @colour("#33BBEE");
        @shape(9);
        randomization = default(1);
        paced = true;
        renoRecovery = default(true);
}
