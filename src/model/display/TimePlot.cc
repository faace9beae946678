#include "model/display/TimePlot.h"

#include <cmath>

namespace rcpsim {

using namespace omnetpp;
using namespace drawing;

namespace {

constexpr double headHeight = 44;
constexpr double footHeight = 34;
constexpr double axisWidth = 40;
constexpr double legendStroke = 16;

/// The round step that cuts `range` into at most five parts.
double tickStep(double range) {
    const double decade = std::pow(10, std::floor(std::log10(range / 5)));
    for (const double factor : {1, 2, 5}) {
        if (range <= 5.0001 * factor * decade) {
            return factor * decade;
        }
    }
    return 10 * decade;
}

}  // namespace

TimePlot::TimePlot(cFigure& parent, const Box& box, const std::string& title, double unit, double duration)
    : parent_(parent),
      axes_(new cGroupFigure()),
      area_(box.x + axisWidth, box.y + headHeight, box.width - axisWidth, box.height - headHeight - footHeight),
      nextLegendEntry_(area_.x, box.y + 28),
      unit_(unit),
      duration_(duration) {
    parent.addFigure(axes_);
    addText(parent, {area_.x, box.y}, cFigure::ANCHOR_NW, normalText + 1, title);
    addText(parent, {area_.getCenter().x, box.y + box.height}, cFigure::ANCHOR_S, smallText, "Time (s)");
}

std::size_t TimePlot::addLine(const std::string& name, Color color, bool dashed) {
    const cFigure::LineStyle style = dashed ? cFigure::LINE_DASHED : cFigure::LINE_SOLID;
    auto* path = new cPathFigure();
    path->setLineColor(color);
    path->setLineWidth(dashed ? 1.5 : 2.5);
    path->setZoomLineWidth(true);
    path->setLineStyle(style);
    path->setJoinStyle(cFigure::JOIN_ROUND);
    parent_.addFigure(path);
    lines_.push_back({path, {}});

    Point& at = nextLegendEntry_;
    const double width = legendStroke + 4 + textWidth(name, smallText);
    if (!name.empty() && at.x + width <= area_.x + area_.width) {
        drawing::addLine(parent_, at, {at.x + legendStroke, at.y}, color, path->getLineWidth())->setLineStyle(style);
        addText(parent_, {at.x + legendStroke + 4, at.y}, cFigure::ANCHOR_W, smallText, name);
        at.x += width + 8;
    }
    return lines_.size() - 1;
}

// While every value is zero the axis is only a placeholder, which the first other value replaces.
void TimePlot::reach(double value) {
    axesAreStale_ = axesAreStale_ || value / unit_ > (highest_ > 0 ? top_ : 0);
    highest_ = std::fmax(highest_, value / unit_);
}

void TimePlot::add(std::size_t line, double time, double value) {
    lines_[line].points.emplace_back(time, value / unit_);
    reach(value);
    while (time > duration_) {
        axesAreStale_ = true;
        duration_ *= 2;
    }
}

void TimePlot::refresh() {
    if (std::exchange(axesAreStale_, false)) {
        drawAxes();
        for (Line& line : lines_) {
            line.path->clearPath();
            line.drawn = 0;
        }
    }
    for (Line& line : lines_) {
        for (std::size_t& i = line.drawn; i < line.points.size(); ++i) {
            const Point at = place(line.points[i]);
            if (std::isnan(at.y)) {
                continue;
            }
            if (i == 0 || std::isnan(line.points[i - 1].y)) {
                line.path->addMoveTo(at.x, at.y);
            } else {
                line.path->addLineTo(at.x, at.y);
            }
        }
    }
}

Point TimePlot::place(const Point& point) const {
    return {area_.x + area_.width * point.x / duration_, area_.y + area_.height * (1 - point.y / top_)};
}

void TimePlot::drawAxes() {
    while (axes_->getNumFigures() > 0) {
        delete axes_->removeFigure(0);
    }
    const double range = highest_ > 0 ? highest_ : 1;
    const double step = tickStep(range);
    const auto steps = static_cast<int>(std::ceil(range / step));
    top_ = steps * step;
    for (int i = 0; i <= steps; ++i) {
        const Point left = place({0, i * step});
        drawing::addLine(*axes_, left, place({duration_, i * step}), faint);
        addText(*axes_, {left.x - 4, left.y}, cFigure::ANCHOR_E, smallText, opp_stringf("%g", i * step));
    }
    const double seconds = tickStep(duration_);
    for (int i = 0; i * seconds <= duration_ * 1.0001; ++i) {
        const Point foot = place({i * seconds, 0});
        drawing::addLine(*axes_, foot, place({i * seconds, top_}), faint);
        addText(*axes_, {foot.x, foot.y + 2}, cFigure::ANCHOR_N, smallText, opp_stringf("%g", i * seconds));
    }
}

}  // namespace rcpsim
