#include "embedded/Link.h"

#include "rcp/Registry.h"

namespace embedded {
namespace {

std::unique_ptr<rcp::RouterScheme> schemeOf(const RunSpec::Element& spec, std::uint64_t seed) {
    if (!spec.own.has("scheme")) {
        return nullptr;
    }
    const rcp::Random random(seed, rcp::Stream::Router, spec.own.text("queueModule"));
    return rcp::makeRouterScheme(spec.own.text("scheme"), spec.scheme, random);
}

}  // namespace

Link::Link(std::size_t index, const RunSpec::Element& spec, rcp::Time warmup, std::uint64_t seed)
    : index_(index),
      delay_(spec.own.time("delay")),
      queue_(schemeOf(spec, seed)),
      spec_(spec),
      lossStream_(std::make_unique<rcp::Random>(seed, rcp::Stream::RandomLoss, static_cast<int>(index))) {
    if (spec.own.has("module")) {
        meter_.emplace(spec.own.text("module"), warmup);
    }
    readSettings();
    isBare_ = !meter_ && queue_.scheme() == nullptr && lossProbability_ == 0 && spec.own.number("packetCapacity") < 0 &&
              spec.own.number("dataCapacity") < 0;
}

void Link::readSettings() {
    lastLength_ = 0;
    queue_.setCapacity(spec_.own.rate("datarate"));
    lossProbability_ = spec_.own.flag("down") ? 1 : spec_.own.number("randomLoss");
    queue_.setLimits(spec_.own);
}

void Link::drop(rcp::Time now, Packet* packet, Pool<Packet>& pool) {
    pool.give(packet);
    if (meter_) {
        meter_->dropped(now);
        meter_->queueChanged(now, queue_.size());
    }
}

rcp::Time Link::start(rcp::Time now) {
    return queue_.scheme() != nullptr ? queue_.scheme()->start(now, queue_.state()) : rcp::never;
}

rcp::Time Link::tick(rcp::Time now) {
    catchUp(now);
    return queue_.scheme()->tick(now, queue_.state());
}

void Link::change(rcp::Time now, const std::string& name, double value) {
    catchUp(now);
    if (spec_.own.has(name)) {
        const rcp::Rate before = capacity();
        spec_.own.set(name, value);
        readSettings();
        if (!(capacity() == before)) {
            followRate(now, before);
        }
    } else {
        spec_.scheme.set(name, value);
        queue_.scheme()->reconfigure(spec_.scheme);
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
    wire_[wire_.size() - 1].arrival = busyUntil_ + delay_;
    if (meter_) {
        meter_->retimed(now, left);
    }
}

void Link::sample(rcp::Time now, rcp::Recorder& recorder) {
    catchUp(now);
    if (meter_) {
        meter_->sample(now, recorder);
    }
    if (queue_.scheme() != nullptr) {
        const std::string& module = spec_.own.text("queueModule");
        queue_.scheme()->report(now, queue_.state(),
                                [&](const char* name, double value) { recorder.sample(module, name, now, value); });
    }
}

void Link::finish(rcp::Time now, rcp::Recorder& recorder) {
    catchUp(now);
    if (meter_) {
        meter_->finish(now, recorder);
    }
}

}  // namespace embedded
