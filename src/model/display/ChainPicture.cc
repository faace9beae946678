#include "model/display/ChainPicture.h"

#include <inet/common/ModuleAccess.h>
#include <inet/common/Simsignals.h>
#include <inet/networklayer/common/L3AddressResolver.h>

#include "model/display/PacketLabel.h"
#include "model/support/Traces.h"

namespace rcpsim {

using namespace omnetpp;
using namespace drawing;

namespace {

// The picture fills Qtenv's window on a screen of 1280 × 800. Many links or rows of groups make it larger.
constexpr double leastWidth = 1220;
constexpr double leastHeight = 640;
constexpr double margin = 14;
constexpr double routerMargin = 50;
constexpr double leastLinkLength = 280;
constexpr double captionY = 26;  // Below the buttons that Qtenv floats over the canvas.
constexpr double routerY = 186;
constexpr double firstGroupY = routerY + 74;
constexpr double groupRowHeight = 44;
constexpr double leastPlotHeight = 180;
constexpr double footerHeight = 46;

double widthFor(int links) {
    return std::max(leastWidth, 2 * routerMargin + links * leastLinkLength);
}

bool is(simsignal_t signal, const char* name) {
    return std::strcmp(cComponent::getSignalName(signal), name) == 0;
}

}  // namespace

ChainPicture::ChainPicture(cModule& chain)
    : chain_(chain),
      monitor_(*check_and_cast<ChainMonitor*>(chain.getSubmodule("monitor"))),
      root_(*new cGroupFigure("picture")),
      linkCount_(chain.par("numLinks")),
      caption_(addText(root_, {margin, captionY}, cFigure::ANCHOR_NW, largeText)) {
    root_.setZIndex(1);  // Above the hidden connections, which would otherwise take the clicks.
    chain.getCanvas()->addFigure(&root_);
    chain.setBuiltinAnimationsAllowed(false);
    placeRouters();
    const double plotsTop = placeGroups();
    const double height = std::max(leastHeight, plotsTop + leastPlotHeight + footerHeight);
    placePlots(plotsTop, height - footerHeight);
    placeFooter(height - footerHeight);
    chain.getDisplayString().parse(opp_stringf("bgb=%g,%g,white,white,0", widthFor(linkCount_), height).c_str());
}

std::vector<cModule*> ChainPicture::groupModules() const {
    std::vector<cModule*> groups(static_cast<std::size_t>(chain_.getSubmoduleVectorSize("group")));
    for (std::size_t i = 0; i < groups.size(); ++i) {
        groups[i] = chain_.getSubmodule("group", static_cast<int>(i));
    }
    return groups;
}

double ChainPicture::routerX(int index) const {
    return routerMargin + (widthFor(linkCount_) - 2 * routerMargin) * index / linkCount_;
}

void ChainPicture::placeRouters() {
    for (int i = 0; i <= linkCount_; ++i) {
        router(i).getDisplayString().parse(opp_stringf("p=%g,%g;i=abstract/router", routerX(i), routerY).c_str());
        hideConnections(router(i));
    }
    for (int i = 0; i < linkCount_; ++i) {
        links_.emplace_back(root_, router(i), Point(routerX(i), routerY), Point(routerX(i + 1), routerY));
        cModule& forward = *router(i).getSubmodule("forward");
        for (const char* name : {"busyShare", "queueLength", "fairRate", "rcpWeight"}) {
            forward.subscribe(name, this);
        }
        forward.getSubmodule("queue")->subscribe(inet::packetDroppedSignal, this);
        forward.getSubmodule("ppp")->subscribe(inet::packetSentToLowerSignal, this);
        router(i + 1).getModuleByPath(".reverse.ppp")->subscribe(inet::packetSentToLowerSignal, this);
    }
}

double ChainPicture::placeGroups() {
    std::vector<int> rowsAbove(static_cast<std::size_t>(linkCount_));
    std::map<std::string, int> shades;
    for (cModule* group : groupModules()) {
        const int first = group->par("firstLink");
        const int end = static_cast<int>(group->par("lastLink").intValue()) + 1;
        const int row = *std::max_element(rowsAbove.begin() + first, rowsAbove.begin() + end);
        std::fill(rowsAbove.begin() + first, rowsAbove.begin() + end, row + 1);

        const std::string protocol = group->par("protocol");
        const double y = firstGroupY + row * groupRowHeight;
        groupOfSender_[inet::L3AddressResolver().addressOf(group->getSubmodule("sender")).toIpv4().getInt()] =
            groups_.size();
        groups_.emplace_back(root_, *group, protocolColor(protocol, shades[protocol]++), Point(routerX(first), y),
                             Point(routerX(end), y));
        hideConnections(*group);
        group->subscribe("activeFlows", this);
        group->subscribe("deliveryRate", this);
    }
    return firstGroupY + (*std::max_element(rowsAbove.begin(), rowsAbove.end()) - 0.3) * groupRowHeight;
}

void ChainPicture::placePlots(double top, double bottom) {
    const double width = (widthFor(linkCount_) - margin) / 3;
    const auto box = [&](int column) { return Box(column * width, top, width - margin, bottom - top); };
    const double limit = getEnvir()->getConfig()->getAsDouble(cConfigOption::get("sim-time-limit"), -1);
    const double duration = limit > 0 ? limit : 10;
    if (std::any_of(links_.begin(), links_.end(), std::mem_fn(&LinkView::offersRate))) {
        placeRates(box(0), duration);
    } else {
        delays_.emplace(root_, box(0), "Time that the queue takes to leave (ms)", 1e-3, duration);
    }
    queues_.emplace(root_, box(1), "Queue (packets)", 1, duration);
    queues_->reach(5);  // so that its ticks are whole packets
    throughputs_.emplace(root_, box(2), "Throughput of each group (Mbit/s)", 1e6, duration);
    for (int i = 0; i < linkCount_; ++i) {
        queues_->addLine(opp_stringf("link %d", i), linkColor(i));
        if (delays_) {
            delays_->addLine(opp_stringf("link %d", i), linkColor(i));
        }
    }
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        const char* protocol = chain_.getSubmodule("group", static_cast<int>(i))->par("protocol");
        throughputs_->addLine(opp_stringf("%zu: %s", i, protocol), groups_[i].color());
    }
}

