package rcpsim.senders;

//
// Protocol "fast": FAST TCP, which steers by queueing delay, and halves its window for a loss.
//
module FastSender extends TcpFamilySender like ISender
{
    parameters:
        @scheme(fast);
        @label("FAST TCP");
        @meaning("a Transmission Control Protocol that steers by delay");
        @colour("#56B4E9");
        @shape(3);
        double alpha @above(0) @label("Queued packets α") = default(200);  // the packets that each flow aims to keep in queues; the buffer must hold them all
        double gamma @above(0) @max(1) @label("Step γ") = default(0.5);  // the share of the way to its target that the window goes in an RTT
        initialThreshold = default(0);  // its own rule doubles the window while there is no queue
}
