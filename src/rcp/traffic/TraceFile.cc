#include "rcp/traffic/TraceFile.h"

#include <filesystem>
#include <fstream>

#include "rcp/base/Parameters.h"
#include "rcp/traffic/TableReader.h"

namespace rcp {

std::vector<FlowSpec> readTrace(std::istream& input, const std::string& name) {
    constexpr double largestSize = 1e15;
    TableReader table(input, name, {"start_s", "size_packets"});
    std::vector<FlowSpec> flows;
    while (table.nextRow()) {
        const double start = table.number(0);
        const double size = table.number(1);
        if (start < 0) {
            table.refuse(0, "a flow cannot start before 0");
        }
        if (size < 1 || size > largestSize || size != std::floor(size)) {
            table.refuse(1, "a size is a whole number of packets, from 1 to 1e15");
        }
        flows.push_back({fromSeconds(start), static_cast<std::int64_t>(size)});
    }
    if (flows.empty()) {
        table.refuse("the trace has a header but no flows");
    }
    return flows;
}

std::vector<FlowSpec> readTraceFile(const std::string& path) {
    std::ifstream file(path, std::ios::binary);
    if (!file || std::filesystem::is_directory(path)) {
        throw InputError(path + ": the trace cannot be opened");
    }
    return readTrace(file, path);
}

}  // namespace rcp
