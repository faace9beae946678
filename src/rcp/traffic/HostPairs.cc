#include "rcp/traffic/HostPairs.h"

#include <algorithm>

namespace rcp {
namespace {

/// Puts a random choice of so many at the front. std::shuffle differs between compilers.
void shuffleFront(HostList& hosts, std::size_t count, Random& random) {
    for (std::size_t position = 0; position < count; ++position) {
        std::swap(hosts[position], hosts[position + random.below(hosts.size() - position)]);
    }
}

std::uint32_t oneOf(const HostList& hosts, Random& random) {
    return hosts.size() == 1 ? hosts[0] : hosts[random.below(hosts.size())];
}

std::uint32_t otherThan(std::uint32_t unwanted, const HostList& hosts, Random& random) {
    std::uint32_t host = oneOf(hosts, random);
    while (host == unwanted && hosts.size() > 1) {
        host = oneOf(hosts, random);
    }
    return host;
}

}  // namespace

HostPairs::HostPairs(const Parameters& group, const std::string& module, std::size_t hostCount, std::uint64_t seed,
                     int index)
    : sources_(readHostList(group.text("sources"), hostCount, module + ".sources")),
      destinations_(readHostList(group.text("destinations"), hostCount, module + ".destinations")),
      fanIn_(static_cast<std::size_t>(group.integer("fanIn"))),
      hostCount_(hostCount),
      seed_(seed),
      index_(index) {
    leaveOutSoleDestination(group, module);
    if (group.text("pattern") == "incast") {
        pattern_ = Pattern::Incast;
        checkIncast(group, module);
        Random random = stream(Stream::Partners);
        lasting_ = burst(random);
        return;
    }
    for (const char* name : {"fanIn", "burstInterval"}) {
        if (group.flag(name)) {
            throw InputError(module + "." + name + R"( has no effect without pattern = "incast")");
        }
    }
    if (group.text("pattern") == "permutation") {
        pattern_ = Pattern::Permutation;
        drawPartners();
    }
}

// With one destination, "all" can only mean all the others.
void HostPairs::leaveOutSoleDestination(const Parameters& group, const std::string& module) {
    const auto own = std::find(sources_.begin(), sources_.end(), destinations_[0]);
    if (destinations_.size() > 1 || own == sources_.end()) {
        return;
    }
    if (!namesAllHosts(group.text("sources")) || sources_.size() == 1) {
        throw InputError(module + ".destinations has only host " + std::to_string(*own) +
                         ", which is also among the sources, and a host cannot send to itself");
    }
    sources_.erase(own);
}

std::size_t HostPairs::sourcesThatAreDestinations() const {
    std::vector<bool> isDestination(hostCount_);
    for (const std::uint32_t host : destinations_) {
        isDestination[host] = true;
    }
    return static_cast<std::size_t>(
        std::count_if(sources_.begin(), sources_.end(), [&](std::uint32_t host) { return isDestination[host]; }));
}

void HostPairs::checkIncast(const Parameters& group, const std::string& module) const {
    const std::size_t available = sources_.size() - std::min<std::size_t>(sourcesThatAreDestinations(), 1);
    if (available == 0) {
        throw InputError(module + ".destinations includes the only source, so a burst to that host would be empty");
    }
    if (fanIn_ > available) {
        throw InputError(module + ".fanIn is " + std::to_string(fanIn_) + ", but a burst has only " +
                         std::to_string(available) + " sources to choose from, since its destination is none of them");
    }
    if (group.flag("webLoad")) {
        throw InputError(module + ".webLoad makes sessions, which cannot be an incast; give them a group of their own");
    }
}

// Destinations are used as evenly as their number allows. At least one draw in four has no host that is its own
// partner.
void HostPairs::drawPartners() {
    Random random = stream(Stream::Partners);
    HostList drawn;
    const auto hasOwnPartner = [&] {
        return !std::equal(sources_.begin(), sources_.end(), drawn.begin(), std::not_equal_to<>());
    };
    do {
        drawn = destinations_;
        shuffleFront(drawn, drawn.size(), random);
        for (std::size_t position = 0; drawn.size() < sources_.size(); ++position) {
            drawn.push_back(drawn[position]);
        }
        shuffleFront(drawn, drawn.size(), random);
    } while (hasOwnPartner());
    partners_.resize(hostCount_);
    for (std::size_t position = 0; position < sources_.size(); ++position) {
        partners_[sources_[position]] = drawn[position];
    }
}

Ends HostPairs::example() const {
    Random random = stream(Stream::LongLivedEnds);
    return inTurn(0, random);
}

Ends HostPairs::any(Random& random) const {
    return from(oneOf(sources_, random), random);
}

Ends HostPairs::from(std::uint32_t source, Random& random) const {
    return {source, partners_.empty() ? otherThan(source, destinations_, random) : partners_[source]};
}

Ends HostPairs::to(std::uint32_t destination, Random& random) const {
    return {otherThan(destination, sources_, random), destination};
}

Ends HostPairs::inTurn(std::size_t number, Random& random) const {
    return lasting_.empty() ? from(sources_[number % sources_.size()], random) : lasting_[number % lasting_.size()];
}

std::vector<Ends> HostPairs::burst(Random& random) const {
    const std::uint32_t destination = oneOf(destinations_, random);
    HostList chosen = sources_;
    chosen.erase(std::remove(chosen.begin(), chosen.end(), destination), chosen.end());
    if (fanIn_ > 0) {
        shuffleFront(chosen, fanIn_, random);
        chosen.resize(fanIn_);
    }
    std::vector<Ends> flows;
    for (const std::uint32_t source : chosen) {
        flows.push_back({source, destination});
    }
    return flows;
}

double HostPairs::meanBurstSize() const {
    if (fanIn_ > 0) {
        return static_cast<double>(fanIn_);
    }
    return static_cast<double>(sources_.size()) -
           static_cast<double>(sourcesThatAreDestinations()) / static_cast<double>(destinations_.size());
}

}  // namespace rcp
