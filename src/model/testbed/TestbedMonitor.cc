#include "model/monitor/Monitor.h"
#include "model/support/Settings.h"
#include "model/testbed/Testbed.h"

namespace rcpsim {

using namespace omnetpp;

/// The monitor of a Testbed, whose cables hold their own parameters.
class TestbedMonitor : public Monitor, private cListener {
protected:
    void initialize() override {
        Testbed& testbed = *check_and_cast<Testbed*>(getParentModule());
        Cabling& cabling = testbed.cabling();
        const rcp::Topology& topology = cabling.topology();
        const rcp::Graph& graph = topology.graph();
        rcp::Parameters own = parametersOf(*this);
        for (const char* name : {"processorSharing", "srpt"}) {
            own.set(name, par(name).boolValue() ? 1.0 : 0.0);
        }
        begin(own, true);
        flows().setNodes(rcp::describeNodes(graph, topology.hostCount(), cabling.looks()));
        for (std::size_t link = 0; link < graph.links.size(); ++link) {
            cChannel& cable = cabling.cableOf(link);
            addLink({graph.nodes[graph.links[link].from].name, graph.nodes[graph.links[link].to].name, "",
                     topology.wire(link).datarate, topology.wire(link).delay, cable.par("per")},
                    &cabling.portOf(link));
            links_[&cable] = link;
            cable.subscribe(POST_MODEL_CHANGE, this);
        }
        for (const rcp::GroupPaths& paths : testbed.groups()) {
            addGroup(paths);
        }
    }

    using cListener::finish;
    using Monitor::finish;

private:
    using cListener::receiveSignal;
    void receiveSignal(cComponent* cable, simsignal_t /*signal*/, cObject* object, cObject* /*details*/) override {
        const auto* change = dynamic_cast<cPostParameterChangeNotification*>(object);
        if (change == nullptr) {
            return;
        }
        const rcp::Parameters own = parametersOf(*cable);
        if (change->par->isName("datarate")) {
            setRate(links_.at(cable), own.rate("datarate"));
        } else if (change->par->isName("randomLoss") || change->par->isName("down")) {
            cable->par("per").setDoubleValue(own.flag("down") ? 1 : own.number("randomLoss"));
        }
    }

    std::map<const cComponent*, std::size_t> links_;
};

Define_Module(TestbedMonitor);

}  // namespace rcpsim
