package rcpsim.senders;

//
// Protocol "sack": TCP by RFC 5681 (congestion control), RFC 6298 (the timer) and RFC 6675
// (loss recovery).
//
module SackSender like ISender
{
    parameters:
        @scheme(sack);
        @display("i=block/control");
}
