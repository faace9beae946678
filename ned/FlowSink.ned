package rcpsim;

import inet.applications.contract.IApp;

//
// Accepts the connections and datagrams of a group's flows and discards their data.
//
simple FlowSink like IApp
{
    parameters:
        @display("i=block/sink");
    gates:
        input socketIn;
        output socketOut;
}
