#include "model/display/PacketLane.h"

namespace rcpsim {

using namespace omnetpp;
using namespace drawing;

namespace {

/// Packets closer than this on the screen could not be told apart, so the later is not drawn.
constexpr double packetSpacing = 8;
constexpr double labelSpacing = 165;

}  // namespace

PacketLane::PacketLane(cFigure& parent, Point from, Point to, double delay, double labelOffset)
    : parent_(parent), from_(from), to_(to), delay_(delay), labelOffset_(labelOffset) {}

void PacketLane::send(double now, Packet packet, const cMessage& original) {
    while (!packets_.empty() && packets_.front().start + delay_ < now) {
        packets_.pop_front();
    }
    // All packets move at one speed, so a gap in time at the start is a gap in space all the way.
    const double secondsPerPixel = delay_ / from_.distanceTo(to_);
    if (!packets_.empty() && now - packets_.back().start < packetSpacing * secondsPerPixel) {
        return;
    }
    if (now - lastLabelled_ < labelSpacing * secondsPerPixel) {
        packet.label.clear();
    } else if (!packet.label.empty()) {
        lastLabelled_ = now;
    }
    packets_.push_back({std::move(packet), now, std::shared_ptr<cMessage>(original.privateDup())});
}

void PacketLane::refresh(double now) {
    std::size_t used = 0;
    for (const Travelling& travelling : packets_) {
        if (now < travelling.start + delay_) {
            if (used == marks_.size()) {
                marks_.push_back(
                    {addBox(parent_, {}, ink), addText(parent_, {}, cFigure::ANCHOR_CENTER, smallText), {}});
            }
            draw(marks_[used++], travelling, now);
        }
    }
    for (std::size_t i = 0; i < marks_.size(); ++i) {
        marks_[i].shape->setVisible(i < used);
        marks_[i].label->setVisible(i < used);
    }
}

void PacketLane::draw(Mark& mark, const Travelling& travelling, double now) const {
    const Packet& packet = travelling.packet;
    const Point at = from_ + (to_ - from_) * ((now - travelling.start) / delay_);
    const Point size = packet.hasData ? Point(7, 14) : Point(5, 8);
    mark.shape->setBounds({at.x - size.x / 2, at.y - size.y / 2, size.x, size.y});
    mark.shape->setFillColor(packet.color);
    mark.shape->setAssociatedObject(travelling.copy.get());
    mark.copy = travelling.copy;

    // A label stays within its lane, clear of the routers.
    const double margin = packet.label.empty() ? 0 : textWidth(packet.label, smallText) / 2;
    const bool fits = std::min(at.distanceTo(from_), at.distanceTo(to_)) >= margin;
    mark.label->setText(fits ? packet.label.c_str() : "");
    mark.label->setColor(packet.color);
    mark.label->setPosition({at.x, at.y + labelOffset_});
}

}  // namespace rcpsim
