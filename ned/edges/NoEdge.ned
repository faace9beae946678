package rcpsim.edges;

//
// Leaves the packets alone.
//
module NoEdge like IEdge
{
    parameters:
        @label("No edge");
        @display("i=block/filter");
}
