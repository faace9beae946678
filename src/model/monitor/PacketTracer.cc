#include "model/monitor/PacketTracer.h"

#include <inet/common/Simsignals.h>
#include <inet/linklayer/ppp/Ppp.h>
#include <inet/networklayer/ipv4/Ipv4.h>

#include <filesystem>

#include "model/queue/QueuedPacket.h"
#include "model/queue/SchemeQueue.h"
#include "model/support/Convert.h"
#include "model/support/Settings.h"

namespace rcpsim {

using namespace inet;
using rcp::PacketEvent;

namespace {

/// Beside the run's scalar file, and named like it.
std::string fileOfRun() {
    std::filesystem::path file = getEnvir()->getConfig()->getAsFilename(cConfigOption::get("output-scalar-file"));
    std::filesystem::create_directories(std::filesystem::absolute(file).parent_path());
    return file.replace_extension(".packets.csv").string();
}

}  // namespace

std::unique_ptr<PacketTracer> PacketTracer::wantedBy(cModule& network, const rcp::Parameters& monitor) {
    for (int group = 0; group < network.getSubmoduleVectorSize("group"); ++group) {
        if (!rcp::flowsToTrace(parametersOf(*network.getSubmodule("group", group))).empty()) {
            return std::make_unique<PacketTracer>(network, monitor);
        }
    }
    return nullptr;
}

PacketTracer::PacketTracer(cModule& network, const rcp::Parameters& monitor) : trace(fileOfRun(), monitor) {
    for (const simsignal_t signal : {SchemeQueue::packetOfferedSignal, packetPushStartedSignal, packetSentToLowerSignal,
                                     packetDroppedSignal, packetSentToUpperSignal}) {
        network.subscribe(signal, this);
    }
}

void PacketTracer::addLink(cModule& interface) {
    links_[&interface] = {interface.getFullPath(), interface.par("inPacketTrace").boolValue(),
                          check_and_cast<queueing::IPacketQueue*>(interface.getSubmodule("queue"))};
}

void PacketTracer::receiveSignal(cComponent* source, simsignal_t signal, cObject* object, cObject* /*details*/) {
    const auto* packet = dynamic_cast<const Packet*>(object);
    const auto found = packet == nullptr ? packets_.end() : packets_.find(packet->getTreeId());
    if (found == packets_.end()) {
        return;
    }
    Followed& followed = found->second;
    const Link* link = linkAround(source);
    const bool isPpp = dynamic_cast<Ppp*>(source) != nullptr;
    const bool leaves = signal == packetSentToLowerSignal && isPpp;
    const bool isInQueue = !isPpp && signal != packetSentToUpperSignal && signal != packetSentToLowerSignal;
    if (link != nullptr && (leaves || isInQueue)) {
        noteAt(*link, followed, *packet, leaves);
    }
    if (signal == packetDroppedSignal) {
        note(followed, isPpp ? PacketEvent::Loss : PacketEvent::Drop);
        packets_.erase(found);
    } else if (signal == packetSentToUpperSignal && dynamic_cast<Ipv4*>(source) != nullptr) {
        followed.flow->arrived({followed.label, followed.view});
        packets_.erase(found);
    }
}

const PacketTracer::Link* PacketTracer::linkAround(cComponent* source) const {
    for (; source != nullptr; source = source->getParentModule()) {
        if (const auto found = links_.find(source); found != links_.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

void PacketTracer::noteAt(const Link& link, Followed& followed, const Packet& packet, bool leaves) {
    // Each part of a compound queue tells of an arrival, and some of INET's queues do not at all. So any word counts.
    if (std::exchange(followed.link, &link) != &link) {
        note(followed, PacketEvent::Arrive, link.queue->getNumPackets());
    }
    const bool wasMarked = followed.view.ecn == rcp::Ecn::Marked;
    followed.view = QueuedPacket::of(packet, false).view;
    // By now it has its framing.
    followed.view.length -= leaves ? rcp::wire::pppFraming : 0;
    if (followed.view.ecn == rcp::Ecn::Marked && !wasMarked) {
        note(followed, PacketEvent::Mark);
    }
    if (leaves) {
        note(followed, PacketEvent::Depart, link.queue->getNumPackets());
    }
}

void PacketTracer::note(const Followed& followed, PacketEvent event, std::int64_t queue) {
    if (followed.link != nullptr && followed.link->isTraced) {
        trace.add({now(), event, followed.link->module, followed.label, followed.view, queue});
    }
}

}  // namespace rcpsim
