#include "model/display/GroupView.h"

namespace rcpsim {

using namespace omnetpp;
using namespace drawing;

namespace {

constexpr double iconRoom = 70;
constexpr double arrowGap = 8;

}  // namespace

GroupView::GroupView(cFigure& parent, cModule& group, Color color, Point left, Point right)
    : group_(group),
      color_(color),
      flows_(addText(parent, left + Point(iconRoom, -3), cFigure::ANCHOR_SW, normalText)),
      outcome_(addText(parent, left + Point(iconRoom, 3), cFigure::ANCHOR_NW, normalText)) {
    cLineFigure* arrow = addLine(parent, left + Point(iconRoom - arrowGap, 0), right - Point(arrowGap, 0), color, 3);
    if (group.par("reverse").boolValue()) {
        arrow->setStartArrowhead(cFigure::ARROW_TRIANGLE);
    } else {
        arrow->setEndArrowhead(cFigure::ARROW_TRIANGLE);
    }
    arrow->setAssociatedObject(&group);
    flows_->setAssociatedObject(&group.par("numFlows"));
    group.getDisplayString().parse(
        opp_stringf("p=%g,%g;i=misc/cloud;is=vs", left.x + iconRoom / 2 - 4, left.y - 8).c_str());
}

void GroupView::refresh(const rcp::FlowMonitor::Progress& progress) const {
    flows_->setText(
        opp_stringf("%.0f %s flow%s", activeFlows_, group_.par("protocol").stringValue(), activeFlows_ == 1 ? "" : "s")
            .c_str());
    if (progress.flowsCompleted > 0) {
        outcome_->setText(opp_stringf("%.0f done, AFCT %.3g s", progress.flowsCompleted, progress.afct).c_str());
    } else {
        outcome_->setText(activeFlows_ > 0 ? (rateText(throughput_ / activeFlows_) + " each").c_str() : "");
    }
}

}  // namespace rcpsim
