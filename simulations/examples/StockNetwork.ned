package rcpsim.simulations.examples;

import inet.networklayer.configurator.ipv4.Ipv4NetworkConfigurator;
import inet.node.inet.Router;
import inet.node.inet.StandardHost;
import ned.DatarateChannel;

//
// A dumbbell made only of INET's own parts. It knows nothing of RCP: stock.ini brings that in.
//
network StockNetwork
{
    parameters:
        int numClients = default(3);
        bool ethernet = default(false);  // whether the links are Ethernet instead of PPP
    types:
        channel Access extends DatarateChannel
        {
            datarate = 100Mbps;
            delay = 1ms;
        }
        channel Bottleneck extends DatarateChannel
        {
            datarate = 10Mbps;
            delay = 20ms;
        }
    submodules:
        configurator: Ipv4NetworkConfigurator {
            @display("p=520,50;is=s");
        }
        client[numClients]: StandardHost {
            @display("p=70,60,column,90");
        }
        left: Router {
            @display("p=220,150");
        }
        right: Router {
            @display("p=370,150");
        }
        server: StandardHost {
            @display("p=520,150");
        }
    connections:
        left.pppg++ <--> Bottleneck <--> right.pppg++ if !ethernet;
        left.ethg++ <--> Bottleneck <--> right.ethg++ if ethernet;
        server.pppg++ <--> Access <--> right.pppg++ if !ethernet;
        server.ethg++ <--> Access <--> right.ethg++ if ethernet;
        for i=0..numClients-1 {
            client[i].pppg++ <--> Access <--> left.pppg++ if !ethernet;
            client[i].ethg++ <--> Access <--> left.ethg++ if ethernet;
        }
}
