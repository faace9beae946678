package rcpsim.senders;

//
// Protocol "sack": standard TCP with selective acknowledgements.
//
module SackSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(sack);
        @label("TCP (SACK)");
        @meaning("the Transmission Control Protocol with selective acknowledgements");
        @colour("#D55E00");
        @shape(17);
        @slowStart;
        @deployed;
}
