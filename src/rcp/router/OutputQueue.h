#pragma once

#include <limits>
#include <memory>
#include <utility>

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
        kinds_ = static_cast<std::uint32_t>(queues > 0 ? queues : classCount);
        state_.queues.resize(queues);
        laterLanes_.resize(layout_ == Layout::Single ? 0 : kinds_ - 1);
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
        ticksAtOnce_ = static_cast<std::int16_t>(next == now ? ticksAtOnce_ + 1 : 0);
        if (next < now || ticksAtOnce_ > mostAtOnce) {
            throw InputError("a router scheme's tick must return a later time, such as now + interval");
        }
        return next;
    }

    /// `stored` is the length without the framing that is added after the queue. Returns false for a drop.
    /// Either way, call `takeVictim` afterwards until there is none.
    bool offer(Time now, Handle handle, PacketView& view, Bytes stored) {
        const std::size_t kind = admit(now, view, stored);
        if (kind != RouterScheme::drop) {
            keep(now, handle, view, stored, kind);
        }
        return kind != RouterScheme::drop;
    }

    /// The first half of `offer`. Returns the packet's class or queue, or `RouterScheme::drop`.
    std::size_t admit(Time now, PacketView& view, Bytes stored) {
        const std::size_t kind = scheme_ ? scheme_->arrive(now, view, state_) : 0;
        return isSingle() && kind < classCount && fits(0, stored) ? kind : admitInGeneral(now, kind, stored);
    }

    /// The second half.
    void keep(Time now, Handle handle, const PacketView& view, Bytes stored, std::size_t kind) {
        Entry& entry = lane(isSingle() ? 0 : kind).extend();
        entry.handle = handle;
        entry.arrival = now;
        entry.length = static_cast<std::int32_t>(view.length);
        entry.framing = static_cast<std::int16_t>(view.length - stored);
        entry.kind = static_cast<std::uint16_t>(kind);
        count(kind, view.length, stored, 1);
    }

    /// Whether all packets wait in one line. Then one that is admitted has no victims, and if it finds the link idle,
    /// it can `depart` without being kept.
    bool isSingle() const { return layout_ == Layout::Single; }

    /// A packet that was waiting, and that the scheme has dropped along with an arrival or for its sake.
    std::optional<Handle> takeVictim() {
        if (victims_.empty()) {
            return std::nullopt;
        }
        const Handle victim = victims_.front();
        victims_.pop();
        return victim;
    }

    /// The one at this position in the first queue, or null.
    Handle upcoming(std::size_t position) const {
        return firstLane_.size() > position ? firstLane_[position].handle : Handle{};
    }

    [[gnu::always_inline]] void prefetchParts() const {
        prefetch(scheme_.get(), 3 * cacheLine);
        firstLane_.prefetch();
    }

    /// One in every `stride` of those that wait, from the front of the first queue to the back of the last.
    std::vector<Handle> oneIn(std::size_t stride) const {
        std::vector<Handle> chosen;
        std::size_t position = 0;
        for (std::size_t index = 0; index < laneCount(); ++index) {
            for (; position < lane(index).size(); position += stride) {
                chosen.push_back(lane(index)[position].handle);
            }
            position -= lane(index).size();
        }
        return chosen;
    }

    /// The next packet; there must be one. The engine then shows it to `depart`.
    Taken take(Time now) { return isSingle() ? takeAt(firstLane_, 0) : takeChosen(now); }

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
        for (std::size_t index = 0; index < laneCount(); ++index) {
            for (std::size_t position = 0; position < lane(index).size(); ++position) {
                if (lane(index)[position].handle == handle) {
                    takeAt(lane(index), position);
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

    std::size_t laneCount() const { return laterLanes_.size() + 1; }
    Lane& lane(std::size_t index) { return index == 0 ? firstLane_ : laterLanes_[index - 1]; }
    const Lane& lane(std::size_t index) const { return index == 0 ? firstLane_ : laterLanes_[index - 1]; }
    std::size_t bufferOf(std::size_t kind) const { return layout_ == Layout::Classes ? kind : 0; }

    [[gnu::noinline]] std::size_t admitInGeneral(Time now, std::size_t kind, Bytes stored) {
        if (kind >= kinds_) {
            if (!keepsAll_ || kind != RouterScheme::drop) {
                return refuse(kind);
            }
            scheme_->takeVictim();
            kind = 0;
        }
        return fits(bufferOf(kind), stored) || makeRoom(now, stored) ? kind : overflow(now);
    }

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
            victims_.push(takeAt(lane(withPacket(*queue)), 0).handle);
            if (fits(0, stored)) {
                return true;
            }
        }
        return false;
    }

    std::size_t overflow(Time now) {
        if (scheme_) {
            scheme_->overflowed(now);
        }
        return refuse(RouterScheme::drop);
    }

    std::size_t refuse(std::size_t kind) {
        if (kind != RouterScheme::drop) {
            throw InputError("a router scheme put a packet in a class or queue that it does not have");
        }
        if (const auto position = scheme_ ? scheme_->takeVictim() : std::nullopt) {
            victims_.push(takeAt(firstLane_, *position).handle);
        }
        return RouterScheme::drop;
    }

    [[gnu::noinline]] Taken takeChosen(Time now) {
        const std::size_t chosen = layout_ == Layout::Queues
                                       ? scheme_->nextQueue(now, state_)
                                       : scheme_->nextClass({headLength(firstLane_), headLength(lane(1))});
        return takeAt(lane(withPacket(chosen)), 0);
    }

    std::size_t withPacket(std::size_t index) const {
        if (index >= laneCount() || lane(index).empty()) {
            throw InputError("a router scheme chose a queue that has no packet");
        }
        return index;
    }

    static Bytes headLength(const Lane& lane) { return lane.empty() ? 0 : lane.front().length; }

    Taken takeAt(Lane& from, std::size_t position) {
        const Entry& entry = position == 0 ? from.front() : from[position];
        const Taken taken{entry.handle, entry.arrival};
        const std::size_t kind = entry.kind;
        const Bytes length = entry.length;
        const Bytes stored = length - entry.framing;
        from.erase(position);
        count(kind, length, stored, -1);
        return taken;
    }

    /// Call once the packet has joined its lane, with 1, or left it, with -1.
    void count(std::size_t kind, Bytes length, Bytes stored, std::int64_t change) {
        if (layout_ == Layout::Queues) {
            countInQueue(std::exchange(kind, 0), change * length, change);
        }
        stored_[bufferOf(kind)] += change * stored;
        state_.backlog[kind] += change * length;
        state_.packets[kind] += change;
    }

    [[gnu::noinline]] void countInQueue(std::size_t index, Bytes bytes, std::int64_t packets) {
        QueueState& queue = state_.queues[index];
        queue = {queue.backlog + bytes, queue.packets + packets, headLength(lane(index)),
                 lane(index).empty() ? never : lane(index).front().arrival};
    }

    std::unique_ptr<RouterScheme> scheme_;
    Layout layout_ = Layout::Single;
    bool keepsAll_ = false;
    std::int16_t ticksAtOnce_ = 0;
    std::uint32_t kinds_ = classCount;
    std::int64_t packetLimit_ = 0;
    Bytes byteLimit_ = 0;
    PerClass<Bytes> stored_{};  // By buffer.
    Lane firstLane_;            // Most schemes have no other, and this saves them a cache line.
    LinkState state_;
    std::vector<Lane> laterLanes_;
    Ring<Handle> victims_;
};

}  // namespace rcp
