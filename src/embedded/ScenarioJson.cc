#include "embedded/ScenarioJson.h"

#include <nlohmann/json.hpp>

namespace embedded {
namespace {

using Json = nlohmann::json;

/// Null, which has no members and no elements, if it is left out.
const Json& part(const Json& object, const char* key) {
    static const Json nothing;
    return object.contains(key) ? object.at(key) : nothing;
}

std::string textOf(const Json& value) {
    if (value.is_array()) {
        const auto bytes = value.get<std::vector<unsigned char>>();
        return {bytes.begin(), bytes.end()};
    }
    return value.is_null() ? "" : value.get<std::string>();
}

rcp::Parameters::Value valueOf(const Json& value) {
    return value.is_number() ? rcp::Parameters::Value(value.get<double>()) : textOf(value);
}

rcp::Parameters parametersOf(const Json& object) {
    rcp::Parameters parameters;
    for (const auto& [name, value] : part(object, "parameters").items()) {
        parameters.set(name, valueOf(value));
    }
    return parameters;
}

Scenario::Module moduleOf(const Json& module) {
    return {textOf(part(module, "path")), textOf(part(module, "scheme")), parametersOf(module)};
}

std::optional<Scenario::Module> anyModuleOf(const Json& module) {
    return module.is_null() ? std::nullopt : std::optional(moduleOf(module));
}

std::size_t nodeAt(const Json& object, const char* key, const rcp::Graph& graph) {
    const auto node = object.at(key).get<std::size_t>();
    if (node >= graph.nodes.size()) {
        throw std::runtime_error(std::string("the scenario has no node ") + object.at(key).dump() + " for a " + key);
    }
    return node;
}

Scenario::Link linkOf(const Json& json, const std::vector<Scenario::Link>& earlier) {
    const std::string module = textOf(part(json, "module"));
    if (!json.contains("like")) {
        return {module, parametersOf(json), anyModuleOf(part(json, "queue")), json.value("hasVectors", true)};
    }
    Scenario::Link link = earlier.at(json.at("like").get<std::size_t>());
    if (link.queue) {
        link.queue->path.replace(0, link.module.size(), module);
    }
    link.module = module;
    return link;
}

void readNetwork(const Json& json, Scenario& scenario) {
    rcp::Graph& graph = scenario.graph;
    for (const Json& node : part(json, "nodes")) {
        graph.nodes.push_back({textOf(node.at("name")), node.at("forwards").get<bool>()});
        scenario.nodes.push_back(parametersOf(node));
    }
    for (const Json& link : part(json, "links")) {
        graph.links.push_back({nodeAt(link, "from", graph), nodeAt(link, "to", graph)});
        scenario.links.push_back(linkOf(link, scenario.links));
    }
    scenario.hostCount = std::min(json.value("hostCount", std::size_t{0}), graph.nodes.size());
    for (const Json& group : part(json, "groups")) {
        const auto end = [&](const char* key) { return scenario.hostCount > 0 ? 0 : nodeAt(group, key, graph); };
        scenario.groups.push_back({moduleOf(part(group, "module")), end("source"), end("destination"),
                                   rcp::Rate::bitsPerSecond(group.value("loadCapacity", 0.0)),
                                   moduleOf(part(group, "sender")), anyModuleOf(part(group, "edge"))});
    }
}

Scenario::Change changeOf(const Json& change) {
    using Target = Scenario::Change::Target;
    const bool isOfLink = change.contains("link");
    return {rcp::fromSeconds(change.at("time").get<double>()), isOfLink ? Target::Link : Target::Group,
            change.at(isOfLink ? "link" : "group").get<std::size_t>(), textOf(change.at("name")),
            valueOf(change.at("value"))};
}

// A script comes as columns, for each parameter that it changes. Their positions give the order that they were in.
void readScript(const Json& script, std::vector<Scenario::Change>& changes) {
    using Target = Scenario::Change::Target;
    std::vector<Scenario::Change> found;
    std::vector<std::pair<std::size_t, std::size_t>> order;
    for (const Json& series : script) {
        const bool isOfLinks = series.contains("links");
        const auto indices =
            (isOfLinks ? series.at("links") : Json::array({series.at("group")})).get<std::vector<std::size_t>>();
        const std::string name = textOf(series.at("name"));
        const Json& times = series.at("times");
        const Json& values = series.at("values");
        const Json& positions = series.at("positions");
        for (std::size_t row = 0; row < times.size(); ++row) {
            for (const std::size_t index : indices) {
                order.emplace_back(positions.at(row).get<std::size_t>(), found.size());
                found.push_back({rcp::fromSeconds(times[row].get<double>()), isOfLinks ? Target::Link : Target::Group,
                                 index, name, valueOf(values.at(row))});
            }
        }
    }
    std::sort(order.begin(), order.end());
    changes.reserve(changes.size() + found.size());
    for (const auto& [position, index] : order) {
        changes.push_back(std::move(found[index]));
    }
}

Scenario::Record recordOf(const Json& record) {
    const auto text = [&](const char* key) { return textOf(part(record, key)); };
    Scenario::Record result{text("scalarFile"),
                            text("vectorFile"),
                            text("flowsFile"),
                            text("packetsFile"),
                            text("preamble"),
                            text("parameterLines"),
                            {}};
    for (const Json& each : part(record, "statistics")) {
        for (const Json& module : each.at("modules")) {
            result.statistics.push_back({textOf(module), textOf(each.at("name")), textOf(each.at("attributeLines"))});
        }
    }
    return result;
}

Scenario scenarioOf(const Json& json) {
    if (json.at("version") != scenarioVersion) {
        throw std::runtime_error("the scenario has version " + json.at("version").dump() + ", and this engine reads " +
                                 std::to_string(scenarioVersion) + "; run make");
    }
    Scenario scenario;
    scenario.end = rcp::fromSeconds(json.value("end", rcp::toSeconds(rcp::never)));
    scenario.warmup = rcp::fromSeconds(json.value("warmup", 0.0));
    scenario.sampleInterval = rcp::fromSeconds(json.value("sampleInterval", 0.0));
    scenario.seed = static_cast<std::uint64_t>(json.value("seed", std::int64_t{0}));
    readNetwork(json, scenario);
    for (const Json& change : part(json, "changes")) {
        scenario.changes.push_back(changeOf(change));
    }
    readScript(part(json, "script"), scenario.changes);
    scenario.monitor = moduleOf(part(json, "monitor"));
    scenario.record = recordOf(part(json, "record"));
    return scenario;
}

template <typename Part>
Part read(std::istream& json, Part (*partOf)(const Json&)) {
    try {
        return partOf(Json::parse(json));
    } catch (const Json::exception& error) {
        throw std::runtime_error(std::string("the scenario cannot be read: ") + error.what());
    }
}

}  // namespace

Scenario readScenario(std::istream& json) {
    return read(json, scenarioOf);
}

Scenario::Change readChange(std::istream& json) {
    return read(json, changeOf);
}

}  // namespace embedded
