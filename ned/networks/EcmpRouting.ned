package rcpsim.networks;

//
// Gives the nodes of a ~Testbed their addresses, and each packet its next link. A flow takes a path of
// the fewest hops. Among equals, a hash of the flow and the node chooses (equal-cost multi-path routing).
//
simple EcmpRouting
{
    parameters:
        @display("i=block/routing");
}