void ChainPicture::placeRates(const Box& box, double duration) {
    rates_.emplace(root_, box, "Rate offered to each flow, R (Mbit/s)", 1e6, duration);
    for (int i = 0; i < linkCount_; ++i) {
        rates_->addLine(links_[static_cast<std::size_t>(i)].offersRate() ? opp_stringf("link %d", i) : "",
                        linkColor(i));
    }
    for (int i = 0; i < linkCount_; ++i) {
        rates_->addLine(i == 0 ? "fair share" : "", linkColor(i), true);
    }
}

void ChainPicture::placeFooter(double top) {
    addUtilizationKey(root_, {margin, top + footerHeight / 2 + 4},
                      "Double-click α, β, η, the law, a queue or a count of flows to change it; a packet to open it.");
    // Qtenv writes the zoom in the corner.
    double x = widthFor(linkCount_) - 2 * routerMargin;
    for (const char* name : {"display", "monitor", "configurator", "scenarioManager"}) {
        chain_.getSubmodule(name)->getDisplayString().parse(
            opp_stringf("p=%g,%g;i=block/cogwheel;is=vs;t=,l,grey", x, top + 14).c_str());
        x -= 90;
    }
}

void ChainPicture::refresh(const std::string& caption) {
    if (caption != captionText_) {
        captionText_ = caption;
        caption_->setText(wrapped(caption, largeText, widthFor(linkCount_) - 2 * margin).c_str());
    }
    for (LinkView& link : links_) {
        link.refresh(simTime().dbl());
    }
    for (std::size_t i = 0; i < groups_.size(); ++i) {
        groups_[i].refresh(monitor_.flows().progressOf(i));
    }
    for (std::optional<TimePlot>* plot : {&rates_, &delays_, &queues_, &throughputs_}) {
        if (*plot) {
            (*plot)->refresh();
        }
    }
}

void ChainPicture::receiveSignal(cComponent* source, simsignal_t signal, double value, cObject* /*details*/) {
    auto* module = static_cast<cModule*>(source);
    const double now = simTime().dbl();
    if (module->getParentModule() == &chain_) {
        const auto group = static_cast<std::size_t>(module->getIndex());
        if (is(signal, "activeFlows")) {
            groups_[group].setActiveFlows(value);
        } else {
            groups_[group].setThroughput(value);
            throughputs_->add(group, now, value);
            if (rates_ && group + 1 == groups_.size()) {
                plotFairShares();
            }
        }
        return;
    }
    const auto link = static_cast<std::size_t>(inet::getContainingNode(module)->getIndex());
    if (is(signal, "busyShare")) {
        links_[link].setUtilization(value);
    } else if (is(signal, "rcpWeight")) {
        links_[link].setWeight(value);
    } else if (is(signal, "queueLength")) {
        queues_->add(link, now, value);
        if (delays_) {
            delays_->add(link, now, links_[link].secondsToEmpty());
        }
    } else if (rates_) {
        rates_->add(link, now, value);
    }
}

void ChainPicture::receiveSignal(cComponent* source, simsignal_t signal, cObject* object, cObject* /*details*/) {
    auto* module = static_cast<cModule*>(source);
    const bool isForward = module->getParentModule()->isName("forward");
    LinkView& link =
        links_[static_cast<std::size_t>(inet::getContainingNode(module)->getIndex() - (isForward ? 0 : 1))];
    if (signal == inet::packetDroppedSignal) {
        link.countDrop();
        return;
    }
    const auto& packet = *check_and_cast<inet::Packet*>(object);
    const PacketLabel label = PacketLabel::of(packet);
    auto group = groupOfSender_.find(label.source);
    group = group != groupOfSender_.end() ? group : groupOfSender_.find(label.destination);
    const Color color = group != groupOfSender_.end() ? groups_[group->second].color() : ink;
    link.lane(isForward).send(simTime().dbl(), {color, label.hasData, label.text}, packet);
}

// The max-min fair rates of the flows that are now in progress.
void ChainPicture::plotFairShares() {
    rcp::ProcessorSharing ideal(nullptr);
    for (int i = 0; i < linkCount_; ++i) {
        ideal.addLink(meanRateOf(*router(i).getSubmodule("forward")));
        ideal.addLink(meanRateOf(*router(i + 1).getSubmodule("reverse")));
    }
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        // Without the sender's own link, which has no router to offer a rate.
        const rcp::Path& path = monitor_.flows().pathOf(group);
        ideal.setLongLived(ideal.addRoute({path.begin() + 1, path.end()}, 1),
                           static_cast<std::int64_t>(groups_[group].activeFlows()));
    }
    for (std::size_t i = 0; i < links_.size(); ++i) {
        rates_->add(links_.size() + i, simTime().dbl(), links_[i].offersRate() ? ideal.fairShare(2 * i) : NAN);
    }
}

}  // namespace rcpsim
