#pragma once

#include <optional>
#include <string>
#include <vector>

#include "rcp/base/Parameters.h"
#include "rcp/network/GroupPaths.h"

namespace embedded {

/// One run with everything resolved. It is all that the engine takes.
/// Parameters have NED's names, and are in seconds, bit/s and bytes.
struct Scenario {
    /// A NED module.
    struct Module {
        std::string path;
        std::string scheme;  ///< Its name in the registry, if it runs one.
        rcp::Parameters parameters;
    };

    /// One direction. Its ends are those of the link at its position in `graph`.
    struct Link {
        /// Empty for a link that is not measured. Without a limit, a scheme or losses too, it cannot be changed.
        std::string module;
        /// datarate, delay, randomLoss, down, packetCapacity, dataCapacity and perhaps inPacketTrace. With a
        /// deliveryTrace also assumedCapacity, capacityWindow and ownDatarate; datarate is then the trace's mean.
        rcp::Parameters parameters;
        std::optional<Module> queue{};  ///< Without one it is drop-tail.
        bool hasVectors = true;
    };

    struct Group {
        Module module;
        /// Nodes, of any kind. These three hold only without `hostCount`; with it, the group's parameters say them.
        std::size_t source = 0;
        std::size_t destination = 0;
        rcp::Rate loadCapacity;  ///< What its loads are a share of.
        Module sender;
        std::optional<Module> edge{};
    };

    /// A new value for a parameter of a link, of its queue, or of a group.
    struct Change {
        enum class Target : std::uint8_t { Link, Group };

        rcp::Time time{};
        Target target = Target::Link;
        std::size_t index = 0;
        std::string name;
        rcp::Parameters::Value value;
    };

    struct Statistic {
        std::string module;
        std::string name;
        std::string attributeLines;
    };

    /// Text is as it stands in OMNeT++'s result files.
    struct Record {
        std::string scalarFile;
        std::string vectorFile;
        std::string flowsFile;    ///< Or empty.
        std::string packetsFile;  ///< It is written only if a group has flows to trace.
        std::string preamble;
        std::string parameterLines;
        std::vector<Statistic> statistics;  ///< No others are recorded.
    };

    rcp::Time end = rcp::never;
    rcp::Time warmup{};
    rcp::Time sampleInterval{};  ///< Zero is a thousandth of the run.
    std::uint64_t seed = 0;
    rcp::Graph graph;
    /// So many of the first nodes are hosts that groups choose among, and whose flows take turns. A Chain has none.
    std::size_t hostCount = 0;
    std::vector<rcp::Parameters> nodes;  ///< With hosts: the label, x and y of each.
    std::vector<Link> links;
    std::vector<Group> groups;
    std::vector<Change> changes;
    Module monitor;
    Record record;
};

/// The graph, with the links' first rates and delays.
rcp::Topology topologyOf(const Scenario& scenario);
rcp::GroupPaths pathsOf(const Scenario& scenario, std::size_t group, rcp::Topology& topology);

}  // namespace embedded
