#pragma once

#include <inet/queueing/contract/IPacketQueue.h>

// The colours, text and shapes that the parts of the Qtenv picture share.
namespace rcpsim::drawing {

using Color = omnetpp::cFigure::Color;
using Point = omnetpp::cFigure::Point;
using Box = omnetpp::cFigure::Rectangle;
using Anchor = omnetpp::cFigure::Anchor;

constexpr int smallText = 9;
constexpr int normalText = 10;
constexpr int largeText = 14;

inline const Color ink{34, 34, 34};
inline const Color faint{221, 221, 221};
inline const Color alarm{192, 0, 0};

/// The @colour of its NED type. Further groups of one protocol get a lighter or a darker `shade`.
Color protocolColor(const std::string& protocol, int shade = 0);
Color linkColor(int link);
/// From grey for an idle link, through yellow, to dark red for a full one.
Color utilizationColor(double utilization);

/// Such as "1.25 Mbit/s".
std::string rateText(double bitsPerSecond);
double textWidth(const std::string& text, int size);
/// Breaks lines between words.
std::string wrapped(const std::string& text, int size, double width);

// The parent owns what these add to it.
omnetpp::cTextFigure* addText(omnetpp::cFigure& parent, Point at, Anchor anchor, int size, const std::string& text = "",
                              Color color = ink);
omnetpp::cLineFigure* addLine(omnetpp::cFigure& parent, Point from, Point to, Color color, double width = 1);
omnetpp::cRectangleFigure* addBox(omnetpp::cFigure& parent, const Box& box, Color color);

/// The colours of `utilizationColor` in a row, with a remark behind them.
void addUtilizationKey(omnetpp::cFigure& parent, Point left, const std::string& remark);
/// Those that start at a module, since the picture draws its own.
void hideConnections(omnetpp::cModule& module);
/// How full it is, from 0 to 1.
double fillOf(const inet::queueing::IPacketQueue& queue);

/// A horizontal bar that is filled from the left.
class Bar {
public:
    /// A click on the bar selects `object`.
    Bar(omnetpp::cFigure& parent, const Box& box, Color filled, Color empty, omnetpp::cObject* object);

    void show(double share) const;
    void setVisible(bool visible) const;

private:
    omnetpp::cRectangleFigure* whole_;
    omnetpp::cRectangleFigure* filled_;
};

}  // namespace rcpsim::drawing
