package rcpsim.networks;

import rcpsim.ChainDisplay;

//
// Draws a ~Testbed on its canvas in Qtenv, with live colours and queues on its links. Elsewhere it does nothing.
//
simple TestbedDisplay extends ChainDisplay
{
    parameters:
        @class(TestbedDisplay);
}
