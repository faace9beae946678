#include "rcp/traffic/TraceFile.h"

#include "rcp/base/TimeText.h"
#include "rcp/traffic/FlowSpec.h"
#include "rcp/traffic/TraceTable.h"

namespace rcp {
namespace {

using Column = TraceHeader::Quantity;

class TraceReader {
public:
    TraceReader(std::istream& input, const Parameters& group, const Placement& placement, const Warn& warn)
        : file_(input, group.text("traceFile"), warn),
          table_(file_, placement.pairs.hostCount() > 0),
          payload_(group.number("payloadLength")),
          run_(group.number("traceRun")),
          group_(group.number("traceGroup")),
          placement_(placement),
          isSource_(marked(placement.pairs.sources())),
          isDestination_(marked(placement.pairs.destinations())),
          endsStream_(placement.pairs.stream(Stream::TracedEnds)) {}

    std::vector<TracedFlow> read() {
        std::vector<TracedFlow> flows;
        bool hasRows = false;
        while (table_.nextRow()) {
            hasRows = true;
            if (isChosen()) {
                const Ends between = ends();
                flows.push_back({start(), size(), delay(between), between});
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
    bool isMissing(Column column) const {
        return !table_.has(column) || table_.text(column).empty() || table_.text(column) == "NA" ||
               table_.text(column) == "nan";
    }

    std::vector<bool> marked(const HostList& hosts) const {
        std::vector<bool> isListed(placement_.pairs.hostCount());
        for (const std::uint32_t host : isListed.empty() ? HostList() : hosts) {
            isListed[host] = true;
        }
        return isListed;
    }

    std::uint32_t host(Column column) {
        const double index = table_.number(column);
        if (index < 0 || index != std::floor(index)) {
            table_.refuse(column, "a host goes by its index in host[], a whole number from 0");
        }
        if (index >= static_cast<double>(isSource_.size())) {
            table_.refuse(column, noSuchHost(table_.text(column), isSource_.size()));
        }
        const auto host = static_cast<std::uint32_t>(index);
        if (!(column == Column::Source ? isSource_ : isDestination_)[host]) {
            table_.refuse(column, std::string("that host is not among the group's ") +
                                      (column == Column::Source ? "sources" : "destinations"));
        }
        return host;
    }

    Ends ends() {
        const HostPairs& pairs = placement_.pairs;
        if (isMissing(Column::Destination)) {
            return isMissing(Column::Source) ? pairs.any(endsStream_) : pairs.from(host(Column::Source), endsStream_);
        }
        const Ends between = isMissing(Column::Source) ? pairs.to(host(Column::Destination), endsStream_)
                                                       : Ends{host(Column::Source), host(Column::Destination)};
        if (between.source == between.destination) {
            table_.refuse(Column::Destination, "that is the flow's source too, and a host cannot send to itself");
        }
        return between;
    }

    Time delay(Ends between) {
        constexpr double longestRtt = 1000;
        if (isMissing(Column::Rtt)) {
            return never;
        }
        const Time pathDelay = placement_.delayOf(between, 0);
        const double rtt = table_.number(Column::Rtt) * table_.unit(Column::Rtt).factor;
        if (rtt < 0 || rtt > longestRtt || fromSeconds(rtt / 2) < pathDelay) {
            table_.refuse(Column::Rtt, "an RTT must be from " + toText(2 * pathDelay) +
                                           " s, which the group's path takes, to 1000 s");
        }
        return fromSeconds(rtt / 2) - pathDelay;
    }

    TextFile file_;
    TraceTable table_;
    double payload_;
    double run_;
    double group_;
    const Placement& placement_;
    std::vector<bool> isSource_;  // By host.
    std::vector<bool> isDestination_;
    Random endsStream_;
    std::optional<std::string> onlyRun_;
};

}  // namespace

std::vector<TracedFlow> readTrace(std::istream& input, const Parameters& group, const Placement& placement,
                                  const Warn& warn) {
    return TraceReader(input, group, placement, warn).read();
}

std::vector<TracedFlow> readTraceFile(const Parameters& group, const Placement& placement, const Warn& warn) {
    if (group.text("traceFile").empty()) {
        return {};
    }
    std::ifstream file = TextFile::open(group.text("traceFile"));
    return readTrace(file, group, placement, warn);
}

}  // namespace rcp
