#include "rcp/measure/FlowLog.h"

#include <stdexcept>

#include <filesystem>

#include "rcp/base/Parameters.h"
#include "rcp/base/TimeText.h"

namespace rcp {

namespace {

constexpr std::string_view heading =
    "group,start_s,size_packets,fct_s,flow_id,protocol,rtt_s,slowdown,resends,source,destination,flow";

/// Earlier versions ended it after these columns.
bool isHeading(const std::string& line) {
    const auto upTo = [](std::string_view last) { return heading.substr(0, heading.find(last) + last.size()); };
    return line == heading || line == upTo("destination") || line == upTo("resends") || line == upTo("fct_s");
}

/// Under plain opp_run nothing else keeps a slip in flowsFile from emptying a trace.
std::string unlessForeign(std::string path) {
    std::string firstLine;
    if (std::filesystem::is_regular_file(path) && std::getline(std::ifstream(path), firstLine) &&
        !isHeading(firstLine)) {
        throw InputError(path + " is not a list of flows that rcpsim wrote, so flowsFile must not name it");
    }
    return path;
}

}  // namespace

FlowLog::FlowLog(std::string path, bool hasHosts)
    : path_(unlessForeign(std::move(path))), file_(path_), hasHosts_(hasHosts) {
    if (!(file_ << heading << '\n')) {
        throw std::runtime_error(path_ + ": cannot be written");
    }
}

void FlowLog::addGroup(const std::string& protocol) {
    // It is part of a NED type's name, so it has nothing that CSV must quote.
    protocols_.push_back(protocol);
}

std::int64_t FlowLog::started(std::size_t group, std::int64_t inGroup, const FlowSpec& flow, Time rtt) {
    waiting_.push_back({group, inGroup, flow.start, flow.size, rtt, flow.ends});
    return written_ + static_cast<std::int64_t>(waiting_.size()) - 1;
}

[[gnu::noinline]] void FlowLog::sent(std::int64_t number, Sequence sequence) {
    // A sender may go on until it hears that the flow is complete. By then its row may be written, so that never
    // counts.
    if (number < written_) {
        return;
    }
    Row& row = waiting_[static_cast<std::size_t>(number - written_)];
    row.resends += sequence < row.firstUnsent && row.completionTime == never ? 1 : 0;
    row.firstUnsent = std::max(row.firstUnsent, sequence + 1);
}

void FlowLog::completed(std::int64_t number, Time completionTime, double slowdown) {
    Row& row = waiting_[static_cast<std::size_t>(number - written_)];
    row.completionTime = completionTime;
    row.slowdown = slowdown;
    while (!waiting_.empty() && waiting_.front().completionTime != never) {
        writeOldest();
    }
}

void FlowLog::close() {
    while (!waiting_.empty()) {
        writeOldest();
    }
    file_.close();
    if (!file_) {
        throw std::runtime_error(path_ + ": cannot be written; is the disk full?");
    }
}

void FlowLog::writeOldest() {
    const Row& row = waiting_.front();
    const bool isComplete = row.completionTime != never;
    file_ << row.group << ',' << toText(row.start) << ',' << row.size << ','
          << (isComplete ? toText(row.completionTime) : "") << ',' << written_ << ',' << protocols_[row.group] << ','
          << toText(row.rtt) << ',';
    if (isComplete) {
        file_ << row.slowdown;
    }
    file_ << ',' << row.resends << ',';
    if (hasHosts_) {
        file_ << row.ends.source << ',' << row.ends.destination;
    } else {
        file_ << ',';
    }
    file_ << ',' << row.inGroup << '\n';
    waiting_.pop_front();
    ++written_;
}

}  // namespace rcp
