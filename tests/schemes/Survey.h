#pragma once

#include <algorithm>

#include "rcp/registry/Registry.h"

// A sender and a router that use all that the scheme interfaces offer, to no purpose but to show it. The sender puts
// what it has been told into its header, and the router records that.
namespace survey {

struct Fields {
    static const rcp::HeaderFormat format;

    double isEcho = 0;
    double queue = 0;
    // Sums over the group's flows,
    double losses = 0;
    double marks = 0;
    double timeouts = 0;
    double timers = 0;
    double markedBytes = 0;
    double shortSamples = 0;
    // and of the latest ACK.
    double deliveryRate = 0;
    double sinceSent = 0;
    double hops = 0;
    double waitOnPath = 0;
};

struct Hop {
    double waited = 0;
    double queue = 0;
};

class HopEcho final : public rcp::Echo {
public:
    void hear(rcp::Time /*now*/, const rcp::Header& header) override {
        if (const auto* fields = header.as<Fields>(); fields != nullptr && fields->isEcho == 0) {
            heard_ = header;
        }
    }

    void answer(rcp::Header& header) override {
        if (heard_.format() != nullptr) {
            header = heard_;
            header.as<Fields>()->isEcho = 1;
        }
    }

private:
    rcp::Header heard_;
};

inline const rcp::HeaderFormat Fields::format{
    "Survey",
    200,
    46,
    Fields{},
    []() -> std::unique_ptr<rcp::Echo> { return std::make_unique<HopEcho>(); },
    {rcp::field<Fields, &Fields::isEcho>("isEcho", 1), rcp::field<Fields, &Fields::queue>("queue", 1),
     rcp::field<Fields, &Fields::losses>("losses", 4), rcp::field<Fields, &Fields::marks>("marks", 4),
     rcp::field<Fields, &Fields::timeouts>("timeouts", 4), rcp::field<Fields, &Fields::timers>("timers", 4),
     rcp::field<Fields, &Fields::markedBytes>("markedBytes", 4),
     rcp::field<Fields, &Fields::shortSamples>("shortSamples", 4),
     rcp::field<Fields, &Fields::deliveryRate>("deliveryRate", 4),
     rcp::field<Fields, &Fields::sinceSent>("sinceSent", 4, 1e-6), rcp::field<Fields, &Fields::hops>("hops", 4),
     rcp::field<Fields, &Fields::waitOnPath>("waitOnPath", 4, 1e-6)},
    {rcp::hopField<Hop, &Hop::waited>("waited", 4, 1e-6), rcp::hopField<Hop, &Hop::queue>("queue", 4)}};

/// Its window never changes.
class Control final : public rcp::CongestionControl {
public:
    Control(const rcp::Parameters& scheme, std::shared_ptr<Fields> told)
        : window_(scheme.number("window")),
          period_(scheme.time("period")),
          usesEct1_(scheme.flag("ect1")),
          told_(std::move(told)) {}

    double window() const override { return window_; }
    bool usesEct1() const override { return usesEct1_; }
    bool samplesDelivery() const override { return true; }
    rcp::Header header(const Context& /*context*/) const override { return *told_; }

    void established(const Context& context, bool /*synWasResent*/) override { setTimer(context.now + period_); }
    void timerExpired(const Context& context) override {
        ++told_->timers;
        setTimer(context.now + period_);
    }

    void feedback(const Context& /*context*/, const rcp::Header& header) override {
        told_->hops = static_cast<double>(header.hopCount());
        told_->waitOnPath = 0;
        for (std::size_t hop = 0; hop < header.hopCount(); ++hop) {
            told_->waitOnPath += header.hop<Hop>(hop).waited;
        }
    }

    void acknowledged(const Context& context, const rcp::AckNews& news) override {
        delivered_ += news.deliveredBytes;
        const rcp::Delivery& then = *news.whenSent;
        told_->deliveryRate = rcp::Rate::of(delivered_ - then.delivered, context.now - then.deliveredAt).bps();
        told_->sinceSent = rcp::toSeconds(context.now - news.sentAt);
        told_->markedBytes += static_cast<double>(news.markedBytes);
        told_->shortSamples += then.wasShortOfData ? 1 : 0;
    }

