package rcpsim;

//
// Measures a ~Chain.
//
simple ChainMonitor extends MonitorBase
{
    parameters:
        @class(ChainMonitor);
        bool processorSharing = default(true);  // whether to work out the ideal behind psAfct, its kin and convergenceTime
        bool srpt @label("Ideal with the shortest first") = default(true);  // likewise for srptAfct
}
