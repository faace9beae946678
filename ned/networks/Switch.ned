package rcpsim.networks;

//
// Forwards packets, with a queue before each link that leaves it.
//
module Switch extends TestbedNode
{
    parameters:
        @switch;
        @display("i=abstract/router");
        forwarding = true;
        hasTcp = default(false);
        hasUdp = default(false);
}
