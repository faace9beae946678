#pragma once

#include <limits>
#include <memory>

#include "rcp/base/Ring.h"
#include "rcp/router/RouterScheme.h"

namespace rcp {

/// What became of a packet at the head of the queue.
enum class Departure : std::uint8_t { SameHeader, NewHeader, Dropped };

/// The buffer before a link, with its scheme if it has one. Without, it is a drop-tail queue.
/// `Handle` is whatever the engine knows a packet by.
template <typename Handle>
class OutputQueue {
public:
    struct Taken {
        Handle handle{};
        Time arrival{};
    };

    explicit OutputQueue(std::unique_ptr<RouterScheme> scheme = nullptr) : scheme_(std::move(scheme)) {
        const std::size_t queues = scheme_ ? scheme_->queueCount() : 0;
        if (queues > mostQueues) {
            throw InputError("a router scheme can have at most " + std::to_string(mostQueues) + " queues");
        }
        layout_ = scheme_ && scheme_->separatesClasses() ? Layout::Classes : Layout::Single;
        layout_ = queues > 0 ? Layout::Queues : layout_;
        kinds_ = queues > 0 ? queues : classCount;
        state_.queues.resize(queues);
        lanes_.resize(layout_ == Layout::Single ? 1 : kinds_);
    }

    RouterScheme* scheme() const { return scheme_.get(); }
    std::int64_t size() const { return state_.packets[0] + state_.packets[1]; }
    const LinkState& state() const { return state_; }
    void setCapacity(Rate capacity) { state_.capacity = capacity; }

    /// Makes it a host's, which drops nothing, whatever its limits and its scheme say. Call it before `setLimits`.
    void keepAll() { keepsAll_ = true; }

    /// Reads INET's packetCapacity and dataCapacity. What already waits stays, even above a new limit.
    void setLimits(const Parameters& queue) {
        const auto limit = [&](const char* name) {
            return keepsAll_ || queue.number(name) < 0 ? std::numeric_limits<std::int64_t>::max()
                                                       : static_cast<std::int64_t>(queue.number(name));
        };
        packetLimit_ = limit("packetCapacity");
        byteLimit_ = limit("dataCapacity");
    }

    /// Calls the scheme's `tick`, and refuses an answer that would stop the clock or turn it back.
    Time tick(Time now) {
        constexpr int mostAtOnce = 1000;
        const Time next = scheme_->tick(now, state_);
        ticksAtOnce_ = next == now ? ticksAtOnce_ + 1 : 0;
        if (next < now || ticksAtOnce_ > mostAtOnce) {
            throw InputError("a router scheme's tick must return a later time, such as now + interval");
        }
        return next;
    }

    /// `stored` is the length without the framing that is added after the queue. Returns false for a drop.
    /// Either way, call `takeVictim` afterwards until there is none.
    bool offer(Time now, Handle handle, PacketView& view, Bytes stored) {
        std::size_t kind = scheme_ ? scheme_->arrive(now, view, state_) : 0;
        if (kind >= kinds_) {
            if (!keepsAll_ || kind != RouterScheme::drop) {
                return refuse(kind);
            }
            scheme_->takeVictim();
            kind = 0;
        }
        const std::size_t buffer = layout_ == Layout::Classes ? kind : 0;
        if (!fits(buffer, stored) && !makeRoom(now, stored)) {
            return overflow(now);
        }
        const auto framing = static_cast<std::int16_t>(view.length - stored);
        const Entry entry{handle, now, static_cast<std::int32_t>(view.length), framing,
                          static_cast<std::uint16_t>(kind)};
        lanes_[layout_ == Layout::Single ? 0 : kind].push(entry);
        count(entry, 1);
        return true;
    }

    /// Whether a packet that finds the link idle could go straight past.
    bool wouldPass(Bytes stored) const { return !scheme_ && packetLimit_ > 0 && stored <= byteLimit_; }

    /// A packet that was waiting, and that the scheme has dropped along with an arrival or for its sake.
    std::optional<Handle> takeVictim() {
        if (victims_.empty()) {
            return std::nullopt;
        }
        const Handle victim = victims_.front();
        victims_.pop();
        return victim;
    }

    /// One that will be sent soon, or null.
    Handle upcoming() const {
        constexpr std::size_t ahead = 3;
        return lanes_[0].size() > ahead ? lanes_[0][ahead].handle : Handle{};
    }

    /// One in every `stride` of those that wait, from the front of the first queue to the back of the last.
    std::vector<Handle> oneIn(std::size_t stride) const {
        std::vector<Handle> chosen;
        std::size_t position = 0;
        for (const Lane& lane : lanes_) {
            for (; position < lane.size(); position += stride) {
                chosen.push_back(lane[position].handle);
            }
            position -= lane.size();
        }
        return chosen;
    }

