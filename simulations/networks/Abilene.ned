package rcpsim.simulations.networks;

import rcpsim.networks.Cable;
import rcpsim.networks.Host;
import rcpsim.networks.Switch;
import rcpsim.networks.Testbed;

//
// Internet2's Abilene backbone of 2005, as the Internet Topology Zoo (Knight et al., 2011; CC BY 4.0) has
// it, with a host at each of its eleven sites. Distances are along great circles.
//
network Abilene extends Testbed
{
    parameters:
        double datarate @unit(bps) @label("Rate of the backbone's links") = default(10Gbps);
    types:
        channel Fibre extends Cable
        {
            double km;
            datarate = parent.datarate;
            delay = km * 5us;
        }
        channel Access extends Cable
        {
            datarate = 10 * parent.datarate;
        }
    submodules:
        host[11]: Host;
        seattle: Switch { label = "Seattle"; x = 0; y = 0; }
        sunnyvale: Switch { label = "Sunnyvale"; x = 0; y = 10; }
        losAngeles: Switch { label = "Los Angeles"; x = 3; y = 14; }
        denver: Switch { label = "Denver"; x = 13; y = 8; }
        kansasCity: Switch { label = "Kansas City"; x = 22; y = 8; }
        houston: Switch { label = "Houston"; x = 21; y = 18; }
        chicago: Switch { label = "Chicago"; x = 27; y = 6; }
        indianapolis: Switch { label = "Indianapolis"; x = 28; y = 8; }
        atlanta: Switch { label = "Atlanta"; x = 30; y = 14; }
        washington: Switch { label = "Washington"; x = 35; y = 9; }
        newYork: Switch { label = "New York"; x = 38; y = 7; }
    connections:
        host[0].pppg++ <--> Access <--> seattle.pppg++;
        host[1].pppg++ <--> Access <--> sunnyvale.pppg++;
        host[2].pppg++ <--> Access <--> losAngeles.pppg++;
        host[3].pppg++ <--> Access <--> denver.pppg++;
        host[4].pppg++ <--> Access <--> kansasCity.pppg++;
        host[5].pppg++ <--> Access <--> houston.pppg++;
        host[6].pppg++ <--> Access <--> chicago.pppg++;
        host[7].pppg++ <--> Access <--> indianapolis.pppg++;
        host[8].pppg++ <--> Access <--> atlanta.pppg++;
        host[9].pppg++ <--> Access <--> washington.pppg++;
        host[10].pppg++ <--> Access <--> newYork.pppg++;

        seattle.pppg++ <--> Fibre { km = 1130; } <--> sunnyvale.pppg++;
        seattle.pppg++ <--> Fibre { km = 1640; } <--> denver.pppg++;
        sunnyvale.pppg++ <--> Fibre { km = 500; } <--> losAngeles.pppg++;
        sunnyvale.pppg++ <--> Fibre { km = 1500; } <--> denver.pppg++;
        losAngeles.pppg++ <--> Fibre { km = 2200; } <--> houston.pppg++;
        denver.pppg++ <--> Fibre { km = 900; } <--> kansasCity.pppg++;
        kansasCity.pppg++ <--> Fibre { km = 1040; } <--> houston.pppg++;
        kansasCity.pppg++ <--> Fibre { km = 730; } <--> indianapolis.pppg++;
        houston.pppg++ <--> Fibre { km = 1130; } <--> atlanta.pppg++;
        chicago.pppg++ <--> Fibre { km = 270; } <--> indianapolis.pppg++;
        chicago.pppg++ <--> Fibre { km = 1150; } <--> newYork.pppg++;
        indianapolis.pppg++ <--> Fibre { km = 700; } <--> atlanta.pppg++;
        atlanta.pppg++ <--> Fibre { km = 880; } <--> washington.pppg++;
        washington.pppg++ <--> Fibre { km = 330; } <--> newYork.pppg++;
}
