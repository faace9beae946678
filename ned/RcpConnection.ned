package rcpsim;

//
// A connection of ~RcpTcp, which makes and reuses them itself. Unlike INET's TcpConnection it
// records nothing, since thousands of flows would drown the results. The signals are INET's.
//
simple RcpConnection
{
    parameters:
        @signal[*];
}