    /// The next packet; there must be one. The engine then shows it to `depart`.
    Taken take(Time now) { return takeAt(lanes_[layout_ == Layout::Single ? 0 : nextLane(now)], 0); }

    /// After a drop another packet is still waiting, and takes this one's turn.
    Departure depart(Time now, Time arrival, PacketView& view) {
        if (!scheme_) {
            return Departure::SameHeader;
        }
        view.waited = now - arrival;
        if (size() > 0 && !keepsAll_ && scheme_->dropsOnLeaving(now, view, state_)) {
            return Departure::Dropped;
        }
        return scheme_->depart(now, view, state_) ? Departure::NewHeader : Departure::SameHeader;
    }

    void remove(Handle handle) {
        for (Lane& lane : lanes_) {
            for (std::size_t position = 0; position < lane.size(); ++position) {
                if (lane[position].handle == handle) {
                    takeAt(lane, position);
                    return;
                }
            }
        }
    }

private:
    static constexpr std::size_t mostQueues = std::size_t{1} << 16U;

    /// One queue for both classes; a queue and a buffer for each; or the scheme's own number in one buffer.
    enum class Layout : std::uint8_t { Single, Classes, Queues };

    struct Entry {
        Handle handle;
        Time arrival;
        std::int32_t length;
        std::int16_t framing;
        std::uint16_t kind;  // Its class or queue.
    };
    using Lane = Ring<Entry>;

    bool fits(std::size_t buffer, Bytes stored) const {
        const std::int64_t packets = layout_ == Layout::Classes ? state_.packets[buffer] : size();
        return packets < packetLimit_ && stored_[buffer] + stored <= byteLimit_;
    }

    bool makeRoom(Time now, Bytes stored) {
        while (layout_ == Layout::Queues && size() > 0) {
            const std::optional<std::size_t> queue = scheme_->makeRoom(now, state_);
            if (!queue) {
                break;
            }
            victims_.push(takeAt(lanes_[withPacket(*queue)], 0).handle);
            if (fits(0, stored)) {
                return true;
            }
        }
        return false;
    }

    bool overflow(Time now) {
        if (scheme_) {
            scheme_->overflowed(now);
        }
        return refuse(RouterScheme::drop);
    }

    bool refuse(std::size_t kind) {
        if (kind != RouterScheme::drop) {
            throw InputError("a router scheme put a packet in a class or queue that it does not have");
        }
        if (const auto position = scheme_ ? scheme_->takeVictim() : std::nullopt) {
            victims_.push(takeAt(lanes_[0], *position).handle);
        }
        return false;
    }

    std::size_t nextLane(Time now) {
        return withPacket(layout_ == Layout::Queues
                              ? scheme_->nextQueue(now, state_)
                              : scheme_->nextClass({headLength(lanes_[0]), headLength(lanes_[1])}));
    }

    std::size_t withPacket(std::size_t lane) const {
        if (lane >= lanes_.size() || lanes_[lane].empty()) {
            throw InputError("a router scheme chose a queue that has no packet");
        }
        return lane;
    }

    static Bytes headLength(const Lane& lane) { return lane.empty() ? 0 : lane.front().length; }

    Taken takeAt(Lane& lane, std::size_t position) {
        const Entry entry = lane[position];
        lane.erase(position);
        count(entry, -1);
        return {entry.handle, entry.arrival};
    }

    /// Call once the packet has joined its lane, with 1, or left it, with -1.
    void count(const Entry& entry, std::int64_t change) {
        const std::size_t kind = layout_ == Layout::Queues ? 0 : entry.kind;
        stored_[layout_ == Layout::Classes ? kind : 0] += change * (entry.length - entry.framing);
        state_.backlog[kind] += change * entry.length;
        state_.packets[kind] += change;
        if (layout_ == Layout::Queues) {
            const Lane& lane = lanes_[entry.kind];
            QueueState& queue = state_.queues[entry.kind];
            queue = {queue.backlog + change * entry.length, queue.packets + change, headLength(lane),
                     lane.empty() ? never : lane.front().arrival};
        }
    }

    std::unique_ptr<RouterScheme> scheme_;
    Layout layout_ = Layout::Single;
    bool keepsAll_ = false;
    int ticksAtOnce_ = 0;
    std::size_t kinds_ = classCount;
    std::int64_t packetLimit_ = 0;
    Bytes byteLimit_ = 0;
    PerClass<Bytes> stored_{};  // By buffer.
    std::vector<Lane> lanes_;
    LinkState state_;
    Ring<Handle> victims_;
};

}  // namespace rcp
