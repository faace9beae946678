#include "model/display/TestbedPicture.h"

#include <map>
#include <set>

#include "model/support/Settings.h"

namespace rcpsim {

using namespace omnetpp;
using namespace drawing;

namespace {

// The picture fills Qtenv's window on a screen of 1280 × 800. Many nodes make it larger.
constexpr double leastWidth = 1220;
constexpr double leastNetworkHeight = 250;
constexpr double roomForNode = 62;
constexpr double margin = 14;
constexpr double captionY = 26;  // Below the buttons that Qtenv floats over the canvas.
constexpr double networkTop = 100;
constexpr double belowNetwork = 40;
constexpr double plotHeight = 170;
constexpr double groupWidth = 300;
constexpr double rowHeight = 40;
/// Further groups have no line in the plots.
constexpr int mostPlottedGroups = 6;

void place(cModule& module, Point at, const char* more = "") {
    cDisplayString& look = module.getDisplayString();
    look.removeTag("p");
    look.updateWith(opp_stringf("p=%g,%g;is=vs%s", at.x, at.y, more).c_str());
}

}  // namespace

TestbedPicture::TestbedPicture(cModule& network)
    : testbed_(*check_and_cast<Testbed*>(&network)),
      monitor_(*check_and_cast<Monitor*>(network.getSubmodule("monitor"))),
      root_(*new cGroupFigure("picture")),
      caption_(addText(root_, {margin, captionY}, cFigure::ANCHOR_NW, largeText)),
      measureEvery_(3 * rcp::toSeconds(sampleIntervalOf(network))) {
    root_.setZIndex(-0.5);  // Below the nodes.
    network.getCanvas()->addFigure(&root_);
    network.setBuiltinAnimationsAllowed(false);
    const Point size = placeNodes();
    const double plotsTop = networkTop + size.y + belowNetwork;
    placePlots(plotsTop);
    const double height = placeFooter(plotsTop + plotHeight);
    network.getDisplayString().parse(opp_stringf("bgb=%g,%g,white,white,0", size.x, height).c_str());
}

Point TestbedPicture::placeNodes() {
    Cabling& cabling = testbed_.cabling();
    const rcp::Graph& graph = cabling.topology().graph();
    const std::vector<rcp::NodeFacts> nodes =
        rcp::describeNodes(graph, cabling.topology().hostCount(), cabling.looks());
    std::map<double, double> inRow;
    double widestRow = 0;
    for (const rcp::NodeFacts& node : nodes) {
        widestRow = std::max(widestRow, ++inRow[node.spot.y]);
    }
    // Rows can be squeezed, but a map or a ring needs room both ways.
    const bool isInRows = inRow.size() <= 5;
    const double across = isInRows ? widestRow : 2.5 * std::sqrt(static_cast<double>(nodes.size()));
    const double width = std::max(leastWidth, roomForNode * across);
    const Point size(width, std::max(leastNetworkHeight, isInRows ? width / 6 : roomForNode * across / 2));
    const double inner = isInRows ? width - 2 * margin : std::min(width - 2 * roomForNode, 2 * size.y);
    const auto at = [&](std::size_t node) {
        return Point(width / 2 + (nodes[node].spot.x - 1) * inner / 2, networkTop + nodes[node].spot.y * size.y);
    };

    // Qtenv shows only the network's own submodules, so a node inside another module gets a figure.
    std::set<cModule*> compounds;
    for (std::size_t node = 0; node < nodes.size(); ++node) {
        cModule* module = cabling.nodes()[node];
        if (module->getParentModule() == &testbed_) {
            place(*module, at(node));
            hideConnections(*module);
            continue;
        }
        cRectangleFigure* box = addBox(root_, {at(node).x - 7, at(node).y - 7, 14, 14}, ink);
        box->setAssociatedObject(module);
        box->setZIndex(2);
        addText(root_, at(node) + Point(0, 8), cFigure::ANCHOR_N, smallText,
                nodes[node].name.substr(std::strlen(testbed_.getName()) + 1))
            ->setZIndex(2);
        while (module->getParentModule() != &testbed_) {
            module = module->getParentModule();
        }
        if (compounds.insert(module).second) {
            place(*module, {roomForNode * static_cast<double>(compounds.size()), networkTop - 30}, ";i=misc/cloud");
            hideConnections(*module);
        }
    }
    for (std::size_t link = 0; link < graph.links.size(); ++link) {
        cables_.emplace_back(root_, cabling.portOf(link), cabling.cableOf(link), at(graph.links[link].from),
                             at(graph.links[link].to));
    }
    return size;
}

void TestbedPicture::placePlots(double top) {
    const double width = (leastWidth - margin) / 3;
    const auto box = [&](int column) { return Box(column * width, top, width - margin, plotHeight); };
    const double limit = getEnvir()->getConfig()->getAsDouble(cConfigOption::get("sim-time-limit"), -1);
    const double duration = limit > 0 ? limit : 10;
    flows_.emplace(root_, box(0), "Flows in progress", 1, duration);
    queues_.emplace(root_, box(1), "Longest queue (packets)", 1, duration);
    throughputs_.emplace(root_, box(2), "Throughput of each group (Mbit/s)", 1e6, duration);
    queues_->addLine("", ink);
    // So that their ticks are whole numbers.
    flows_->reach(5);
    queues_->reach(5);
}

double TestbedPicture::placeFooter(double top) {
    constexpr int inRow = 3;
    std::map<std::string, int> shades;
    const int groups = testbed_.getSubmoduleVectorSize("group");
    for (int index = 0; index < groups; ++index) {
        cModule& group = *testbed_.getSubmodule("group", index);
        const std::string protocol = group.par("protocol");
        const Color color = protocolColor(protocol, shades[protocol]++);
        const int row = index / inRow;
        const Point left(margin + 24 + index % inRow * groupWidth, top + 14 + row * rowHeight);
        place(group, left);
        groupTexts_.push_back(addText(root_, left + Point(32, 0), cFigure::ANCHOR_W, normalText, "", color));
        groupTexts_.back()->setAssociatedObject(&group.par("numFlows"));
        if (index < mostPlottedGroups) {
            flows_->addLine(opp_stringf("%d: %s", index, protocol.c_str()), color);
            throughputs_->addLine(opp_stringf("%d: %s", index, protocol.c_str()), color);
            group.subscribe("activeFlows", this);
            group.subscribe("deliveryRate", this);
        }
    }
    const int rows = (groups + inRow - 1) / inRow;
    const double keyY = top + 18 + rows * rowHeight;
    addUtilizationKey(root_, {margin, keyY},
                      "Each way keeps to the right. A dark bar is a queue; double-click it or a link to change it.");
    // Qtenv writes the zoom in the corner.
    double x = leastWidth - 100;
    for (const char* name : {"display", "monitor", "routing", "scenarioManager"}) {
        place(*testbed_.getSubmodule(name), {x, keyY - 14}, ";i=block/cogwheel;t=,l,grey");
        x -= 80;
    }
    return keyY + 20;
}

std::string TestbedPicture::progressOf(std::size_t group) const {
    const rcp::FlowMonitor::Progress progress = monitor_.flows().progressOf(group);
    const char* protocol = testbed_.getSubmodule("group", static_cast<int>(group))->par("protocol");
    const std::string flows =
        std::to_string(progress.activeFlows) + " " + protocol + (progress.activeFlows == 1 ? " flow" : " flows");
    return progress.flowsCompleted > 0
               ? flows + opp_stringf("; %.0f done, AFCT %.3g s", progress.flowsCompleted, progress.afct)
               : flows;
}

void TestbedPicture::refresh(const std::string& caption) {
    if (caption != captionText_) {
        captionText_ = caption;
        caption_->setText(wrapped(caption, largeText, leastWidth - 2 * margin).c_str());
    }
    // Over less time, the colours would flicker.
    const double seconds = simTime().dbl() - measuredAt_;
    for (CableView& cable : cables_) {
        if (seconds >= measureEvery_) {
            cable.measure(seconds);
        }
        cable.refresh();
    }
    measuredAt_ += seconds >= measureEvery_ ? seconds : 0;
    for (std::size_t group = 0; group < groupTexts_.size(); ++group) {
        groupTexts_[group]->setText(progressOf(group).c_str());
    }
    for (std::optional<TimePlot>* plot : {&flows_, &queues_, &throughputs_}) {
        (*plot)->refresh();
    }
}

void TestbedPicture::receiveSignal(cComponent* source, simsignal_t signal, double value, cObject* /*details*/) {
    const auto group = static_cast<std::size_t>(static_cast<cModule*>(source)->getIndex());
    const bool isOfFlows = std::strcmp(cComponent::getSignalName(signal), "activeFlows") == 0;
    (isOfFlows ? flows_ : throughputs_)->add(group, simTime().dbl(), value);
    if (isOfFlows && group == 0) {
        int longest = 0;
        for (const CableView& cable : cables_) {
            longest = std::max(longest, cable.waiting());
        }
        queues_->add(0, simTime().dbl(), longest);
    }
}

}  // namespace rcpsim
