#include "rcp/edge/LossEstimator.h"

namespace rcp {
namespace {

LossEstimator::Method methodNamed(const std::string& name) {
    if (name == "wali") {
        return LossEstimator::Method::Wali;
    }
    return name == "ewma" ? LossEstimator::Method::Ewma : LossEstimator::Method::EwmaOfRates;
}

}  // namespace

LossEstimator::Settings::Settings(const Parameters& edge, Time pathRtt)
    : method(methodNamed(edge.text("lossEstimator"))),
      history(edge.number("historyWeight")),
      rtt(edge.number("rtt") < 0 ? pathRtt : edge.time("rtt")) {}

void LossEstimator::countPacket(Time now) {
    if (now >= roundEnd_) {
        if (packets_ > 0) {
            averageRate_ = smoothed(averageRate_, std::min(events_ / packets_, 1.0));
        }
        packets_ = events_ = 0;
        roundEnd_ = now + settings_.rtt;
    }
    ++packets_;
    ++intervals_[0];
}

bool LossEstimator::countEvent(Time now) {
    if (now - lastEvent_ < settings_.rtt) {
        return false;
    }
    lastEvent_ = now;
    ++events_;
    averageInterval_ = closed_ == 0 ? intervals_[0] : smoothed(averageInterval_, intervals_[0]);
    std::copy_backward(intervals_.begin(), intervals_.end() - 1, intervals_.end());
    intervals_[0] = 0;
    closed_ = std::min(closed_ + 1, depth);
    return true;
}

// RFC 5348 §5.4: the open interval counts only if it lowers the rate.
double LossEstimator::rate() const {
    if (settings_.method == Method::EwmaOfRates) {
        return averageRate_;
    }
    if (closed_ == 0) {
        return 0;
    }
    if (settings_.method == Method::Ewma) {
        return 1 / std::max({smoothed(averageInterval_, intervals_[0]), averageInterval_, 1.0});
    }
    return 1 / std::max({meanInterval(0), meanInterval(1), 1.0});
}

double LossEstimator::smoothed(double average, double sample) const {
    return average + (1 - settings_.history) * (sample - average);
}

double LossEstimator::meanInterval(std::size_t from) const {
    constexpr std::array<double, depth> weights{1, 1, 1, 1, 0.8, 0.6, 0.4, 0.2};
    double sum = 0;
    double weight = 0;
    for (std::size_t i = 0; i < closed_; ++i) {
        sum += weights[i] * intervals_[from + i];
        weight += weights[i];
    }
    return sum / weight;
}

}  // namespace rcp
