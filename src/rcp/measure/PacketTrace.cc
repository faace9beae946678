#include "rcp/measure/PacketTrace.h"

#include <utility>

#include "rcp/traffic/IndexReader.h"

namespace rcp {

std::vector<Range> flowsToTrace(const Parameters& group) {
    constexpr std::int64_t most = std::numeric_limits<std::uint32_t>::max();
    const std::string& text = group.text("packetTraceFlows");
    if (saysAll(text)) {
        return {{0, most}};
    }
    IndexReader reader(text, "packetTraceFlows", "numbers of flows", most,
                       [](const std::string& digits) { return "no group has a flow " + digits; });
    std::vector<Range> flows;
    while (const std::optional<Range> range = reader.next()) {
        flows.push_back(*range);
    }
    return flows;
}

PacketTrace::PacketTrace(std::string path, const Parameters& monitor)
    : path_(std::move(path)),
      file_(path_),
      period_{monitor.time("packetTraceStart"), monitor.timeOrNever("packetTraceEnd")},
      room_(static_cast<std::size_t>(monitor.integer("packetTraceLimit"))) {
    if (!file_) {
        throw std::runtime_error(path_ + ": cannot be written");
    }
}

void PacketTrace::addGroup(std::size_t index, const Parameters& group, const HeaderFormat* format) {
    flows_[index] = flowsToTrace(group);
    if (format != nullptr && !flows_[index].empty()) {
        rows_.addFormat(*format);
    }
}

bool PacketTrace::follows(std::size_t group, std::int64_t flow) const {
    const std::vector<Range>& ranges = flows_.at(group);
    return std::any_of(ranges.begin(), ranges.end(), [&](Range range) { return range.contains(flow); });
}

void PacketTrace::add(const PacketRow& row) {
    // Once the file is sure to be full, only a row from before that can still get in.
    const bool isTooLate = cutAt_ != never || (text_.size() > room_ && row.time >= latest_);
    if (row.time < period_.begin || row.time > period_.end || isTooLate) {
        return;
    }
    const std::size_t begin = text_.size();
    rows_.append(row, text_);
    waiting_.push_back({row.time, begin, text_.size() - begin});
    latest_ = std::max(latest_, row.time);
}

void PacketTrace::flush() {
    if (!std::exchange(hasHeading_, true)) {
        const std::string heading = rows_.heading();
        file_ << heading;
        room_ -= std::min(heading.size(), room_);
    }
    std::stable_sort(waiting_.begin(), waiting_.end(),
                     [](const Waiting& a, const Waiting& b) { return a.time < b.time; });
    for (const Waiting& line : waiting_) {
        if (line.length > room_) {
            cutAt_ = line.time;
            break;
        }
        file_ << std::string_view(text_).substr(line.begin, line.length);
        room_ -= line.length;
        ++written_;
    }
    waiting_.clear();
    text_.clear();
}

void PacketTrace::finish(const std::string& module, Recorder& recorder) {
    flush();
    file_.close();
    if (!file_) {
        throw std::runtime_error(path_ + ": cannot be written; is the disk full?");
    }
    recorder.scalar(module, "packetTraceRows", static_cast<double>(written_));
    recorder.scalar(module, "packetTraceCutAt", cutAt_ == never ? NAN : toSeconds(cutAt_));
}

}  // namespace rcp