    void lost(const Context& /*context*/) override { ++told_->losses; }
    void marked(const Context& /*context*/) override { ++told_->marks; }
    void timedOut(const Context& /*context*/, bool /*again*/) override { ++told_->timeouts; }

private:
    double window_;
    rcp::Time period_;
    bool usesEct1_;
    std::shared_ptr<Fields> told_;
    rcp::Bytes delivered_ = 0;
};

inline rcp::SenderScheme makeSender(const rcp::SenderInput& given) {
    const auto told = std::make_shared<Fields>();
    told->queue = given.scheme.number("queue");
    rcp::SenderScheme scheme = rcp::overTcp<Control>(given, &Fields::format, given.scheme, told);
    scheme.options.ecn = scheme.options.countsMarks = true;
    return scheme;
}

/// Serves its queues in turn, and marks or drops what has waited too long.
class Router final : public rcp::RouterScheme {
public:
    explicit Router(const rcp::Parameters& queue)
        : markAfter_(queue.time("markAfter")), dropAfter_(queue.time("dropAfter")) {}

    std::size_t queueCount() const override { return 5; }
    rcp::Time start(rcp::Time /*now*/, const rcp::LinkState& /*link*/) override { return rcp::never; }
    rcp::Time tick(rcp::Time /*now*/, const rcp::LinkState& /*link*/) override { return rcp::never; }
    void reconfigure(const rcp::Parameters& /*queue*/) override {}

    std::size_t arrive(rcp::Time /*now*/, rcp::PacketView& packet, const rcp::LinkState& /*link*/) override {
        ect1_ += packet.isEct1() ? 1 : 0;
        told_ = *packet.header.as<Fields>();
        return static_cast<std::size_t>(told_.queue);
    }

    std::optional<std::size_t> makeRoom(rcp::Time /*now*/, const rcp::LinkState& link) override {
        const auto isShorter = [](const auto& a, const auto& b) { return a.backlog < b.backlog; };
        return std::max_element(link.queues.begin(), link.queues.end(), isShorter) - link.queues.begin();
    }

    std::size_t nextQueue(rcp::Time /*now*/, const rcp::LinkState& link) override {
        do {
            turn_ = (turn_ + 1) % link.queues.size();
        } while (link.queues[turn_].packets == 0);
        return turn_;
    }

    bool dropsOnLeaving(rcp::Time /*now*/, const rcp::PacketView& packet, const rcp::LinkState& /*link*/) override {
        return packet.waited > dropAfter_;
    }

    bool depart(rcp::Time /*now*/, rcp::PacketView& packet, const rcp::LinkState& /*link*/) override {
        if (packet.waited > markAfter_ && packet.ecn == rcp::Ecn::Capable) {
            packet.ecn = rcp::Ecn::Marked;
            ++marked_;
        }
        longestWait_ = std::max(longestWait_, packet.waited);
        return packet.header.as<Fields>() != nullptr &&
               packet.addHop(Hop{rcp::toSeconds(packet.waited), static_cast<double>(turn_)});
    }

    void report(rcp::Time /*now*/, const rcp::LinkState& /*link*/, const Gauge& gauge) override {
        for (const rcp::HeaderFormat::Field& field : Fields::format.fields) {
            gauge((std::string("told_") + field.name).c_str(), field.get(told_));
        }
        gauge("seen_ect1", ect1_);
        gauge("seen_marked", marked_);
        gauge("seen_longestWait", rcp::toSeconds(longestWait_));
    }

private:
    rcp::Time markAfter_;
    rcp::Time dropAfter_;
    std::size_t turn_ = 0;
    Fields told_;
    double ect1_ = 0;
    double marked_ = 0;
    rcp::Time longestWait_{};
};

}  // namespace survey
