#pragma once

#include <deque>
#include <fstream>
#include <string>

#include "rcp/traffic/FlowSpec.h"

namespace rcp {

/// Writes a CSV row for each flow, in the order of their starts.
class FlowLog {
public:
    explicit FlowLog(std::string path);

    /// Returns the number to pass to `completed`.
    std::int64_t started(std::size_t group, const FlowSpec& flow);
    void completed(std::int64_t number, Time completionTime);
    /// Writes the unfinished flows too. Throws if anything could not be written.
    void close();

private:
    struct Row {
        std::size_t group;
        Time start;
        std::int64_t size;
        Time completionTime;
    };

    void writeOldest();

    std::string path_;
    std::ofstream file_;
    std::deque<Row> waiting_;
    std::int64_t written_ = 0;
};

}  // namespace rcp
