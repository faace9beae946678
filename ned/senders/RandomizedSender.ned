package rcpsim.senders;

//
// Protocol "randomized": Reno whose packets leave after random gaps (Chandrayana 3.3).
//
module RandomizedSender extends BinomialSender like ISender
{
    parameters:
        @scheme(randomized);
        @label("Randomized TCP");
        @meaning("the Transmission Control Protocol with random gaps between packets");
        @colour("#33BBEE");
        @shape(9);
        randomization = default(1);
        paced = true;
        renoRecovery = default(true);
}
