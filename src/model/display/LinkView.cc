#include "model/display/LinkView.h"

#include "model/support/Traces.h"

namespace rcpsim {

using namespace omnetpp;
using namespace drawing;

namespace {

constexpr double iconRadius = 20;
constexpr double routerRadius = iconRadius + 10;
constexpr double barWidth = 70;
constexpr double gainWidth = 46;
constexpr double laneOffset = 12;
constexpr double labelOffset = 16;

/// The middle of the left end of a row of text above the link.
Point row(Point router, int number) {
    return {router.x + routerRadius, router.y - LinkView::heightAbove + 8 + 16 * number};
}

/// The parameter that sets the queue's buffer.
cObject* limitOf(cModule& queue) {
    if (!queue.hasPar("packetCapacity") || !queue.hasPar("dataCapacity")) {
        return &queue;
    }
    return &queue.par(queue.par("packetCapacity").intValue() >= 0 ? "packetCapacity" : "dataCapacity");
}

Box barAt(Point left) {
    return {left.x, left.y - 6, barWidth, 12};
}

}  // namespace

LinkView::LinkView(cFigure& parent, cModule& router, Point from, Point to)
    : router_(router),
      queueModule_(*router.getSubmodule("forward")->getSubmodule("queue")),
      queue_(*check_and_cast<inet::queueing::IPacketQueue*>(&queueModule_)),
      wire_(addLine(parent, from + Point(iconRadius, 0), to - Point(iconRadius, 0), faint, 8)),
      title_(addText(parent, row(from, -1), cFigure::ANCHOR_W, normalText, "", linkColor(router.getIndex()))),
      fill_(parent, barAt(row(from, 1)), linkColor(router.getIndex()), faint, limitOf(queueModule_)),
      fillText_(addText(parent, row(from, 1) + Point(barWidth + 6, 0), cFigure::ANCHOR_W, smallText)),
      weightGauge_(parent, barAt(row(from, 2)), protocolColor("rcp"), protocolColor("sack"), &queueModule_),
      weightText_(addText(parent, row(from, 2) + Point(barWidth + 6, 0), cFigure::ANCHOR_W, smallText)),
      forward_(parent, from + Point(routerRadius, -laneOffset), to + Point(-routerRadius, -laneOffset),
               router.par("delay"), -labelOffset),
      backward_(parent, to + Point(-routerRadius, laneOffset), from + Point(routerRadius, laneOffset),
                router.par("delay"), labelOffset) {
    wire_->setAssociatedObject(&router);
    title_->setAssociatedObject(&router.par("datarate"));
    addGains(parent, row(from, 0));
}

// A double click on a figure opens the inspector of its parameter, in which the value can be edited.
void LinkView::addGains(cFigure& parent, Point left) {
    const std::string type = queueModule_.getComponentType()->getName();
    addText(parent, left, cFigure::ANCHOR_W, smallText, type)->setAssociatedObject(&queueModule_);
    left.x += textWidth(type, smallText) + 8;
    for (const auto& [name, symbol] : {std::pair{"alpha", "α"}, {"beta", "β"}, {"eta", "η"}}) {
        if (queueModule_.hasPar(name)) {
            gains_.push_back({symbol, &queueModule_.par(name), addText(parent, left, cFigure::ANCHOR_W, smallText)});
            gains_.back().text->setAssociatedObject(gains_.back().parameter);
            left.x += gainWidth;
        }
    }
    if (queueModule_.hasPar("rateLaw")) {
        // The last gain seldom needs all of its room.
        law_ = addText(parent, left - Point(gainWidth / 5, 0), cFigure::ANCHOR_W, smallText);
        law_->setAssociatedObject(&queueModule_.par("rateLaw"));
    }
}

double LinkView::secondsToEmpty() const {
    const double rate = meanRateOf(*queueModule_.getParentModule()).bps();
    return rate > 0 ? static_cast<double>(queue_.getTotalLength().get()) / rate : NAN;
}

void LinkView::refresh(double now) {
    const bool isDown = router_.par("down");
    wire_->setLineColor(utilizationColor(utilization_));
    wire_->setLineStyle(isDown ? cFigure::LINE_DOTTED : cFigure::LINE_SOLID);
    const std::string state = isDown ? "down" : opp_stringf("%.0f%% busy", 100 * utilization_);
    const cModule& forward = *router_.getSubmodule("forward");
    const std::string rate = rateText(meanRateOf(forward).bps()) + (hasTrace(forward) ? " on average" : "");
    title_->setText(opp_stringf("Link %d: %s, %s", router_.getIndex(), rate.c_str(), state.c_str()).c_str());

    for (const Gain& gain : gains_) {
        gain.text->setText(opp_stringf("%s %.2g", gain.symbol, gain.parameter->doubleValue()).c_str());
    }

    if (law_ != nullptr) {
        law_->setText(queueModule_.par("rateLaw").stdstringValue().empty() ? "law" : "own law");
    }

    fill_.show(fillOf(queue_));
    fillText_->setText(queueText().c_str());
    fillText_->setColor(drops_ > 0 ? alarm : ink);

    const bool hasWeight = !std::isnan(weight_);
    weightGauge_.setVisible(hasWeight);
    weightGauge_.show(hasWeight ? weight_ : 0);
    weightText_->setText(hasWeight ? opp_stringf("RCP's weight %.2f", weight_).c_str() : "");
    forward_.refresh(now);
    backward_.refresh(now);
}

std::string LinkView::queueText() const {
    return std::to_string(queue_.getNumPackets()) + " queued, " + std::to_string(drops_) + " dropped";
}

}  // namespace rcpsim
