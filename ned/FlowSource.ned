package rcpsim;

import inet.applications.contract.IApp;

//
// Starts and stops the flows of the enclosing ~FlowGroup. A TCP flow ends without a FIN:
// once all its data is acknowledged, both ends forget it, so no port waits in TIME-WAIT.
//
simple FlowSource like IApp
{
    parameters:
        @class(ChainFlowSource);
        @display("i=block/source");
    gates:
        input socketIn;
        output socketOut;
}
