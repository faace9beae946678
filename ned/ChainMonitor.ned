package rcpsim;

//
// Measures a ~Chain, and emits the results as signals of its groups and interfaces.
//
simple ChainMonitor
{
    parameters:
        @display("i=block/cogwheel");
}
