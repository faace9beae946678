#include "embedded/Simulation.h"

#include "rcp/base/TimeText.h"

namespace embedded {

using Kind = Event::Kind;
using Target = Scenario::Change::Target;

namespace {

/// An offset, plus a multiple of one draw from a standard distribution, as OMNeT++ would make it.
rcp::DelayDraw flowDelayOf(const rcp::Parameters& group) {
    const double offset = group.number("flowDelayOffset");
    const double scale = group.number("flowDelayScale");
    if (group.text("flowDelayShape") == "exponential") {
        return [=](rcp::Random& random) { return rcp::fromSeconds(offset + random.exponential(scale)); };
    }
    return [=](rcp::Random& random) { return rcp::fromSeconds(offset + scale * random.uniform()); };
}

}  // namespace

Simulation::Simulation(const Scenario& scenario, const rcp::Registry& registry, rcp::Recorder& recorder,
                       Folding folding)
    : recorder_(recorder),
      end_(scenario.end),
      sampleInterval_(rcp::sampleInterval(scenario.sampleInterval, end_)),
      topology_(topologyOf(scenario)),
      network_(scenario, registry),
      monitor_(recorder, {scenario.warmup, sampleInterval_, scenario.record.flowsFile, scenario.monitor.path,
                          scenario.monitor.parameters, scenario.hostCount > 0}),
      routes_(network_),
      hosts_(network_, routes_, monitor_),
      prefetcher_(network_, routes_, monitor_),
      reserve_(1U << 16U) {
    const rcp::Graph& graph = scenario.graph;
    if (scenario.hostCount > 0) {
        monitor_.setNodes(rcp::describeNodes(graph, scenario.hostCount, scenario.nodes));
    }
    for (Link& link : network_.links) {
        const rcp::Graph::Link& ends = graph.links.at(link.index());
        monitor_.addLink({graph.nodes[ends.from].name, graph.nodes[ends.to].name, link.module(), link.capacity(),
                          link.delay(), link.lossProbability()});
        network_.agenda.set(link.start(network_.now), Kind::LinkTick, &link);
        network_.agenda.set(link.nextChance(network_.now), Kind::LinkChance, &link);
        if (scenario.links[link.index()].hasVectors) {
            sampled_.push_back(&link);
        }
    }
    while (groups_.size() < scenario.groups.size()) {
        addGroup(scenario, registry);
    }
    std::vector<rcp::GroupPaths> paths;
    for (const Group& group : groups_) {
        paths.push_back(group.paths);
    }
    network_.fold({scenario, network_.links, paths}, folding);
    for (const Scenario::Change& change : scenario.changes) {
        apply(change);
    }
    network_.agenda.set(sampleInterval_, Kind::Sample);
}

void Simulation::addGroup(const Scenario& scenario, const rcp::Registry& registry) {
    const std::size_t index = groups_.size();
    const auto number = static_cast<int>(index);
    const std::uint64_t seed = scenario.seed;
    const Scenario::Group& spec = scenario.groups[index];
    const rcp::Parameters& own = spec.module.parameters;
    const rcp::GroupPaths paths = pathsOf(scenario, index, topology_);
    const rcp::Ways example = paths.example();
    monitor_.addGroup(spec.module.path, own, paths.placement().loadCapacity);

    groups_.push_back(
        {index,
         paths,
         registry.makeSender(spec.sender.scheme,
                             {spec.sender.parameters, own, {seed, rcp::Stream::Sender, spec.sender.path}}),
         {own, paths.placement(), seed, number, flowDelayOf(own)},
         own.integer("packetLength"),
         own.rate("rate"),
         scenario.hostCount > 0,
         routes_.add(example, monitor_.addRoute(index, example.data, example.returnDelay)),
         paths.allGoAlike()});
    Group& group = groups_.back();
    if (network_.tracer) {
        network_.tracer->trace.addGroup(index, own, group.scheme.format);
    }
    if (spec.edge) {
        paths.checkFitsEdge(spec.module.path);
        const rcp::Time delay = paths.placement().delayOf(paths.pairs().example(), 0);
        group.edge = registry.makeEdge(spec.edge->scheme,
                                       {spec.edge->parameters, number, delay, {seed, rcp::Stream::Edge, number}});
        group.edgeModule = spec.edge->path;
        group.edgeFlow.group = &group;
        group.edgeFlow.route = group.example;
        monitor_.addEdge(index, *group.edge);
        network_.agenda.set(network_.now, Kind::EdgeTick, &group);
    }
    hosts_.planStart(group);
    network_.agenda.set(own.timeOrNever("stopTime"), Kind::GroupStop, &group);
}

void Simulation::advanceTo(rcp::Time time) {
    try {
        while (reached_ < std::min(time, end_)) {
            runStretch(std::min(time, end_) + rcp::Time{1});
        }
    } catch (const std::bad_alloc&) {
        reserve_ = std::vector<char>();
        reportFullMemory();
    }
}

rcp::Time Simulation::apply(Scenario::Change change) {
    const bool isOfLink = change.target == Target::Link;
    if (isOfLink ? change.index >= network_.links.size() || !network_.links[change.index].canChange(change.name)
                 : change.index >= groups_.size() || change.name != "numFlows") {
        throw rcp::InputError((isOfLink ? "link " : "group ") + std::to_string(change.index) + " has no " +
                              change.name + " that can be changed during a run");
    }
    change.time = std::max(change.time, reached_ + rcp::Time{1});
    Scenario::Change& kept = changes_.emplace_back(std::move(change));
    network_.agenda.set(kept.time, Kind::Change, &kept);
    return kept.time;
}

Snapshot Simulation::snapshot(std::size_t packetsShown) {
    Snapshot taken{std::max(reached_, rcp::Time::zero()), {}, {}};
    for (Link& link : network_.links) {
        network_.upToDate(link, reached_).catchUp(reached_);
        taken.links.push_back(snapshotOf(link, taken.time, packetsShown));
        taken.links.back().fairShare = monitor_.fairShare(link.index());
    }
    for (const Group& group : groups_) {
        taken.groups.push_back(monitor_.progressOf(group.index));
    }
    return taken;
}

void Simulation::finish() {
    advanceTo(end_);
    for (Link& link : network_.links) {
        network_.upToDate(link, end_).finish(end_, recorder_);
    }
    monitor_.finish(end_);
    if (network_.tracer) {
        network_.tracer->trace.finish(monitor_.module(), recorder_);
    }
    if (!network_.accountsForAllPackets()) {
        throw std::logic_error("the engine has lost track of a packet, so its results cannot be trusted");
    }
}

void Simulation::run(const Progress& progress) {
    constexpr int steps = 100;
    for (int step = 1; step <= steps; ++step) {
        advanceTo(step == steps ? end_ : end_ / steps * step);
        if (progress) {
            progress(static_cast<double>(step) / steps);
        }
    }
    finish();
}

void Simulation::runStretch(rcp::Time end) {
    const rcp::Time begin = reached_ + rcp::Time{1};
    network_.beginStretch(begin, end);
    prefetcher_.allowFor(hosts_.flowCount(), network_.packets.inUse());
    handleEvents();
    network_.endStretch(network_.stretchEnd() - begin);
    reached_ = network_.stretchEnd() - rcp::Time{1};
}

[[gnu::noinline]] void Simulation::handleEvents() {
    for (;;) {
        const Event& arrival = network_.nextArrival();
        while (const Event* event = network_.agenda.takeBefore(arrival)) {
            if (!network_.agenda.wasLate(event)) {
                prefetcher_.advance();
            }
            network_.now = event->time;
            network_.order = event->order;
            if (event->kind() == Kind::Request) {
                hosts_.takeRequest(static_cast<Packet*>(event->subject));
            } else if (event->kind() == Kind::Answer) {
                hosts_.takeAnswer(static_cast<Packet*>(event->subject));
            } else if (event->kind() == Kind::FlowWake) {
                hosts_.wake(*event->flow);
            } else {
                handle(*event);
            }
        }
        if (arrival.time == network_.stretchEnd()) {
            return;
        }
        // On a link with a trace and no delay, a packet arrives as it is sent: after timers that it would else precede.
        network_.order = arrival.time == network_.now ? std::max(network_.order, arrival.order) : arrival.order;
        network_.now = arrival.time;
        if (Packet* packet = network_.takeArrival()) {
            hosts_.passOn(packet);
        }
    }
}

void Simulation::reportFullMemory() const {
    const rcp::Time now = network_.now;
    const Link& longest =
        *std::max_element(network_.links.begin(), network_.links.end(),
                          [now](const Link& a, const Link& b) { return a.waiting(now) < b.waiting(now); });
    throw std::runtime_error("out of memory after " + rcp::toText(std::chrono::ceil<std::chrono::milliseconds>(now)) +
                             " s, with " + std::to_string(longest.waiting(now)) + " packets waiting at " +
                             longest.name());
}

void Simulation::make(const Scenario::Change& change) {
    if (change.target == Target::Link) {
        Link& link = network_.links[change.index];
        network_.change(link, change.name, change.value);
        if (change.name == "datarate") {
            monitor_.linkChanged(network_.now, link.index(), link.capacity());
        }
        if (link.turns() != nullptr) {
            hosts_.giveTurns(link);
        }
    } else {
        Group& group = groups_[change.index];
        const rcp::Time planned = group.generator.nextStart();
        const std::int64_t count = std::llrint(std::get<double>(change.value));
        hosts_.stopLongLivedFlows(group, group.generator.setLongLived(network_.now, count));
        hosts_.planStart(group, planned);
    }
}

// Links tell of a departure only when they catch up on it.
void Simulation::flushPacketTrace() {
    if (network_.tracer) {
        for (Link& link : network_.links) {
            link.catchUp(network_.now);
        }
        network_.tracer->trace.flush();
    }
}

// A host's flows refill its queue after each packet, so that they take turns within a burst too.
void Simulation::useChances(Link& link) {
    while (network_.useChance(link)) {
        if (link.turns() != nullptr) {
            hosts_.giveTurns(link);
        }
    }
    network_.agenda.set(link.nextChance(network_.now + rcp::Time{1}), Kind::LinkChance, &link);
}

[[gnu::noinline]] void Simulation::handle(const Event& event) {
    switch (event.kind()) {
        case Kind::Transit:
        case Kind::Request:
        case Kind::Answer:
            hosts_.passOn(static_cast<Packet*>(event.subject));
            break;
        case Kind::FlowWake:
            hosts_.wake(*event.flow);
            break;
        case Kind::DelayedAck:
            hosts_.sendDelayedAck(*event.flow);
            break;
        case Kind::DelayedPacket:
            hosts_.resume(static_cast<Packet*>(event.subject));
            break;
        case Kind::HostTurn:
            hosts_.giveTurns(*static_cast<Link*>(event.subject));
            break;
        case Kind::LinkTick: {
            Link& link = network_.upToDate(*static_cast<Link*>(event.subject), event.time);
            network_.agenda.set(link.tick(event.time), Kind::LinkTick, &link);
            break;
        }
        case Kind::LinkChance:
            useChances(*static_cast<Link*>(event.subject));
            break;
        case Kind::EdgeTick:
            network_.agenda.set(hosts_.tickEdge(*static_cast<Group*>(event.subject)), Kind::EdgeTick, event.subject);
            break;
        case Kind::FlowStart: {
            Group& group = *static_cast<Group*>(event.subject);
            if (group.generator.nextStart() == event.time) {
                hosts_.startFlow(group, group.generator.take());
                hosts_.planStart(group);
            }
            break;
        }
        case Kind::GroupStop:
            hosts_.stopLongLivedFlows(*static_cast<Group*>(event.subject), 0);
            break;
        case Kind::Change:
            make(*static_cast<Scenario::Change*>(event.subject));
            break;
        case Kind::Sample:
            for (Link* link : sampled_) {
                network_.upToDate(*link, event.time).sample(event.time, recorder_);
            }
            monitor_.sample(event.time);
            flushPacketTrace();
            network_.agenda.set(event.time + sampleInterval_, Kind::Sample);
            break;
    }
}

}  // namespace embedded
