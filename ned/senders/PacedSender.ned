package rcpsim.senders;

//
// Protocol "paced": Reno whose window is spread evenly over the RTT.
//
module PacedSender extends BinomialSender like ISender
{
    parameters:
        @scheme(paced);
        @label("Paced TCP");
        @meaning("the Transmission Control Protocol with even gaps between packets");
        @colour("#555555");
        @shape(23);
        randomization = 0;
        paced = true;
        renoRecovery = default(true);
}
