#include "rcp/network/Topology.h"

#include <map>

#include "rcp/base/Parameters.h"

namespace rcp {

Time Topology::delayOf(const Path& path) const {
    Time delay{};
    for (const std::size_t link : path) {
        delay += wires_[link].delay;
    }
    return delay;
}

Rate Topology::capacityOf(const Nodes& nodes) const {
    std::vector<double> byNode(graph().nodes.size());
    for (std::size_t link = 0; link < wires_.size(); ++link) {
        byNode[graph().links[link].from] += wires_[link].datarate.bps();
    }
    double sum = 0;
    for (const std::uint32_t node : nodes) {
        sum += byNode[node];
    }
    return Rate::bitsPerSecond(sum);
}

Topology::Longest Topology::longest(Bytes packetLength) {
    constexpr int mostLinks = 255;
    if (const double links = longestPath(routing_, hostCount_, std::vector(wires_.size(), 1.0)); links > mostLinks) {
        throw InputError("the longest path between two hosts has " + std::to_string(std::lround(links)) +
                         " links, and IP's hop limit allows " + std::to_string(mostLinks));
    }
    std::map<std::pair<std::size_t, std::size_t>, Time> longestBetween;
    for (std::size_t link = 0; link < wires_.size(); ++link) {
        Time& delay = longestBetween[{graph().links[link].from, graph().links[link].to}];
        delay = std::max(delay, wires_[link].delay);
    }
    Longest found;
    std::vector<double> propagation;
    std::vector<double> rtts;
    for (std::size_t link = 0; link < wires_.size(); ++link) {
        const Time back = longestBetween[{graph().links[link].to, graph().links[link].from}];
        const double packet = static_cast<double>(packetLength * bitsPerByte) / wires_[link].datarate.bps();
        found.packet = std::max(found.packet, packet);
        propagation.push_back(toSeconds(wires_[link].delay + back));
        rtts.push_back(propagation.back() + packet);
    }
    found.propagation = longestPath(routing_, hostCount_, propagation);
    found.rtt = longestPath(routing_, hostCount_, rtts);
    return found;
}

}  // namespace rcp
