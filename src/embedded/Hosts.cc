#include "embedded/Hosts.h"

namespace embedded {

using Kind = Packet::Kind;

void Hosts::startFlow(Group& group, const rcp::FlowSpec& spec) {
    Flow& flow = *flows_.take();
    flow.group = &group;
    flow.record = monitor_.flowStarted(group.index, spec);
    flow.id = ++flowsStarted_;
    if (spec.isLongLived()) {
        group.longLived.push_back(&flow);
    }
    if (group.scheme.isDatagram) {
        sendDatagram(flow);
        return;
    }
    flow.receiver = {};
    flow.sender.emplace(group.scheme);
    sendSyn(flow);
}

void Hosts::stopLongLivedFlows(Group& group, std::size_t keep) {
    for (; group.longLived.size() > keep; group.longLived.pop_back()) {
        monitor_.longLivedFlowStopped(network_.now, group.longLived.back()->record);
        endFlow(*group.longLived.back());
    }
}

void Hosts::receive(Packet* packet) {
    Flow& flow = *packet->flow;
    if (packet->generation != flow.generation) {
        network_.packets.give(packet);
    } else if (packet->kind == Kind::Datagram) {
        monitor_.packetDelivered(network_.now, flow.record);
        network_.packets.give(packet);
    } else if (packet->kind == Kind::SynAck || packet->kind == Kind::Ack) {
        takeAnswer(flow, *packet);
        network_.packets.give(packet);
        sendWhatIsDue(flow);
        if (const rcp::Fallback reason = flow.sender->takeFallback(); reason != rcp::Fallback::None) {
            monitor_.fellBack(network_.now, flow.record, reason);
        }
        if (flow.sender->acknowledged() == flow.record.spec.size) {
            endFlow(flow);
        }
    } else {
        answer(flow, packet);
    }
}

void Hosts::wake(Flow& flow) {
    if (flow.wakeAt != network_.now) {
        return;
    }
    flow.wakeAt = rcp::never;
    if (!flow.sender) {
        sendDatagram(flow);
    } else if (flow.sender->isEstablished()) {
        sendWhatIsDue(flow);
    } else {
        sendSyn(flow);
    }
}

void Hosts::answer(Flow& flow, Packet* packet) {
    rcp::Receiver& receiver = flow.receiver;
    receiver.hear(packet->view.header);
    const rcp::Sequence sequence = packet->ack.next;
    if (packet->kind == Kind::Data && receiver.receive({sequence, sequence + 1}) > 0) {
        monitor_.packetDelivered(network_.now, flow.record);
    }
    const bool isSyn = packet->kind == Kind::Syn;
    packet->kind = isSyn ? Kind::SynAck : Kind::Ack;
    packet->ack = receiver.ack();
    packet->view.header = receiver.withEcho();
    // To a router the way back is another flow.
    packet->view.flow = ~flow.id;
    packet->view.length = rcp::wire::emptySegment(packet->view.headerKind) +
                          (isSyn ? rcp::wire::synOptions : rcp::wire::sackOption(packet->ack.blockCount));
    launch(flow, packet, flow.group->ackRoute);
}

void Hosts::takeAnswer(Flow& flow, const Packet& packet) {
    rcp::Sender& sender = *flow.sender;
    if (packet.kind == Kind::Ack) {
        sender.acknowledge(network_.now, packet.ack, packet.view.header);
    } else if (!sender.isEstablished()) {
        sender.establish(network_.now, packet.view.header, flow.group->packetLength);
    }
}

void Hosts::sendSyn(Flow& flow) {
    wakeAt(flow, network_.now + flow.sender->sendSyn(network_.now));
    send(flow, Kind::Syn, rcp::wire::emptySegment(flow.group->scheme.headerKind) + rcp::wire::synOptions, 0);
}

void Hosts::sendDatagram(Flow& flow) {
    const Group& group = *flow.group;
    wakeAt(flow, network_.now + std::max(group.datagramRate.timeFor(group.packetLength), rcp::Time{1}));
    send(flow, Kind::Datagram, group.packetLength, 0);
}

void Hosts::sendWhatIsDue(Flow& flow) {
    using Action = rcp::Sender::Step::Action;
    rcp::Sender& sender = *flow.sender;
    const Group& group = *flow.group;
    for (;;) {
        const bool hasNewData = sender.sent() < flow.record.spec.size;
        const rcp::Sender::Step step = sender.poll(network_.now, hasNewData ? group.packetLength : 0);
        if (step.action == Action::Wait) {
            wakeAt(flow, step.wakeAt);
            return;
        }
        if (step.action == Action::SendProbe) {
            send(flow, Kind::Probe, rcp::wire::emptySegment(group.scheme.headerKind), 0);
            continue;
        }
        send(flow, Kind::Data, group.packetLength, step.sequence);
        if (flow.record.isWatched()) {
            monitor_.packetSent(network_.now, flow.record, sender, step.sequence);
        }
    }
}

void Hosts::send(Flow& flow, Kind kind, rcp::Bytes length, rcp::Sequence sequence) {
    Packet* packet = network_.packets.take();
    packet->flow = &flow;
    packet->generation = flow.generation;
    packet->kind = kind;
    packet->view = {length, flow.group->scheme.headerKind, flow.sender ? flow.sender->header() : rcp::Header{},
                    flow.id};
    packet->ack.next = sequence;
    launch(flow, packet, flow.group->dataRoute);
}

void Hosts::launch(const Flow& flow, Packet* packet, const std::vector<Link*>& route) {
    packet->nextHop = route.data();
    if (flow.record.spec.delay == rcp::Time::zero()) {
        network_.forward(packet);
    } else {
        network_.timers.add(network_.now + flow.record.spec.delay, TimerQueue::Kind::DelayedPacket, packet);
    }
}

// A timer that is due too early just polls again, which is cheaper than moving it on every ACK.
void Hosts::wakeAt(Flow& flow, rcp::Time time) {
    if (time < flow.wakeAt) {
        flow.wakeAt = time;
        network_.timers.add(time, TimerQueue::Kind::FlowWake, &flow);
    }
}

void Hosts::endFlow(Flow& flow) {
    ++flow.generation;
    flow.wakeAt = rcp::never;
    flow.sender.reset();
    flows_.give(&flow);
}

}  // namespace embedded
