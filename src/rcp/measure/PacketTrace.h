#pragma once

#include <fstream>

#include "rcp/measure/PacketRows.h"
#include "rcp/measure/Recorder.h"

namespace rcp {

/// The flows that a group's packetTraceFlows names. Throws InputError.
std::vector<Range> flowsToTrace(const Parameters& group);

/// A file of what happens to the packets of chosen flows, in the order of time. See ned/MonitorBase.ned.
class PacketTrace {
public:
    PacketTrace(std::string path, const Parameters& monitor);

    /// Call it for each group before any row is added. `format` is that of its header, or null.
    void addGroup(std::size_t index, const Parameters& group, const HeaderFormat* format);
    bool follows(std::size_t group, std::int64_t flow) const;

    /// A row may come after those of later times, but not after a `flush` at a later time.
    void add(const PacketRow& row);
    void flush();
    /// Throws if anything could not be written.
    void finish(const std::string& module, Recorder& recorder);

private:
    /// Where a line is in `text_`.
    struct Waiting {
        Time time;
        std::size_t begin, length;
    };

    std::string path_;
    std::ofstream file_;
    Period period_;
    std::size_t room_;  // In bytes.
    std::map<std::size_t, std::vector<Range>> flows_;
    PacketRows rows_;
    std::string text_;
    std::vector<Waiting> waiting_;
    Time latest_{};
    bool hasHeading_ = false;
    std::int64_t written_ = 0;
    Time cutAt_ = never;
};

}  // namespace rcp
