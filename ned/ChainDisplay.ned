package rcpsim;

//
// Draws a ~Chain on its canvas in Qtenv: queues, packets and live plots. Elsewhere it does nothing.
//
simple ChainDisplay
{
    parameters:
        @display("i=block/cogwheel");
        volatile string caption = default("");  // what to watch, in at most two lines; it may depend on simTime()
        volatile double speed @mutable = default(1);  // simulated seconds in each real one, as far as Qtenv keeps up; likewise
}
