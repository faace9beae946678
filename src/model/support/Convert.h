#pragma once

#include <omnetpp.h>

#include "rcp/base/Units.h"

namespace rcpsim {

inline rcp::Time toTime(const omnetpp::SimTime& time) {
    return rcp::Time{time.inUnit(omnetpp::SIMTIME_PS)};
}

/// Rounds up if simtime-resolution is coarser than picoseconds, so that a timer never fires early.
inline omnetpp::SimTime toSimTime(rcp::Time time) {
    const std::int64_t tick = std::max<std::int64_t>(rcp::Time::period::den / omnetpp::SimTime::getScale(), 1);
    return {(time.count() + tick - 1) / tick * tick, omnetpp::SIMTIME_PS};
}

inline rcp::Time warmup() {
    return toTime(omnetpp::getSimulation()->getWarmupPeriod());
}

inline rcp::Time now() {
    return toTime(omnetpp::simTime());
}

}  // namespace rcpsim
