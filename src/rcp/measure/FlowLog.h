#pragma once

#include <deque>
#include <fstream>
#include <string>
#include <vector>

#include "rcp/base/Range.h"
#include "rcp/traffic/FlowSpec.h"

namespace rcp {

/// Writes a CSV row for each flow, in the order of their starts.
class FlowLog {
public:
    /// Without `hasHosts`, the columns of the source and the destination stay empty.
    FlowLog(std::string path, bool hasHosts);

    /// Groups are numbered in the order that they are added.
    void addGroup(const std::string& protocol);
    /// Returns the flow's number, which the calls below take. `rtt` is that of propagation.
    std::int64_t started(std::size_t group, std::int64_t inGroup, const FlowSpec& flow, Time rtt);
    void sent(std::int64_t number, Sequence sequence);
    void completed(std::int64_t number, Time completionTime, double slowdown);
    /// Writes the unfinished flows too. Throws if anything could not be written.
    void close();

private:
    struct Row {
        std::size_t group;
        std::int64_t inGroup;
        Time start;
        std::int64_t size;
        Time rtt;
        Ends ends;
        Time completionTime = never;
        double slowdown = 0;
        Sequence firstUnsent = 0;
        std::int64_t resends = 0;
    };

    void writeOldest();

    std::string path_;
    std::ofstream file_;
    bool hasHosts_;
    std::vector<std::string> protocols_;
    std::deque<Row> waiting_;
    std::int64_t written_ = 0;
};

}  // namespace rcp
