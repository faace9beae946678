#include "embedded/Hosts.h"

namespace embedded {

using Kind = Packet::Kind;

namespace {

// Packets are filled in where they lie. Copying a struct whose fields were just written stalls the processor.
void describe(rcp::PacketView& view, rcp::Bytes length, std::uint64_t flow, rcp::Ecn ecn) {
    view.length = length;
    view.flow = flow;
    view.ecn = ecn;
    view.isExpedited = false;
    view.usesEct1 = false;
    view.opensFlow = false;
    view.header.clear();
}

}  // namespace

void Hosts::startFlow(Group& group, const rcp::FlowSpec& spec) {
    Flow& flow = *flows_.take();
    flow.group = &group;
    flow.id = ++flowsStarted_;
    flow.firstTimer = network_.agenda.nextOrder();
    flow.isOver = false;
    flow.route = routeFor(group, spec);
    flow.number = static_cast<std::uint32_t>(group.flowsStarted++);
    flow.isTraced = network_.tracer && network_.tracer->trace.follows(group.index, flow.number);
    const Routes::Route& route = routes_[flow.route];
    if (spec.isLongLived()) {
        group.longLived.push_back(&flow);
    }
    if (group.scheme.isDatagram()) {
        flow.datagrams = std::make_unique<rcp::OnOffSchedule>(group.scheme.makeDatagrams());
        flow.record = monitor_.flowStarted(route.number, spec, flow.datagrams->onShare() * group.datagramRate);
        sendDatagram(flow);
        return;
    }
    flow.record = monitor_.flowStarted(route.number, spec);
    flow.receiver = rcp::Receiver(group.scheme, group.scheme.format);
    flow.sender = rcp::Sender(group.scheme);
    sendSyn(flow);
}

std::uint32_t Hosts::routeFor(Group& group, const rcp::FlowSpec& spec) {
    if (group.allGoAlike) {
        return group.example;
    }
    const rcp::Ways ways = group.paths.waysOf(spec.ends, group.flowsStarted);
    return routes_.add(ways, monitor_.routeForFlow(network_.now, group.index, ways.data, ways.returnDelay));
}

[[gnu::noinline]] void Hosts::planStart(Group& group, rcp::Time planned) {
    if (group.generator.nextStart() != planned) {
        network_.agenda.set(group.generator.nextStart(), Event::Kind::FlowStart, &group);
    }
}

void Hosts::stopLongLivedFlows(Group& group, std::size_t keep) {
    for (; group.longLived.size() > keep; group.longLived.pop_back()) {
        monitor_.longLivedFlowStopped(network_.now, group.longLived.back()->record);
        endFlow(*group.longLived.back());
    }
}

[[gnu::flatten, gnu::noinline]] void Hosts::takeAnswer(Packet* packet) {
    Flow& flow = *packet->flow;
    if (flow.isOver || packet->owesDelay) {
        takeUnusual(packet);
        return;
    }
    trace(rcp::PacketEvent::Deliver, *packet);
    tellSender(flow, *packet);
    network_.discard(packet);
    sendWhatIsDue(flow);
    if (const rcp::Fallback reason = flow.sender.takeFallback(); reason != rcp::Fallback::None) {
        monitor_.fellBack(network_.now, flow.record, reason);
    }
    if (flow.sender.acknowledged() == flow.record.spec.size) {
        endFlow(flow);
    }
}

[[gnu::noinline]] void Hosts::takeUnusual(Packet* packet) {
    Flow& flow = *packet->flow;
    if (flow.isOver) {
        trace(rcp::PacketEvent::Discard, *packet);
    } else if (std::exchange(packet->owesDelay, false)) {
        delay(packet);
        return;
    } else if (packet->kind == Kind::Datagram) {
        trace(rcp::PacketEvent::Deliver, *packet);
        monitor_.datagramDelivered(network_.now, flow.record, packet->queued);
    } else {
        flow.group->edge->probeArrived(network_.now, static_cast<int>(packet->ack.next));
    }
    network_.discard(packet);
}

void Hosts::resume(Packet* packet) {
    --network_.delayedPackets;
    passOn(packet);
}

void Hosts::giveTurns(Link& link) {
    link.catchUp(network_.now);
    while (Flow* flow = link.turns()->takeReleased()) {
        if (flow->sender.exists()) {
            sendWhatIsDue(*flow);
        } else if (flow->datagrams) {
            sendDatagram(*flow);
        }
    }
    planTurn(link);
}

[[gnu::noinline]] bool Hosts::isHeld(Flow& flow) {
    Link& link = **routes_[flow.route].data;
    link.catchUp(network_.now);
    if (!link.turns()->holds(flow)) {
        return false;
    }
    planTurn(link);
    return true;
}

void Hosts::planTurn(Link& link) {
    if (link.turns()->needsTimer(link.freeAt())) {
        network_.agenda.set(link.freeAt(), Event::Kind::HostTurn, &link);
    }
}

[[gnu::flatten, gnu::noinline]] void Hosts::wake(Flow& flow) {
    if (!isCurrent(flow, flow.wakeAt)) {
        return;
    }
    flow.wakeAt = rcp::never;
    if (!flow.sender.exists()) {
        sendDatagram(flow);
    } else if (flow.sender.isEstablished()) {
        sendWhatIsDue(flow);
    } else {
        sendSyn(flow);
    }
}

void Hosts::sendDelayedAck(Flow& flow) {
    if (!isCurrent(flow, flow.ackTimerAt)) {
        return;
    }
    flow.ackTimerAt = rcp::never;
    if (flow.receiver.ackDue() <= network_.now) {
        answer(flow, newPacket(flow), Kind::Ack);
    } else {
        setAckTimer(flow);
    }
}

rcp::Time Hosts::tickEdge(Group& group) {
    return group.edge->tick(network_.now, [&](const rcp::Probe& probe) {
        Packet* packet = newPacket(group.edgeFlow);
        packet->kind = Kind::EdgeProbe;
        describe(packet->view, probe.length, 0, rcp::Ecn::NotCapable);
        packet->view.isExpedited = probe.isExpedited;
        packet->ack.next = probe.number;
        launch(group.edgeFlow, packet, routes_[group.edgeFlow.route].data);
    });
}

[[gnu::flatten, gnu::noinline]] void Hosts::takeRequest(Packet* packet) {
    Flow& flow = *packet->flow;
    if (flow.isOver || packet->owesDelay || packet->kind == Kind::Datagram || packet->kind == Kind::EdgeProbe) {
        takeUnusual(packet);
        return;
    }
    rcp::EdgeScheme* edge = flow.group->edge.get();
    if (edge != nullptr && packet->kind == Kind::Data && !edge->leave(network_.now, flow.id, packet->ack.next)) {
        dropAtEdge(packet);
        return;
    }
    trace(rcp::PacketEvent::Deliver, *packet);
    rcp::Receiver& receiver = flow.receiver;
    receiver.hear(network_.now, packet->view.header);
    if (packet->kind == Kind::Data) {
        takeData(flow, *packet);
        if (receiver.ackDue() > network_.now) {
            setAckTimer(flow);
            network_.discard(packet);
            return;
        }
    }
    answer(flow, packet, packet->kind == Kind::Syn ? Kind::SynAck : Kind::Ack);
}

void Hosts::takeData(Flow& flow, const Packet& packet) {
    const rcp::Sequence sequence = packet.ack.next;
    flow.receiver.hearEcn(packet.view.ecn, packet.windowWasReduced, flow.group->packetLength);
    if (flow.receiver.receive(network_.now, {sequence, sequence + 1}) > 0 &&
        monitor_.packetDelivered(network_.now, flow.record, sequence, packet.queued)) {
        followCompletion(flow);
    }
}

[[gnu::noinline]] void Hosts::followCompletion(const Flow& flow) {
    Group& group = *flow.group;
    const rcp::Time planned = group.generator.nextStart();
    group.generator.completed(network_.now, flow.record.spec);
    planStart(group, planned);
}

void Hosts::answer(Flow& flow, Packet* packet, Kind kind) {
    const rcp::SenderScheme& scheme = flow.group->scheme;
    packet->kind = kind;
    flow.receiver.writeAck(packet->ack, scheme.options.sack);
    const rcp::Bytes options =
        kind == Kind::SynAck ? rcp::wire::synOptions(scheme.options) : rcp::wire::ackOptions(packet->ack);
    // To a router the way back is another flow.
    describe(packet->view, rcp::wire::emptySegment(scheme.format) + options, ~flow.id, rcp::Ecn::NotCapable);
    flow.receiver.addEcho(packet->view.header);
    packet->view.length += rcp::wire::hopsLength(packet->view.header);
    launch(flow, packet, routes_[flow.route].acks);
}

[[gnu::noinline]] void Hosts::setAckTimer(Flow& flow) {
    if (flow.ackTimerAt == rcp::never) {
        flow.ackTimerAt = flow.receiver.ackDue();
        network_.agenda.set(flow.ackTimerAt, Event::Kind::DelayedAck, nullptr, &flow);
    }
}

void Hosts::tellSender(Flow& flow, Packet& packet) {
    rcp::Sender& sender = flow.sender;
    if (packet.kind == Kind::Ack) {
        packet.ack.isDuplicate = packet.ack.next == sender.acknowledged() && sender.sent() > sender.acknowledged();
        if (rcp::EdgeScheme* edge = flow.group->edge.get()) {
            packet.ack.echoesMark = edge->returnAck(network_.now, flow.id, packet.ack.echoesMark);
        }
        sender.acknowledge(network_.now, packet.ack, packet.view.header);
    } else if (!sender.isEstablished()) {
        sender.establish(network_.now, packet.view.header, flow.group->packetLength, flow.group->scheme.options);
    }
}

[[gnu::noinline]] void Hosts::sendSyn(Flow& flow) {
    wakeAt(flow, network_.now + flow.sender.sendSyn(network_.now));
    const rcp::SenderScheme& scheme = flow.group->scheme;
    send(flow, Kind::Syn, rcp::wire::emptySegment(scheme.format) + rcp::wire::synOptions(scheme.options));
}

[[gnu::noinline]] void Hosts::sendDatagram(Flow& flow) {
    if (waitsForHost(flow)) {
        return;
    }
    const Group& group = *flow.group;
    const rcp::Time gap = std::max(group.datagramRate.timeFor(group.packetLength), rcp::Time{1});
    wakeAt(flow, network_.now + flow.datagrams->wait(gap));
    send(flow, Kind::Datagram, group.packetLength);
}

void Hosts::sendWhatIsDue(Flow& flow) {
    using Action = rcp::Sender::Step::Action;
    rcp::Sender& sender = flow.sender;
    const Group& group = *flow.group;
    while (!waitsForHost(flow)) {
        const rcp::Sequence waiting = flow.record.spec.size - sender.sent();
        rcp::Sender::Step step = sender.poll(network_.now, waiting > 0 ? group.packetLength : 0, waiting);
        if (step.action == Action::Wait) {
            wakeAt(flow, step.wakeAt);
            return;
        }
        if (step.action == Action::SendProbe) {
            sendProbe(flow);
            continue;
        }
        sendData(flow, step);
    }
    sender.waitForHost(network_.now);
}

[[gnu::noinline]] void Hosts::sendProbe(Flow& flow) {
    send(flow, Kind::Probe, rcp::wire::emptySegment(flow.group->scheme.format));
}

void Hosts::sendData(Flow& flow, rcp::Sender::Step& step) {
    const Group& group = *flow.group;
    if (!group.edge ||
        group.edge->enter(network_.now, {flow.id, group.packetLength, step.ecn, step.windowWasReduced})) {
        send(flow, Kind::Data, group.packetLength, step);
    } else if (flow.isTraced) {
        Packet* packet = make(flow, Kind::Data, group.packetLength, step);
        trace(rcp::PacketEvent::Send, *packet);
        dropAtEdge(packet);
    }
    monitor_.packetSent(network_.now, flow.record, step.sequence, [&] { return flow.sender.reading(); });
    if (step.followsTimeout) {
        monitor_.timedOut(network_.now, flow.record);
    }
}

[[gnu::cold, gnu::noinline]] void Hosts::dropAtEdge(Packet* packet) {
    trace(rcp::PacketEvent::Drop, *packet, packet->flow->group->edgeModule);
    network_.discard(packet);
}

Packet* Hosts::make(Flow& flow, Kind kind, rcp::Bytes length, const rcp::Sender::Step& step) {
    Packet* packet = newPacket(flow);
    packet->kind = kind;
    packet->windowWasReduced = step.windowWasReduced;
    describe(packet->view, length, flow.id, step.ecn);
    packet->view.usesEct1 = step.usesEct1;
    if (flow.group->scheme.format != nullptr) {
        packet->view.header.replaceWith([&] { return flow.sender.header(network_.now); });
        packet->view.length += rcp::wire::hopsLength(packet->view.header);
        packet->view.opensFlow = kind == Kind::Syn;
    }
    packet->ack.next = step.sequence;
    return packet;
}

void Hosts::send(Flow& flow, Kind kind, rcp::Bytes length, const rcp::Sender::Step& step) {
    Packet* packet = make(flow, kind, length, step);
    if (flow.group->startsAtHosts && packet->takesTurns()) {
        ++flow.waitingAtHost;
    }
    launch(flow, packet, routes_[flow.route].data);
}

Packet* Hosts::newPacket(Flow& flow) {
    Packet* packet = network_.packets.take();
    packet->flow = &flow;
    packet->isLost = false;
    packet->queued = {};
    ++flow.packets;
    return packet;
}

// Before a host's link, a flow's own delay would count as its wait for a turn. So there it comes last.
void Hosts::launch(const Flow& flow, Packet* packet, Link* const* route) {
    trace(rcp::PacketEvent::Send, *packet);
    const bool hasDelay = flow.record.spec.delay > rcp::Time::zero();
    packet->nextHop = route;
    packet->owesDelay = hasDelay && flow.group->startsAtHosts;
    if (hasDelay && !packet->owesDelay) {
        delay(packet);
    } else {
        network_.forward(packet);
    }
}

[[gnu::noinline]] void Hosts::delay(Packet* packet) {
    ++network_.delayedPackets;
    network_.agenda.set(network_.now + packet->flow->record.spec.delay, Event::Kind::DelayedPacket, packet);
}

// A timer that is due too early just polls again, which is cheaper than moving it on every ACK.
void Hosts::wakeAt(Flow& flow, rcp::Time time) {
    if (time < flow.wakeAt) {
        flow.wakeAt = time;
        network_.agenda.set(time, Event::Kind::FlowWake, nullptr, &flow);
    }
}

[[gnu::noinline]] void Hosts::endFlow(Flow& flow) {
    if (flow.group->edge) {
        flow.group->edge->flowEnded(flow.id);
    }
    flow.isOver = true;
    flow.wakeAt = flow.ackTimerAt = rcp::never;
    flow.sender = {};
    flow.datagrams.reset();
    // Looking at two for each that can join keeps the list short.
    for (int look = 0; look < 2 && !draining_.empty(); ++look) {
        Flow& older = *draining_.front();
        draining_.pop();
        recycle(older);
    }
    recycle(flow);
}

void Hosts::recycle(Flow& flow) {
    if (flow.packets > 0) {
        draining_.push(&flow);
        return;
    }
    if (!flow.group->allGoAlike) {
        routes_.remove(flow.route);
    }
    flows_.give(&flow);
}

}  // namespace embedded
