#pragma once

#include <vector>

#include "model/display/Drawing.h"

namespace rcpsim {

/// Lines against time, with a legend and axes that grow to fit. INET's PlotFigure has neither,
/// nor the thick and dashed lines that a projector needs.
class TimePlot {
public:
    /// Values are shown in multiples of `unit`, and the time axis starts out `duration` seconds long.
    TimePlot(omnetpp::cFigure& parent, const drawing::Box& box, const std::string& title, double unit, double duration);

    /// Returns the line's number. An empty name leaves it out of the legend.
    std::size_t addLine(const std::string& name, drawing::Color color, bool dashed = false);
    /// Makes the axis reach at least this far.
    void reach(double value);
    /// A value that is not a number leaves a gap.
    void add(std::size_t line, double time, double value);
    void refresh();

private:
    struct Line {
        omnetpp::cPathFigure* path;
        std::vector<drawing::Point> points;
        std::size_t drawn = 0;
    };

    drawing::Point place(const drawing::Point& point) const;
    void drawAxes();

    omnetpp::cFigure& parent_;
    omnetpp::cGroupFigure* axes_;
    drawing::Box area_;
    drawing::Point nextLegendEntry_;
    double unit_;
    double duration_;
    double highest_ = 0;
    double top_ = 0;
    bool axesAreStale_ = true;
    std::vector<Line> lines_;
};

}  // namespace rcpsim
