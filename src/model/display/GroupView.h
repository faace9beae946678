#pragma once

#include "model/display/Drawing.h"
#include "rcp/measure/FlowMonitor.h"

namespace rcpsim {

/// One group of a Chain: an arrow along the links that it crosses, and how its flows fare.
class GroupView {
public:
    /// `left` and `right` are the ends of its path, in the row that it was given.
    GroupView(omnetpp::cFigure& parent, omnetpp::cModule& group, drawing::Color color, drawing::Point left,
              drawing::Point right);

    drawing::Color color() const { return color_; }
    double activeFlows() const { return activeFlows_; }
    void setActiveFlows(double flows) { activeFlows_ = flows; }
    void setThroughput(double bitsPerSecond) { throughput_ += (bitsPerSecond - throughput_) / 3; }
    void refresh(const rcp::FlowMonitor::Progress& progress) const;

private:
    omnetpp::cModule& group_;
    drawing::Color color_;
    omnetpp::cTextFigure* flows_;
    omnetpp::cTextFigure* outcome_;
    double activeFlows_ = 0;
    double throughput_ = 0;  // Smoothed over a few samples, to be readable.
};

}  // namespace rcpsim
