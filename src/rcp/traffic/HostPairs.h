#pragma once

#include "rcp/base/Ends.h"
#include "rcp/base/Parameters.h"
#include "rcp/base/Random.h"
#include "rcp/traffic/HostList.h"

namespace rcp {

/// Chooses the hosts of a group's flows, by its sources, destinations and pattern. No flow goes to its own source.
class HostPairs {
public:
    /// A Chain's group has just these.
    explicit HostPairs(Ends only = {0, 1}) : sources_{only.source}, destinations_{only.destination} {}
    /// A Testbed's, whose path is `module`. Throws InputError, which begins with that and the parameter at fault.
    HostPairs(const Parameters& group, const std::string& module, std::size_t hostCount, std::uint64_t seed, int index);

    /// Of the network. Zero in a Chain, whose flows cannot name their hosts.
    std::size_t hostCount() const { return hostCount_; }
    const HostList& sources() const { return sources_; }
    const HostList& destinations() const { return destinations_; }
    bool isOnePair() const { return sources_.size() == 1 && destinations_.size() == 1; }
    bool isIncast() const { return pattern_ == Pattern::Incast; }
    /// One of the group's own, to draw from.
    Random stream(Stream purpose) const { return {seed_, purpose, index_}; }

    /// A pair that stands for the group while it has no flow.
    Ends example() const;
    Ends any(Random& random) const;
    Ends from(std::uint32_t source, Random& random) const;
    /// There must be a source other than it.
    Ends to(std::uint32_t destination, Random& random) const;
    /// For the flow with this number, of some that take the sources in turn.
    Ends inTurn(std::size_t number, Random& random) const;
    /// The flows of an incast, which have one destination.
    std::vector<Ends> burst(Random& random) const;
    double meanBurstSize() const;

private:
    enum class Pattern : std::uint8_t { Uniform, Permutation, Incast };

    void leaveOutSoleDestination(const Parameters& group, const std::string& module);
    std::size_t sourcesThatAreDestinations() const;
    void checkIncast(const Parameters& group, const std::string& module) const;
    void drawPartners();

    HostList sources_;
    HostList destinations_;
    Pattern pattern_ = Pattern::Uniform;
    std::size_t fanIn_ = 0;  // Zero is all.
    std::size_t hostCount_ = 0;
    std::uint64_t seed_ = 0;
    int index_ = 0;
    HostList partners_;          // Of a permutation, by the source's index in the network.
    std::vector<Ends> lasting_;  // Of an incast, the burst that its long-lived flows make.
};

}  // namespace rcp
