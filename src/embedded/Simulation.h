#pragma once

#include <deque>

#include "embedded/Hosts.h"
#include "embedded/Prefetcher.h"
#include "embedded/Scenario.h"
#include "embedded/Snapshot.h"

namespace embedded {

/// One run, from its scenario to its results. They depend neither on its steps nor on snapshots.
class Simulation {
public:
    /// Takes the share of the run that is done.
    using Progress = std::function<void(double)>;

    Simulation(const Scenario& scenario, const rcp::Registry& registry, rcp::Recorder& recorder,
               Folding folding = Folding::WhereItPays);

    /// Simulates all that happens up to and at this time, but not beyond the end.
    void advanceTo(rcp::Time time);
    /// A change whose time has passed acts at the next picosecond. Returns when it acts: with that time among the
    /// scenario's changes, the results would be the same. Throws InputError for one that cannot be made.
    rcp::Time apply(Scenario::Change change);
    /// It shows about so many of each link's packets at most, on the wire and again in the queue.
    Snapshot snapshot(std::size_t packetsShown = 0);
    /// Simulates what is left, and records the scalars. Call it once.
    void finish();

    /// How many packets rounds have handed on so far.
    std::uint64_t hopsFolded() const { return network_.hopsFolded; }

    void run(const Progress& progress = {});

private:
    void addGroup(const Scenario& scenario, const rcp::Registry& registry);
    void runStretch(rcp::Time end);
    void handleEvents();
    [[noreturn]] void reportFullMemory() const;
    void make(const Scenario::Change& change);
    void flushPacketTrace();
    void useChances(Link& link);
    void handle(const Event& event);

    rcp::Recorder& recorder_;
    rcp::Time end_;
    rcp::Time sampleInterval_;
    rcp::Time reached_{-1};
    rcp::Topology topology_;
    Network network_;
    rcp::FlowMonitor monitor_;
    Routes routes_;
    Hosts hosts_;
    Prefetcher prefetcher_;
    std::vector<Link*> sampled_;
    std::deque<Group> groups_;
    std::deque<Scenario::Change> changes_;
    std::vector<char> reserve_;  // Freed when memory runs out, since the message needs a little.
};

}  // namespace embedded
