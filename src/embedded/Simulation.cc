#include "embedded/Simulation.h"

#include "rcp/Registry.h"
#include "rcp/base/TimeText.h"

namespace embedded {

using Kind = TimerQueue::Kind;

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

std::uint64_t seedOf(const RunSpec& spec) {
    return static_cast<std::uint64_t>(spec.run.integer("seed"));
}

}  // namespace

Simulation::Simulation(const RunSpec& spec, rcp::Recorder& recorder)
    : recorder_(recorder),
      end_(spec.run.time("end")),
      sampleInterval_(rcp::sampleInterval(spec.run.time("sampleInterval"), end_)),
      network_(spec.links, spec.run.time("warmup"), seedOf(spec)),
      monitor_(recorder, {spec.run.time("warmup"), sampleInterval_, spec.run.text("flowsFile"),
                          spec.run.text("monitorModule"), spec.run}),
      hosts_(network_, monitor_),
      changes_(spec.changes) {
    for (rcp::Parameters& change : changes_) {
        network_.timers.add(change.time("time"), Kind::Change, &change);
    }
    for (Link& link : network_.links) {
        monitor_.addLink(link.capacity());
        network_.timers.add(link.start(network_.now), Kind::LinkTick, &link);
    }
    for (const RunSpec::Element& group : spec.groups) {
        addGroup(group, seedOf(spec));
    }
    network_.timers.add(sampleInterval_, Kind::Sample);
}

void Simulation::addGroup(const RunSpec::Element& spec, std::uint64_t seed) {
    const rcp::Parameters& own = spec.own;
    rcp::FlowMonitor::Path path{indicesIn(own.text("dataRoute")), {}, own.rate("loadCapacity")};
    for (const std::size_t link : path.links) {
        path.delay += network_.links.at(link).delay();
    }
    monitor_.addGroup(own.text("module"), own, path);

    const std::size_t index = groups_.size();
    groups_.push_back({index,
                       rcp::makeSenderScheme(own.text("scheme"), spec.scheme, own,
                                             {seed, rcp::Stream::Sender, own.text("schemeModule")}),
                       {own, {path.firstLink, path.delay}, seed, static_cast<int>(index), flowDelayOf(own)},
                       own.integer("packetLength"),
                       own.rate("rate"),
                       routeOver(path.links),
                       routeOver(indicesIn(own.text("ackRoute"))),
                       {},
                       {},
                       {}});
    Group& group = groups_.back();
    if (own.has("edge")) {
        group.edge = rcp::makeEdgeScheme(own.text("edge"), spec.edge, static_cast<int>(index), path.delay,
                                         {seed, rcp::Stream::Edge, static_cast<int>(index)});
        group.edgeFlow.group = &group;
        monitor_.addEdge(index, *group.edge);
        network_.timers.add(network_.now, Kind::EdgeTick, &group);
    }
    hosts_.planStart(group);
    network_.timers.add(own.timeOrNever("stopTime"), Kind::GroupStop, &group);
}

std::vector<Link*> Simulation::routeOver(const std::vector<std::size_t>& indices) {
    std::vector<Link*> route;
    route.reserve(indices.size() + 1);
    for (const std::size_t index : indices) {
        route.push_back(&network_.links.at(index));
    }
    route.push_back(nullptr);
    return route;
}

void Simulation::run(const Progress& progress) {
    constexpr int steps = 100;
    try {
        // Freed before the handler, which needs a little for its message.
        const std::string reserve(1U << 16U, ' ');
        for (int step = 1; step <= steps; ++step) {
            runUntil(step == steps ? end_ : end_ / steps * step);
            if (progress) {
                progress(static_cast<double>(step) / steps);
            }
        }
    } catch (const std::bad_alloc&) {
        reportFullMemory();
    }
    for (Link& link : network_.links) {
        link.finish(end_, recorder_);
    }
    monitor_.finish(end_);
    if (!network_.accountsForAllPackets()) {
        throw std::logic_error("the engine has lost track of a packet, so its results cannot be trusted");
    }
}

void Simulation::runUntil(rcp::Time end) {
    for (;;) {
        const rcp::Time arrival = network_.nextArrival();
        if (network_.timers.hasBefore(std::min(arrival, end + rcp::Time{1}))) {
            const TimerQueue::Timer timer = network_.timers.take();
            network_.now = timer.time;
            handle(timer);
            continue;
        }
        if (arrival > end) {
            return;
        }
        network_.now = arrival;
        Link& link = network_.nextLink();
        if (Packet* packet = network_.takeArrival(link); packet->isLost) {
            network_.packets.give(packet);
        } else if (*packet->nextHop != nullptr) {
            network_.forward(packet);
        } else {
            hosts_.expect(link);
            hosts_.receive(packet);
        }
    }
}

void Simulation::reportFullMemory() const {
    const Link& longest = *std::max_element(network_.links.begin(), network_.links.end(),
                                            [](const Link& a, const Link& b) { return a.waiting() < b.waiting(); });
    throw std::runtime_error("out of memory after " +
                             rcp::toText(std::chrono::ceil<std::chrono::milliseconds>(network_.now)) + " s, with " +
                             std::to_string(longest.waiting()) + " packets waiting at " + longest.name());
}

void Simulation::apply(const rcp::Parameters& change) {
    if (change.has("link")) {
        Link& link = network_.links.at(static_cast<std::size_t>(change.integer("link")));
        network_.change(link, change.text("name"), change.number("value"));
        if (change.text("name") == "datarate") {
            monitor_.linkChanged(network_.now, link.index(), link.capacity());
        }
    } else if (change.text("name") == "numFlows") {
        Group& group = groups_.at(static_cast<std::size_t>(change.integer("group")));
        const rcp::Time planned = group.generator.nextStart();
        hosts_.stopLongLivedFlows(group, group.generator.setLongLived(network_.now, change.integer("value")));
        hosts_.planStart(group, planned);
    } else {
        throw std::runtime_error("a group's " + change.text("name") + " cannot be changed during a run");
    }
}

void Simulation::handle(const TimerQueue::Timer& timer) {
    switch (timer.kind) {
        case Kind::FlowWake:
            hosts_.wake(*static_cast<Flow*>(timer.subject));
            break;
        case Kind::DelayedAck:
            hosts_.sendDelayedAck(*static_cast<Flow*>(timer.subject));
            break;
        case Kind::DelayedPacket:
            --network_.delayedPackets;
            network_.forward(static_cast<Packet*>(timer.subject));
            break;
        case Kind::LinkTick:
            network_.timers.add(static_cast<Link*>(timer.subject)->tick(timer.time), Kind::LinkTick, timer.subject);
            break;
        case Kind::EdgeTick:
            network_.timers.add(hosts_.tickEdge(*static_cast<Group*>(timer.subject)), Kind::EdgeTick, timer.subject);
            break;
        case Kind::FlowStart: {
            Group& group = *static_cast<Group*>(timer.subject);
            if (group.generator.nextStart() == timer.time) {
                hosts_.startFlow(group, group.generator.take());
                hosts_.planStart(group);
            }
            break;
        }
        case Kind::GroupStop:
            hosts_.stopLongLivedFlows(*static_cast<Group*>(timer.subject), 0);
            break;
        case Kind::Change:
            apply(*static_cast<rcp::Parameters*>(timer.subject));
            break;
        case Kind::Sample:
            for (Link& link : network_.links) {
                link.sample(timer.time, recorder_);
            }
            monitor_.sample(timer.time);
            network_.timers.add(timer.time + sampleInterval_, Kind::Sample);
            break;
    }
}

}  // namespace embedded
