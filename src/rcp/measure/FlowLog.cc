#include "rcp/measure/FlowLog.h"

#include <stdexcept>

#include <filesystem>

#include "rcp/base/Parameters.h"
#include "rcp/base/TimeText.h"

namespace rcp {

namespace {

constexpr const char* heading = "group,start_s,size_packets,fct_s";

/// Under plain opp_run nothing else keeps a slip in flowsFile from emptying a trace.
std::string unlessForeign(std::string path) {
    std::string firstLine;
    if (std::filesystem::is_regular_file(path) && std::getline(std::ifstream(path), firstLine) &&
        firstLine != heading) {
        throw InputError(path + " is not a list of flows that rcpsim wrote, so flowsFile must not name it");
    }
    return path;
}

}  // namespace

FlowLog::FlowLog(std::string path) : path_(unlessForeign(std::move(path))), file_(path_) {
    if (!(file_ << heading << '\n')) {
        throw std::runtime_error(path_ + ": cannot be written");
    }
}

std::int64_t FlowLog::started(std::size_t group, const FlowSpec& flow) {
    waiting_.push_back({group, flow.start, flow.size, never});
    return written_ + static_cast<std::int64_t>(waiting_.size()) - 1;
}

void FlowLog::completed(std::int64_t number, Time completionTime) {
    waiting_[static_cast<std::size_t>(number - written_)].completionTime = completionTime;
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
    file_ << row.group << ',' << toText(row.start) << ',' << row.size << ','
          << (row.completionTime == never ? "" : toText(row.completionTime)) << '\n';
    waiting_.pop_front();
    ++written_;
}

}  // namespace rcp
