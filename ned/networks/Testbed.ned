package rcpsim.networks;

import inet.common.scenario.ScenarioManager;

//
// The base of every network but the ~Chain. A subtype adds a vector host[] of ~Host, and joins
// those and any number of ~Switch with a ~Cable each.
//
network Testbed
{
    parameters:
        @class(Testbed);
        @testbed;
        int numGroups @min(1) @max(1000) @label("Groups of flows") = default(1);  // groups of flows
        double sampleInterval @unit(s) @min(0s) = default(0s);  // between the points of vectors; 0s is a thousandth of the run
        string flowsFile = default("");  // a CSV file to list every flow in; `rcpsim run --flows` sets it
        **.ppp[*].queue.sampleInterval = this.sampleInterval;
    submodules:
        // First, so that it reports before the other modules close their statistics.
        monitor: TestbedMonitor {
            @display("p=60,50;is=s");
        }
        routing: EcmpRouting {
            @display("p=160,50;is=s");
        }
        scenarioManager: ScenarioManager {
            @display("p=280,50;is=s");
        }
        display: TestbedDisplay {
            @display("p=400,50;is=s");
        }
        group[numGroups]: HostGroup {
            @display("p=500,50,row,100;is=s");
        }
}
