#pragma once

#include <inet/linklayer/ppp/Ppp.h>

#include <optional>

#include "rcp/base/RateChange.h"

namespace rcpsim {

/// Changes the rate of the channel that a PPP module feeds. INET alone would finish the packet under way at the
/// old rate, and would take a rate of zero for an unknown one.
class Transmitter {
public:
    Transmitter(inet::Ppp& ppp, rcp::Rate rate) : ppp_(ppp), rate_(rate) {}

    /// The channel may have it already. Returns how much longer the packet under way takes, if there is one.
    std::optional<rcp::Time> setRate(rcp::Rate rate);

private:
    std::optional<rcp::Time> retime(rcp::Rate from, rcp::Rate to);

    inet::Ppp& ppp_;
    rcp::Rate rate_;
    rcp::RateChange rateChange_;
};

}  // namespace rcpsim
