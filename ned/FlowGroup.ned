package rcpsim;

import inet.node.inet.StandardHost;

//
// Flows on one path of a ~Chain, between two stock hosts.
//
module FlowGroup extends FlowGroupBase
{
    parameters:
        int firstLink @min(0) = default(0);  // the data crosses links firstLink to lastLink
        int lastLink @min(0) = default(firstLink);  // counted from 0, as firstLink is
        bool reverse @label("Crosses backwards") = default(false);  // whether it crosses them backwards
        double accessDelay @unit(s) @min(0s) @max(1000s) @label("Delay of the sender's link") = default(0s);  // one way, on the sender's link, which the flows share
        double accessDatarate @unit(bps) @above(0bps) @label("Rate of the sender's link") = default(100 * fastestLink());  // of the sender's link

        *.tcp.typename = protocol == "inet" ? "ObservedTcp" : "RcpTcp";
        *.tcp.protocol = this.protocol;
        *.tcp.synTimeout = this.synTimeout;
        *.tcp.synBackoff = this.synBackoff;
        *.tcp.minRto = this.minRto;
        *.tcp.maxRto = this.maxRto;
        *.tcp.minRtoMargin = this.minRtoMargin;
        *.tcp.rtoWithoutSample = this.rtoWithoutSample;
        *.tcp.initialWindow = this.initialWindow;
        *.tcp.rate = this.rate;
        *.tcp.mss = int(this.packetLength / 1B) - 47;  // PPP, IP and TCP headers
        *.tcp.schemeModule = "^.^.scheme";
        *.tcp.flowSourceModule = "^.^.sender.app[0]";
    gates:
        inout senderSide;
        inout receiverSide;
    submodules:
        sender: StandardHost {
            numApps = 1;
            app[0].typename = "FlowSource";
            @display("p=70,170");
        }
        receiver: StandardHost {
            numApps = 1;
            app[0].typename = "FlowSink";
            @display("p=270,170");
        }
    connections:
        sender.pppg++ <--> senderSide;
        receiver.pppg++ <--> receiverSide;
}
