package rcpsim.networks;

//
// Starts and stops the flows of the enclosing ~HostGroup, through the ~FlowSink of each ~Host.
//
simple HostFlowSource
{
    parameters:
        @display("i=block/source");
}
