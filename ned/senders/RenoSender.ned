package rcpsim.senders;

//
// Protocol "reno": TCP with the fast recovery of RFC 5681, which ends at the first ACK of new data.
//
module RenoSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(reno);
        @label("TCP (Reno)");
        @meaning("the Transmission Control Protocol with Reno's recovery");
        @colour("#882255");
        @shape(6);
        @slowStart;
        @deployed;
        sack = false;
}
