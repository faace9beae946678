package rcpsim.networks;

import inet.node.base.ApplicationLayerNodeBase;

//
// What a ~Host and a ~Switch share: INET's IPv4 over PPP. Each use of the gate pppg++ adds a ~Port, as ppp[k].
//
module TestbedNode extends ApplicationLayerNodeBase
{
    parameters:
        @class(TestbedNode);
        string label @label("Name in pictures") = default("");  // what pictures call it, if not by its path
        double x @label("Place from the left") = default(-1);  // where pictures put it, in any unit; if a switch has none, they find places themselves
        double y @label("Place from the top") = default(-1);  // likewise
        ppp[*].typename = "rcpsim.networks.Port";
        *.routingTableModule = default("^.ipv4.routingTable");
        ipv4.configurator.networkConfiguratorModule = "";

        // The embedded engine has no such limits, so an ini file must not bring them in by a wildcard.
        ppp[*].ppp.mtu = 65535B;
        ipv4.ip.timeToLive = 255;
}
