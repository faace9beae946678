#pragma once

#include <memory>
#include <string>
#include <vector>

#include "lab/engine/LiveRun.h"

namespace lab {

/// What the page's worker asks of the engine, as JSON. src/lab/worker.ts makes the requests.
class Requests {
public:
    /// A request that fails is answered by an object with an `error`, and ends the runs.
    std::string answer(const std::string& request);

private:
    nlohmann::json follow(const nlohmann::json& request);
    nlohmann::json start(const nlohmann::json& scenarios);

    std::vector<std::unique_ptr<LiveRun>> runs_;  // Those that go side by side.
};

}  // namespace lab
