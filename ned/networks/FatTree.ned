package rcpsim.networks;

//
// The fat tree of Al-Fares, Loukissas and Vahdat (2008), with k^3/4 hosts. Each of its k pods has k/2 leaves
// and k/2 aggregation switches, and each core switch has a link to every pod.
//
network FatTree extends Fabric
{
    parameters:
        int k @min(2) @max(40) @even @label("Ports of a switch, k") = default(4);  // the ports of each switch; it is even
        int half = int(k / 2);
    submodules:
        host[k * half * half]: Host;
        leaf[k * half]: Switch;
        aggregation[k * half]: Switch;
        core[half * half]: Switch;
    connections:
        for i=0..sizeof(host)-1 {
            host[i].pppg++ <--> Cable {
                datarate = default(parent.hostDatarate);
                delay = default(parent.delay);
            } <--> leaf[int(i / half)].pppg++;
        }
        for i=0..sizeof(leaf)-1, for j=0..half-1 {
            leaf[i].pppg++ <--> Cable {
                datarate = default(parent.coreDatarate);
                delay = default(parent.delay);
            } <--> aggregation[i - i % half + j].pppg++;
        }
        for i=0..sizeof(aggregation)-1, for j=0..half-1 {
            aggregation[i].pppg++ <--> Cable {
                datarate = default(parent.coreDatarate);
                delay = default(parent.delay);
            } <--> core[i % half * half + j].pppg++;
        }
}
