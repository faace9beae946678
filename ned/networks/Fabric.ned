package rcpsim.networks;

//
// What ~Star, ~LeafSpine and ~FatTree share. Hosts are numbered leaf by leaf, and have a switch's first ports.
// The cables take these values as defaults, so that an ini file can set one link apart.
//
module Fabric extends Testbed
{
    parameters:
        double hostDatarate @unit(bps) @above(0bps) @max(1000Tbps) @label("Rate of a host's link") = default(1Gbps);  // the same both ways
        double coreDatarate @unit(bps) @above(0bps) @max(1000Tbps) @label("Rate between switches") = default(hostDatarate);  // likewise; a Star has no such link
        double delay @unit(s) @min(0s) @max(1000s) @label("One-way delay") = default(100us);  // of each link
}
