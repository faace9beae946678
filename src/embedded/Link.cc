#include "embedded/Link.h"

#include <limits>

#include "rcp/Registry.h"

namespace embedded {
namespace {

std::int64_t limit(const rcp::Parameters& link, const std::string& name) {
    const double value = link.number(name);
    return value < 0 ? std::numeric_limits<std::int64_t>::max() : static_cast<std::int64_t>(value);
}

}  // namespace

Link::Link(std::size_t index, const RunSpec::Element& spec, rcp::Time warmup)
    : index_(index),
      capacity_(spec.own.rate("datarate")),
      delay_(spec.own.time("delay")),
      packetCapacity_(limit(spec.own, "packetCapacity")),
      dataCapacity_(limit(spec.own, "dataCapacity")) {
    if (spec.own.has("module")) {
        meter_.emplace(spec.own.text("module"), warmup);
    }
    if (spec.own.has("scheme")) {
        scheme_ = rcp::makeRouterScheme(spec.own.text("scheme"), spec.scheme);
        queueModule_ = spec.own.text("queueModule");
    }
}

void Link::transmitNext() {
    Packet* packet = waiting_.front();
    waiting_.pop();
    backlog_ -= packet->view.length;
    if (meter_) {
        meter_->queueChanged(busyUntil_, static_cast<std::int64_t>(waiting_.size()));
    }
    transmit(busyUntil_, packet);
}

rcp::Time Link::start(rcp::Time now) {
    return scheme_ ? scheme_->start(now, {capacity_, backlog_}) : rcp::never;
}

rcp::Time Link::tick(rcp::Time now) {
    catchUp(now);
    return scheme_->tick(now, {capacity_, backlog_});
}

void Link::sample(rcp::Time now, rcp::Recorder& recorder) {
    catchUp(now);
    if (meter_) {
        meter_->sample(now, recorder);
    }
    if (scheme_) {
        scheme_->report([&](const char* name, double value) { recorder.sample(queueModule_, name, now, value); });
    }
}

void Link::finish(rcp::Time now, rcp::Recorder& recorder) {
    catchUp(now);
    if (meter_) {
        meter_->finish(now, recorder);
    }
}

}  // namespace embedded
