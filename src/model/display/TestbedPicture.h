#pragma once

#include <deque>
#include <optional>

#include "model/display/CableView.h"
#include "model/display/TimePlot.h"
#include "model/monitor/Monitor.h"
#include "model/testbed/Testbed.h"

namespace rcpsim {

/// Lays a Testbed out on its canvas, with plots below it, and keeps the parts current.
class TestbedPicture : public omnetpp::cListener {
public:
    explicit TestbedPicture(omnetpp::cModule& network);

    void refresh(const std::string& caption);

    using cListener::receiveSignal;
    void receiveSignal(omnetpp::cComponent* source, omnetpp::simsignal_t signal, double value,
                       omnetpp::cObject* details) override;

private:
    /// Returns the size of the area that they take.
    drawing::Point placeNodes();
    void placePlots(double top);
    /// Returns the picture's height.
    double placeFooter(double top);
    std::string progressOf(std::size_t group) const;

    Testbed& testbed_;
    Monitor& monitor_;
    omnetpp::cGroupFigure& root_;
    omnetpp::cTextFigure* caption_;
    std::string captionText_;
    std::deque<CableView> cables_;
    std::vector<omnetpp::cTextFigure*> groupTexts_;
    std::optional<TimePlot> queues_;
    std::optional<TimePlot> flows_;
    std::optional<TimePlot> throughputs_;
    double measuredAt_ = 0;
    double measureEvery_;
};

}  // namespace rcpsim
