#include "model/display/Drawing.h"

#include <algorithm>
#include <array>

#include "model/support/Settings.h"

namespace rcpsim::drawing {

using namespace omnetpp;

namespace {

Color blend(Color from, Color to, double share) {
    const auto mix = [share](std::uint8_t a, std::uint8_t b) { return static_cast<std::uint8_t>(a + (b - a) * share); };
    return {mix(from.red, to.red), mix(from.green, to.green), mix(from.blue, to.blue)};
}

cFigure::Font font(int size) {
    return {"", size};
}

}  // namespace

Color protocolColor(const std::string& protocol, int shade) {
    const Color base(senderProperty(protocol, "colour", "#808080").c_str());
    const std::array<Color, 3> shades{base, blend(base, cFigure::WHITE, 0.42), blend(base, cFigure::BLACK, 0.6)};
    return shades[static_cast<std::size_t>(shade) % shades.size()];
}

Color linkColor(int link) {
    static const std::array<Color, 4> colors{{{60, 60, 60}, {230, 159, 0}, {117, 80, 180}, {120, 160, 40}}};
    return colors[static_cast<std::size_t>(link) % colors.size()];
}

Color utilizationColor(double utilization) {
    const Color half(250, 215, 90);
    const double twice = 2 * std::clamp(utilization, 0.0, 1.0);
    return twice < 1 ? blend(faint, half, twice) : blend(half, {150, 25, 25}, twice - 1);
}

std::string rateText(double bitsPerSecond) {
    // Just below each power, three digits would round up to 1e+03.
    for (const auto& [unit, name] : {std::pair{1e9, "Gbit/s"}, {1e6, "Mbit/s"}, {1e3, "kbit/s"}}) {
        if (bitsPerSecond >= 0.9995 * unit) {
            return opp_stringf("%.3g %s", bitsPerSecond / unit, name);
        }
    }
    return opp_stringf("%.0f bit/s", bitsPerSecond);
}

double textWidth(const std::string& text, int size) {
    double width = 0;
    double height = 0;
    double ascent = 0;
    getEnvir()->getTextExtent(font(size), text.c_str(), width, height, ascent);
    return width;
}

std::string wrapped(const std::string& text, int size, double width) {
    std::string done;
    std::string line;
    for (const std::string& word : opp_splitandtrim(text)) {
        if (!line.empty() && textWidth(line + ' ', size) + textWidth(word, size) > width) {
            done += std::exchange(line, "") + '\n';
        }
        line += line.empty() ? word : ' ' + word;
    }
    return done + line;
}

cTextFigure* addText(cFigure& parent, Point at, Anchor anchor, int size, const std::string& text, Color color) {
    auto* figure = new cTextFigure();
    figure->setPosition(at);
    figure->setAnchor(anchor);
    figure->setFont(font(size));
    figure->setColor(color);
    figure->setText(text.c_str());
    parent.addFigure(figure);
    return figure;
}

cLineFigure* addLine(cFigure& parent, Point from, Point to, Color color, double width) {
    auto* figure = new cLineFigure();
    figure->setStart(from);
    figure->setEnd(to);
    figure->setLineColor(color);
    figure->setLineWidth(width);
    figure->setZoomLineWidth(true);
    figure->setCapStyle(cFigure::CAP_BUTT);
    parent.addFigure(figure);
    return figure;
}

cRectangleFigure* addBox(cFigure& parent, const Box& box, Color color) {
    auto* figure = new cRectangleFigure();
    figure->setBounds(box);
    figure->setOutlined(false);
    figure->setFilled(true);
    figure->setFillColor(color);
    parent.addFigure(figure);
    return figure;
}

void addUtilizationKey(cFigure& parent, Point left, const std::string& remark) {
    constexpr int swatches = 11;
    constexpr double swatchWidth = 10;
    addText(parent, {left.x + 36, left.y}, cFigure::ANCHOR_E, smallText, "idle");
    for (int i = 0; i < swatches; ++i) {
        addBox(parent, {left.x + 40 + i * swatchWidth, left.y - 4, swatchWidth, 8},
               utilizationColor(i / (swatches - 1.0)));
    }
    addText(parent, {left.x + 44 + swatches * swatchWidth, left.y}, cFigure::ANCHOR_W, smallText,
            "full        " + remark);
}

void hideConnections(cModule& module) {
    for (cModule::GateIterator gate(&module); !gate.end(); ++gate) {
        if ((*gate)->getType() == cGate::OUTPUT && (*gate)->getChannel() != nullptr) {
            (*gate)->getDisplayString().setTagArg("ls", 1, "0");
        }
    }
}

double fillOf(const inet::queueing::IPacketQueue& queue) {
    // A queue without a limit is shown as full at this many packets.
    constexpr double nominalCapacity = 100;
    const auto packets = static_cast<double>(queue.getNumPackets());
    const auto bitLimit = static_cast<double>(queue.getMaxTotalLength().get());
    if (queue.getMaxNumPackets() > 0) {
        return packets / queue.getMaxNumPackets();
    }
    return bitLimit > 0 ? static_cast<double>(queue.getTotalLength().get()) / bitLimit : packets / nominalCapacity;
}

Bar::Bar(cFigure& parent, const Box& box, Color filled, Color empty, cObject* object)
    : whole_(addBox(parent, box, empty)), filled_(addBox(parent, box, filled)) {
    whole_->setAssociatedObject(object);
    filled_->setAssociatedObject(object);
    show(0);
}

void Bar::show(double share) const {
    Box box = whole_->getBounds();
    box.width *= std::clamp(share, 0.0, 1.0);
    filled_->setBounds(box);
}

void Bar::setVisible(bool visible) const {
    whole_->setVisible(visible);
    filled_->setVisible(visible);
}

}  // namespace rcpsim::drawing
