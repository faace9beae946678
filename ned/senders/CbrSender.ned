package rcpsim.senders;

//
// Protocol "cbr": UDP at the group's rate, with no handshake, feedback or resending. Its flows must
// be long-lived.
//
module CbrSender like ISender
{
    parameters:
        @scheme(cbr);
        @datagrams;
        @display("i=block/control");
}
