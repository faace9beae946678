#pragma once

#include <deque>
#include <limits>
#include <memory>
#include <vector>

#include "model/display/Drawing.h"

namespace rcpsim {

/// The packets on one direction of a link. Qtenv's own animation labels every packet, which piles up.
class PacketLane {
public:
    struct Packet {
        drawing::Color color;
        bool hasData = false;
        std::string label;
    };

    /// `labelOffset` is how far below the lane the labels run; negative is above.
    PacketLane(omnetpp::cFigure& parent, drawing::Point from, drawing::Point to, double delay, double labelOffset);

    /// A double click on the packet inspects a copy of `original`.
    void send(double now, Packet packet, const omnetpp::cMessage& original);
    void refresh(double now);

private:
    struct Travelling {
        Packet packet;
        double start;
        std::shared_ptr<omnetpp::cMessage> copy;
    };

    struct Mark {
        omnetpp::cRectangleFigure* shape;
        omnetpp::cTextFigure* label;
        std::shared_ptr<omnetpp::cMessage> copy;  // Must last as long as the shape points at it.
    };

    void draw(Mark& mark, const Travelling& travelling, double now) const;

    omnetpp::cFigure& parent_;
    drawing::Point from_;
    drawing::Point to_;
    double delay_;
    double labelOffset_;
    double lastLabelled_ = std::numeric_limits<double>::lowest();
    std::deque<Travelling> packets_;
    std::vector<Mark> marks_;
};

}  // namespace rcpsim
