package rcpsim.senders;

//
// Protocol "inet": INET's own TCP, unchanged, on the INET engine only. It takes INET's parameters, such as
// `*.group[0].*.tcp.tcpAlgorithmClass = "TcpVegas"`, and not the group's timeouts or initial window.
//
module InetSender like ISender
{
    parameters:
        @scheme(inet);
        @label("TCP (INET's)");
        @meaning("the Transmission Control Protocol as INET has it");
        @colour("#8C562B");
        @shape(8);
        @deployed;
        @inetOnly;
        @display("i=block/control");
}
