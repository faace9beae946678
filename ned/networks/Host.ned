package rcpsim.networks;

//
// An end of flows. It forwards nothing, and drops none of its own packets: its flows wait, and take turns.
// Its queue runs a scheme like any other.
//
module Host extends TestbedNode
{
    parameters:
        @host;
        @display("i=device/pc2");
        numApps = default(1);
        app[0].typename = "FlowSink";
        tcp.typename = inetSegmentSize() > 0 ? "ObservedTcp" : "RcpTcp";
        tcp.mss = inetSegmentSize() > 0 ? inetSegmentSize() : 1460;
        tcp.flowSourceModule = "<root>.routing";
        ppp[*].queue.packetCapacity = -1;
        ppp[*].queue.dataCapacity = -1b;
}
