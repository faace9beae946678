#include "rcp/measure/FairnessMeter.h"

#include <utility>

namespace rcp {

// A window ends with the warm-up period, so that none lies across its end.
FairnessMeter::FairnessMeter(Recorder& recorder, const std::string& module, const Parameters& parameters, Time warmup,
                             FairlyServed fairlyServed)
    : recorder_(recorder),
      module_(module),
      warmup_(warmup),
      timescale_(parameters.time("timescale")),
      tolerance_(parameters.number("convergenceTolerance")),
      fairlyServed_(std::move(fairlyServed)),
      windowEnd_(warmup % timescale_),
      all_(module),
      clock_(parameters.time("convergenceHold")) {}

void FairnessMeter::addGroup(const std::string& module, double packetBits) {
    groups_.push_back({JainSeries(module), packetBits, module});
}

int FairnessMeter::flowStarted(Time now, std::size_t group, std::size_t route, Time rtt) {
    running_.push_back(flows_.size());
    inWindow_.push_back(0);
    Flow& flow = flows_.emplace_back();
    flow.group = group;
    flow.route = route;
    flow.rtt = rtt;
    flow.life.begin = now;
    flow.fairBits = -fairlyServed_(now, route);
    disturb(now);
    return static_cast<int>(running_.back());
}

// It is the newest flows that stop.
void FairnessMeter::flowStopped(Time now, int flow) {
    const auto index = static_cast<std::size_t>(flow);
    running_.erase(std::prev(std::find(running_.rbegin(), running_.rend(), index).base()));
    flows_[index].life.end = now;
    flows_[index].fairBits += fairlyServed_(now, flows_[index].route);
    countWindow(index);
    if (!running_.empty()) {
        disturb(now);
    }
}

void FairnessMeter::sample(Time now) {
    all_.sample(now, recorder_);
    for (Group& group : groups_) {
        group.series.sample(now, recorder_);
    }
}

void FairnessMeter::finish(Time now) {
    for (std::size_t index = 0; index < flows_.size(); ++index) {
        countWindow(index);
        const Flow& flow = flows_[index];
        if (const double seconds = flow.life.within({warmup_, now}).seconds(); seconds > 0) {
            const double rate = flow.measured * groups_[flow.group].packetBits / seconds;
            groups_[flow.group].series.addOverall(rate, flow.rtt);
            all_.addOverall(rate, flow.rtt);
        }
    }
    all_.finish(timescale_, recorder_);
    for (const Group& group : groups_) {
        group.series.finish(timescale_, recorder_);
    }
    recorder_.scalar(module_, "convergenceTime", clock_.seconds());
}

// The results are not a number for a group without such flows, and without the ideal.
void FairnessMeter::recordMaxMin(Time now) {
    for (const std::size_t index : running_) {
        flows_[index].fairBits += fairlyServed_(now, flows_[index].route);
    }
    std::vector<double> fairBits(groups_.size(), NAN);
    std::vector<double> deviations(groups_.size(), NAN);
    double largest = NAN;
    double flows = 0;
    double sum = 0;
    double squares = 0;
    for (const Flow& flow : flows_) {
        if (flow.life.within({warmup_, now}).seconds() > 0 && flow.fairBits > 0) {
            const double share = flow.measured * groups_[flow.group].packetBits / flow.fairBits;
            const double deviation = std::abs(share - 1);
            flows += 1;
            sum += share;
            squares += share * share;
            fairBits[flow.group] = std::fmax(fairBits[flow.group], 0) + flow.fairBits;
            deviations[flow.group] = std::fmax(deviations[flow.group], deviation);
            largest = std::fmax(largest, deviation);
        }
    }
    for (std::size_t group = 0; group < groups_.size(); ++group) {
        recorder_.scalar(groups_[group].module, "maxMinThroughput", fairBits[group] / Period{warmup_, now}.seconds());
        recorder_.scalar(groups_[group].module, "maxMinDeviation", deviations[group]);
    }
    recorder_.scalar(module_, "maxMinDeviation", largest);
    recorder_.scalar(module_, "maxMinIndex", squares > 0 ? sum * sum / (flows * squares) : NAN);
}

[[gnu::cold, gnu::noinline]] void FairnessMeter::closeWindow(Time now) {
    for (std::size_t i = 0; i < routes_.size(); ++i) {
        const double served = fairlyServed_(windowEnd_, i);
        routes_[i].fairInWindow = served - std::exchange(routes_[i].fairlyServed, served);
    }
    if (!running_.empty()) {
        checkConvergence(now);
        for (const std::size_t index : running_) {
            countWindow(index);
            if (windowEnd_ == warmup_) {
                flows_[index].fairBits = -routes_[flows_[index].route].fairlyServed;
            }
        }
        std::int64_t number = (windowEnd_ - warmup_) / timescale_;
        for (std::size_t level = 0; number > 0 && level < levels; ++level) {
            closeLevel(level);
            number = number % 2 == 0 ? number / 2 : 0;
        }
    }
    windowEnd_ += timescale_;
}

void FairnessMeter::checkConvergence(Time now) {
    if (!clock_.isRunning()) {
        return;
    }
    const bool isFair = std::all_of(running_.begin(), running_.end(), [&](std::size_t index) {
        const Flow& flow = flows_[index];
        const double bits = static_cast<double>(inWindow_[index]) * groups_[flow.group].packetBits;
        const double fair = routes_[flow.route].fairInWindow;
        return std::abs(bits - fair) <= tolerance_ * fair;
    });
    if (clock_.observe({windowEnd_ - timescale_, windowEnd_}, isFair)) {
        recorder_.sample(module_, "convergedAfter", now, clock_.seconds());
    }
}

// Only a flow that ran through the whole window counts in it.
void FairnessMeter::closeLevel(std::size_t level) {
    const Time begin = windowEnd_ - timescale_ * (std::int64_t{1} << level);
    for (const std::size_t index : running_) {
        Flow& flow = flows_[index];
        const double packets = std::exchange(flow.inLevel[level], 0);
        if (level + 1 < levels) {
            flow.inLevel[level + 1] += packets;
        }
        if (flow.life.begin <= begin) {
            Group& group = groups_[flow.group];
            group.series.add(packets * group.packetBits);
            all_.add(packets * group.packetBits);
        }
    }
    all_.closeWindow(level);
    for (Group& group : groups_) {
        group.series.closeWindow(level);
    }
}

void FairnessMeter::countWindow(std::size_t index) {
    Flow& flow = flows_[index];
    const auto packets = static_cast<double>(std::exchange(inWindow_[index], 0));
    if (windowEnd_ > warmup_) {
        flow.inLevel[0] += packets;
        flow.measured += packets;
    }
}

}  // namespace rcp
