package rcpsim.networks;

//
// Hosts on one switch, whose port ppp[i] leads to host[i].
//
network Star extends Fabric
{
    parameters:
        int numHosts @min(2) @max(19999) @label("Hosts") = default(8);  // on the switch
    submodules:
        host[numHosts]: Host;
        switch: Switch;
    connections:
        for i=0..numHosts-1 {
            host[i].pppg++ <--> Cable {
                datarate = default(parent.hostDatarate);
                delay = default(parent.delay);
            } <--> switch.pppg++;
        }
}
