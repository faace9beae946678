#include "lab/engine/Requests.h"

#include <nlohmann/json.hpp>
#include <sstream>

#include "embedded/ScenarioJson.h"
#include "rcp/router/RateLaw.h"

namespace lab {
namespace {

using Json = nlohmann::json;

/// Null if there is none.
Json mistakeIn(const std::string& law) {
    try {
        rcp::RateLaw::of({{"rateLaw", law}, {"integerArithmetic", 0.0}, {"knownCapacity", "current"}});
        return {};
    } catch (const rcp::ExpressionError& error) {
        return {{"offset", error.offset}, {"cause", error.what()}};
    }
}

}  // namespace

std::string Requests::answer(const std::string& request) {
    Json reply;
    try {
        reply = follow(Json::parse(request));
    } catch (const std::exception& error) {
        runs_.clear();
        reply = {{"error", dynamic_cast<const std::bad_alloc*>(&error) != nullptr ? "out of memory" : error.what()}};
    }
    // A message may quote part of a character.
    return reply.dump(-1, ' ', false, Json::error_handler_t::replace);
}

Json Requests::follow(const Json& request) {
    const auto what = request.at("do").get<std::string>();
    Json reply = Json::object();
    if (what == "start") {
        reply["nodes"] = start(request.at("scenarios"));
    } else if (what == "checkLaw") {
        reply["mistake"] = mistakeIn(request.at("law").get<std::string>());
    } else if (what == "apply") {
        std::istringstream change(request.at("change").dump());
        runs_.at(request.at("side").get<std::size_t>())->apply(embedded::readChange(change));
    } else if (what == "advance") {
        for (const auto& run : runs_) {
            run->advanceTo(rcp::fromSeconds(request.at("to").get<double>()));
        }
    } else if (what == "look") {
        for (const auto& run : runs_) {
            reply["frames"].push_back(run->takeFrame(request.at("packetsShown").get<std::size_t>()));
        }
    } else {
        throw std::invalid_argument("there is no request '" + what + "'");
    }
    return reply;
}

Json Requests::start(const Json& scenarios) {
    runs_.clear();
    for (const Json& scenario : scenarios) {
        std::istringstream text(scenario.dump());
        runs_.push_back(std::make_unique<LiveRun>(embedded::readScenario(text)));
    }
    Json nodes = Json::array();
    for (const rcp::NodeFacts& node : runs_.at(0)->nodes()) {
        nodes.push_back({{"name", node.name}, {"label", node.label}, {"x", node.spot.x}, {"y", node.spot.y}});
    }
    return nodes;
}

}  // namespace lab
