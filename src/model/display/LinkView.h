#pragma once

#include <inet/queueing/contract/IPacketQueue.h>

#include "model/display/PacketLane.h"

namespace rcpsim {

/// One link of a Chain: its forward queue, its colour by utilization, and the packets both ways.
class LinkView {
public:
    static constexpr double heightAbove = 88;

    /// `from` and `to` are where its two routers stand.
    LinkView(omnetpp::cFigure& parent, omnetpp::cModule& router, drawing::Point from, drawing::Point to);

    PacketLane& lane(bool forward) { return forward ? forward_ : backward_; }
    bool offersRate() const { return queueModule_.getProperties()->get("statistic", "fairRate") != nullptr; }
    /// Not a number while the link stands still.
    double secondsToEmpty() const;
    void countDrop() { ++drops_; }
    void setUtilization(double utilization) { utilization_ += (utilization - utilization_) / 3; }
    void setWeight(double weight) { weight_ = weight; }
    void refresh(double now);

private:
    struct Gain {
        const char* symbol;
        omnetpp::cPar* parameter;
        omnetpp::cTextFigure* text;
    };

    void addGains(omnetpp::cFigure& parent, drawing::Point left);
    std::string queueText() const;

    omnetpp::cModule& router_;
    omnetpp::cModule& queueModule_;
    inet::queueing::IPacketQueue& queue_;
    omnetpp::cLineFigure* wire_;
    omnetpp::cTextFigure* title_;
    std::vector<Gain> gains_;
    omnetpp::cTextFigure* law_ = nullptr;
    drawing::Bar fill_;
    omnetpp::cTextFigure* fillText_;
    drawing::Bar weightGauge_;
    omnetpp::cTextFigure* weightText_;
    PacketLane forward_;
    PacketLane backward_;
    std::int64_t drops_ = 0;
    double utilization_ = 0;  // Smoothed over a few samples, or the colour would flicker.
    double weight_ = NAN;
};

}  // namespace rcpsim
