#pragma once

#include <fstream>
#include <map>

#include "embedded/Scenario.h"
#include "rcp/measure/Recorder.h"

namespace embedded {

/// Writes OMNeT++'s .sca and .vec files, in version 3 of their format. It records only the
/// statistics that the scenario lists, with the attributes given there.
class ResultFiles final : public rcp::Recorder {
public:
    explicit ResultFiles(const Scenario& scenario);

    void scalar(const std::string& module, const char* name, double value) override;
    void indexedScalar(const std::string& module, const char* name, std::int64_t index, double value,
                       const Attributes& attributes) override;
    void sample(const std::string& module, const char* name, rcp::Time now, double value) override;
    /// Throws if anything could not be written.
    void close();

private:
    struct Statistic {
        std::string attributes;
        int vectorId = -1;
        std::string pending;
    };

    Statistic* find(const std::string& module, const char* name);
    /// Returns whether it is one to record.
    bool writeScalar(const std::string& module, const char* name, const std::string& suffix, double value);

    std::string scalarPath_;
    std::string vectorPath_;
    std::ofstream scalars_;
    std::ofstream vectors_;
    rcp::Time warmup_;
    std::map<std::pair<std::string, std::string>, Statistic> statistics_;
    int vectorCount_ = 0;
};

}  // namespace embedded
