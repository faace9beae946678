package rcpsim.networks;

//
// Two tiers of switches. Hosts hang on the leaves, and each leaf has a link to each spine.
//
network LeafSpine extends Fabric
{
    parameters:
        int numLeaves @min(1) @label("Leaves") = default(4);  // the switches with hosts
        int numSpines @min(1) @label("Spines") = default(2);  // the switches that join them
        int hostsPerLeaf @min(1) @label("Hosts on a leaf") = default(4);  // on each leaf
    submodules:
        host[numLeaves * hostsPerLeaf]: Host;
        leaf[numLeaves]: Switch;
        spine[numSpines]: Switch;
    connections:
        for i=0..sizeof(host)-1 {
            host[i].pppg++ <--> Cable {
                datarate = default(parent.hostDatarate);
                delay = default(parent.delay);
            } <--> leaf[int(i / hostsPerLeaf)].pppg++;
        }
        for i=0..numLeaves-1, for j=0..numSpines-1 {
            leaf[i].pppg++ <--> Cable {
                datarate = default(parent.coreDatarate);
                delay = default(parent.delay);
            } <--> spine[j].pppg++;
        }
}
