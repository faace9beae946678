#pragma once

#include "rcp/router/RateController.h"

namespace rcp {

/// App. F as the Linux and NetFPGA routers of Dukkipati §6.1.2 to §6.1.4 can compute it: in bytes
/// and whole milliseconds, with counters of 32 bits and a timer of 16, which all saturate.
/// The control path is software, and keeps R and d with `fractionBits` below those units.
class IntegerController final : public RateController {
public:
    IntegerController(Settings& given, std::int64_t fractionBits);

    void start(Rate capacity) override;
    void count(Bytes length, Time rtt) override;
    void update(const Link& link) override;
    void setRate(Rate rate) override;

    Time interval() const override { return std::chrono::milliseconds(interval_); }
    Rate rate() const override;
    Time meanRtt() const override;
    Rate representable(Rate rate) const override;

private:
    void averageRtt(std::int64_t capacity);
    std::int64_t changePerRtt(std::int64_t target, std::int64_t backlog, std::int64_t delay) const;
    void beginInterval();

    std::int64_t unit_;         // One whole byte per millisecond, or millisecond, in rate_ and meanRtt_.
    std::int64_t rate_ = 0;     // R
    std::int64_t meanRtt_ = 0;  // d
    std::uint16_t interval_ = 1;
    std::uint32_t inputBytes_ = 0;
    std::uint32_t lastBacklog_ = 0;
    std::uint32_t rttSum_ = 0;
    std::uint32_t rttCount_ = 0;
};

}  // namespace rcp
