#include "embedded/Link.h"

#include "rcp/base/TimeText.h"

namespace embedded {
namespace {

std::unique_ptr<rcp::RouterScheme> schemeOf(const std::optional<Scenario::Module>& queue, const rcp::Registry& registry,
                                            std::uint64_t seed) {
    return queue ? registry.makeRouter(queue->scheme, queue->parameters, {seed, rcp::Stream::Router, queue->path})
                 : nullptr;
}

}  // namespace

Link::Link(const Scenario& scenario, std::size_t index, const rcp::Registry& registry, Pool<Packet>& pool,
           rcp::DeliveryTraces& traces)
    : index_(static_cast<std::uint32_t>(index)),
      delay_(scenario.links[index].parameters.time("delay")),
      queue_(schemeOf(scenario.links[index].queue, registry, scenario.seed)),
      meter_(scenario.links[index].module, scenario.warmup),
      isMeasured_(!scenario.links[index].module.empty()),
      pool_(pool),
      spec_(scenario.links[index]),
      seed_(scenario.seed) {
    if (index < scenario.graph.links.size() && scenario.graph.links[index].from < scenario.hostCount) {
        turns_ = std::make_unique<Turns>();
        queue_.keepAll();
    }
    readSettings();
    if (rcp::TracePlayer::isWantedBy(spec_.parameters)) {
        trace_ = std::make_unique<rcp::TracePlayer>(spec_.parameters, spec_.parameters.rate("ownDatarate"), traces);
        busyUntil_ = rcp::never;
        meter_.follow(*trace_);
    }
    isBare_ = !isMeasured_ && !trace_ && !turns_ && queue_.scheme() == nullptr && lossProbability_ == 0 &&
              spec_.parameters.number("packetCapacity") < 0 && spec_.parameters.number("dataCapacity") < 0;
    arrivesPlainly_ = !trace_;
}

[[gnu::flatten, gnu::noinline]] void Link::offer(rcp::Time now, Packet* packet) {
    if (isBare_) {
        wire_.add(sendBare(now, *packet), packet);
    } else {
        offerToQueue(now, packet);
    }
}

[[gnu::flatten, gnu::noinline]] void Link::transmitUntil(rcp::Time now) {
    while (isBehind(now)) {
        transmitNext(busyUntil_);
    }
}

[[gnu::cold, gnu::noinline]] void Link::workOut(Duration& duration, rcp::Bytes length) const {
    duration = {length, capacity().timeFor(length)};
}

void Link::traceWith(Tracer* tracer) {
    if (tracer != nullptr && spec_.parameters.hasFlag("inPacketTrace")) {
        tracer_ = tracer;
        arrivesPlainly_ = leavesPlainly_ = false;
    }
}

void Link::traceLoss(rcp::Time now, const Packet& packet) const {
    if (tracer_ != nullptr) {
        tracer_->note(now, rcp::PacketEvent::Loss, spec_.module, packet);
    }
}

[[gnu::cold, gnu::noinline]] void Link::noteArrival(rcp::Time now, Packet& packet) {
    followTrace(now);
    if (tracer_ != nullptr) {
        tracer_->noteArrival(now, spec_.module, packet, queue_.size());
    }
}

[[gnu::noinline]] void Link::followArrival(rcp::Time now, Packet& packet) {
    dropVictims(now);
    if (busyUntil_ <= now) {
        transmitNext(now);
        return;
    }
    meter_.queueChanged(now, queue_.size());
    if (tracer_ != nullptr) {
        tracer_->noteMark(now, spec_.module, packet);
    }
}

[[gnu::cold, gnu::noinline]] void Link::noteDeparture(rcp::Time now, Packet& packet) {
    packet.isLost = lossProbability_ > 0 && lossStream_->uniform() < lossProbability_;
    if (tracer_ != nullptr) {
        tracer_->noteMark(now, spec_.module, packet);
        tracer_->note(now, rcp::PacketEvent::Depart, spec_.module, packet, queue_.size());
    }
}

std::int64_t Link::waiting(rcp::Time now) const {
    if (!isBare_) {
        return queue_.size();
    }
    std::size_t sent = wire_.size();
    while (sent > 1 && wire_[sent - 2].arrival - delay_ > now) {
        --sent;
    }
    return static_cast<std::int64_t>(wire_.size() - sent);
}

void Link::readRate() {
    durations_ = {};
    queue_.setCapacity(spec_.parameters.rate("datarate"));
}

void Link::readSettings() {
    readRate();
    lossProbability_ = spec_.parameters.flag("down") ? 1 : spec_.parameters.number("randomLoss");
    if (lossProbability_ > 0 && !lossStream_) {
        lossStream_ = std::make_unique<rcp::Random>(seed_, rcp::Stream::RandomLoss, static_cast<int>(index_));
    }
    leavesPlainly_ = lossProbability_ == 0 && tracer_ == nullptr;
    queue_.setLimits(spec_.parameters);
}

[[gnu::cold, gnu::noinline]] void Link::drop(rcp::Time now, Packet* packet) {
    if (tracer_ != nullptr) {
        tracer_->note(now, rcp::PacketEvent::Drop, spec_.module, *packet);
    }
    discard(packet, pool_);
    meter_.dropped(now);
    meter_.queueChanged(now, queue_.size());
}

[[gnu::noinline]] void Link::dropVictims(rcp::Time now) {
    while (const auto victim = queue_.takeVictim()) {
        drop(now, *victim);
    }
}

void Link::followTrace(rcp::Time now) {
    if (!arrivesPlainly_ && trace_ && queue_.scheme() != nullptr) {
        queue_.setCapacity(trace_->capacityAt(now));
    }
}

bool Link::useChance(rcp::Time now) {
    if (queue_.size() == 0 || trace_->nextStart(now) > now) {
        return false;
    }
    followTrace(now);
    if (Packet* packet = takeNext(now)) {
        leave(now, packet);
        wire_.add(trace_->send(now, packet->view.length) + delay_, packet);
        meter_.sentByTrace(now);
    }
    return true;
}

rcp::Time Link::start(rcp::Time now) {
    if (trace_) {
        queue_.setCapacity(trace_->firstCapacity());
    }
    return queue_.scheme() != nullptr ? queue_.scheme()->start(now, queue_.state()) : rcp::never;
}

rcp::Time Link::tick(rcp::Time now) {
    catchUp(now);
    followTrace(now);
    try {
        return queue_.tick(now);
    } catch (const rcp::InputError& error) {
        throw rcp::InputError(spec_.queue->path + " at " + rcp::toText(now) + " s: " + error.what());
    }
}

bool Link::canChange(const std::string& name) const {
    return !isBare_ && name != "delay" && !(trace_ && name == "datarate") &&
           (spec_.parameters.has(name) || (spec_.queue && spec_.queue->parameters.has(name)));
}

void Link::change(rcp::Time now, const std::string& name, const rcp::Parameters::Value& value) {
    catchUp(now);
    if (spec_.parameters.has(name)) {
        const rcp::Rate before = capacity();
        spec_.parameters.set(name, value);
        name == "datarate" ? readRate() : readSettings();
        if (!trace_ && !(capacity() == before)) {
            followRate(now, before);
        }
    } else {
        spec_.queue->parameters.set(name, value);
        queue_.scheme()->reconfigure(spec_.queue->parameters);
    }
}

void Link::followRate(rcp::Time now, rcp::Rate from) {
    holdsPacket_ = from.isZero() ? holdsPacket_ : busyUntil_ > now;
    if (!holdsPacket_) {
        busyUntil_ = capacity().isZero() ? rcp::never : now;
        catchUp(now);
        return;
    }
    const rcp::Time left = rateChange_.timeLeft(busyUntil_ - now, from, capacity());
    busyUntil_ = std::min(now + left, rcp::never);
    wire_.retimeLast(busyUntil_ + delay_);
    meter_.retimed(now, left);
}

void Link::sample(rcp::Time now, rcp::Recorder& recorder) {
    catchUp(now);
    if (isMeasured_) {
        meter_.sample(now, recorder);
    }
    if (queue_.scheme() != nullptr) {
        followTrace(now);
        const std::string& module = spec_.queue->path;
        queue_.scheme()->report(now, queue_.state(),
                                [&](const char* name, double value) { recorder.sample(module, name, now, value); });
    }
}

void Link::finish(rcp::Time now, rcp::Recorder& recorder) {
    catchUp(now);
    if (isMeasured_) {
        meter_.finish(now, recorder);
    }
}

}  // namespace embedded
