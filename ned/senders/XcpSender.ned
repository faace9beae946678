package rcpsim.senders;

//
// Protocol "xcp": a window that the routers raise and lower (Zhang Eq. 2). It asks for all that it can
// get, and treats a loss as TCP with SACK does.
//
module XcpSender like ISender
{
    parameters:
        @scheme(xcp);
        @label("XCP");
        @meaning("the Explicit Control Protocol");
        @colour("#E69F00");
        @shape(15);
        @needs(xcp);
        @queue(XcpQueue);
        @display("i=block/control");
}
