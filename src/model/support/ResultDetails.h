#pragma once

#include <omnetpp.h>

#include "rcp/measure/Recorder.h"

namespace rcpsim {

/// Goes with the signal of a `record=result` statistic that is one of a series.
struct ResultDetails : omnetpp::cObject {
    ResultDetails(std::int64_t position, const rcp::Recorder::Attributes& more) : index(position), attributes(more) {}

    std::int64_t index;
    const rcp::Recorder::Attributes& attributes;
};

}  // namespace rcpsim
