#include "rcp/traffic/TraceFile.h"

#include "rcp/base/TimeText.h"
#include "rcp/traffic/FlowSpec.h"
#include "rcp/traffic/TraceTable.h"

namespace rcp {
namespace {

using Column = TraceHeader::Quantity;

class TraceReader {
public:
    TraceReader(std::istream& input, const Parameters& group, Time pathDelay, const Warn& warn)
        : file_(input, group.text("traceFile"), warn),
          table_(file_),
          payload_(group.number("payloadLength")),
          run_(group.number("traceRun")),
          group_(group.number("traceGroup")),
          pathDelay_(pathDelay) {}

    std::vector<TracedFlow> read() {
        std::vector<TracedFlow> flows;
        bool hasRows = false;
        while (table_.nextRow()) {
            hasRows = true;
            if (isChosen()) {
                flows.push_back({start(), size(), delay()});
            }
        }
        if (flows.empty()) {
            file_.refuse(hasRows ? "no row is of the run and the group that traceRun and traceGroup choose"
                                 : "the trace has a header but no flows");
        }
        std::stable_sort(flows.begin(), flows.end(), [](const auto& a, const auto& b) { return a.start < b.start; });
        return flows;
    }

private:
    bool isChosen() {
        if (table_.has(Column::Run) && run_ < 0) {
            onlyRun_ = onlyRun_.value_or(table_.text(Column::Run));
            if (table_.text(Column::Run) != onlyRun_) {
                table_.refuse(Column::Run, "the file holds several runs; choose one with traceRun");
            }
        }
        const auto fits = [&](Column column, double wanted) {
            return !table_.has(column) || wanted < 0 || table_.number(column) == wanted;
        };
        return fits(Column::Run, run_) && fits(Column::Group, group_);
    }

    Time start() {
        const double seconds = table_.number(Column::Start) * table_.unit(Column::Start).factor;
        if (seconds < 0) {
            table_.refuse(Column::Start, "a flow cannot start before 0");
        }
        if (fromSeconds(seconds) == never) {
            table_.refuse(Column::Start, "no run is that long; count the seconds from the start of the trace");
        }
        return fromSeconds(seconds);
    }

    std::int64_t size() {
        const Unit& unit = table_.unit(Column::Size);
        const double written = table_.number(Column::Size);
        const double size = unit.factor > 1 ? std::round(written * unit.factor) : std::ceil(written * unit.factor);
        if (size < 1 || size > FlowSpec::largestSize || (unit.factor <= 1 && written != std::floor(written))) {
            table_.refuse(Column::Size, unit.factor > 1 ? "a size is from 1 to 1e15 bytes"
                                                        : "a size is a whole number, from 1 to 1e15");
        }
        return static_cast<std::int64_t>(unit.base == Unit::Base::Packets ? size : std::ceil(size / payload_));
    }

    // R writes a missing value as NA, and NumPy as nan.
    Time delay() {
        constexpr double longestRtt = 1000;
        if (!table_.has(Column::Rtt)) {
            return never;
        }
        if (const std::string& text = table_.text(Column::Rtt); text.empty() || text == "NA" || text == "nan") {
            return never;
        }
        const double rtt = table_.number(Column::Rtt) * table_.unit(Column::Rtt).factor;
        if (rtt < 0 || rtt > longestRtt || fromSeconds(rtt / 2) < pathDelay_) {
            table_.refuse(Column::Rtt, "an RTT must be from " + toText(2 * pathDelay_) +
                                           " s, which the group's path takes, to 1000 s");
        }
        return fromSeconds(rtt / 2) - pathDelay_;
    }

    TextFile file_;
    TraceTable table_;
    double payload_;
    double run_;
    double group_;
    Time pathDelay_;
    std::optional<std::string> onlyRun_;
};

}  // namespace

std::vector<TracedFlow> readTrace(std::istream& input, const Parameters& group, Time pathDelay, const Warn& warn) {
    return TraceReader(input, group, pathDelay, warn).read();
}

std::vector<TracedFlow> readTraceFile(const Parameters& group, Time pathDelay, const Warn& warn) {
    if (group.text("traceFile").empty()) {
        return {};
    }
    std::ifstream file = TextFile::open(group.text("traceFile"));
    return readTrace(file, group, pathDelay, warn);
}

}  // namespace rcp
