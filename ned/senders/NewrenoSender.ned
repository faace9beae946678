package rcpsim.senders;

//
// Protocol "newreno": TCP with the fast recovery of RFC 6582, which resends one lost packet per RTT.
//
module NewrenoSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(newreno);
        @label("TCP (NewReno)");
        @meaning("the Transmission Control Protocol with NewReno's recovery");
        @colour("#CC6677");
        @shape(2);
        @slowStart;
        @deployed;
        sack = false;
}
