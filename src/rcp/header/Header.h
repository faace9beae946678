#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <memory>
#include <new>
#include <type_traits>
#include <vector>

namespace rcp {

struct HeaderFormat;

/// The congestion header between IP and TCP, of any scheme or of none. The engines carry it without
/// looking inside. A scheme's fields are a plain struct of any size, with a static member `format`.
/// Behind them routers may add hops, which are another plain struct.
class Header {
public:
    Header() = default;

    template <typename Fields, typename = decltype(Fields::format)>
    Header(const Fields& fields) : format_(&Fields::format) {
        static_assert(std::is_trivially_copyable_v<Fields>);
        if constexpr (!fits<Fields>) {
            rest().fields.resize(sizeof(Fields));
        }
        new (placeOf<Fields>()) Fields(fields);
    }

    Header(const Header& other) { *this = other; }
    Header(Header&&) = default;
    ~Header() = default;
    /// It also serves for moves, since it keeps the room for hops that a reused packet has.
    Header& operator=(const Header& other) {
        if (this != &other) {
            format_ = other.format_;
            storage_ = other.storage_;
            if (rest_ || other.rest_) {
                copyRest(other);
            }
        }
        return *this;
    }

    /// As assigning `make()`, but in place: copying a struct whose fields were just written stalls the processor.
    template <typename Make>
    void replaceWith(const Make& make) {
        std::unique_ptr<Rest> room = std::move(rest_);
        new (this) Header(make());
        if (room && !rest_) {
            rest_ = std::move(room);
            clearHops();
        }
    }

    void clear() {
        format_ = nullptr;
        clearHops();
    }

    /// Null if the packet has no header.
    const HeaderFormat* format() const { return format_; }

    /// Null if the header is not of this kind.
    template <typename Fields>
    Fields* as() {
        return format_ == &Fields::format ? std::launder(reinterpret_cast<Fields*>(placeOf<Fields>())) : nullptr;
    }

    template <typename Fields>
    const Fields* as() const {
        return const_cast<Header*>(this)->as<Fields>();
    }

    std::size_t hopCount() const { return rest_ ? rest_->hopCount : 0; }

    /// They are in the order that they were added.
    template <typename Hop>
    Hop hop(std::size_t index) const {
        Hop found;
        std::memcpy(&found, &rest_->hops.at(index * sizeof(Hop)), sizeof(Hop));
        return found;
    }

    /// At `hopCount()`, it adds one. A router calls PacketView::addHop instead.
    template <typename Hop>
    void setHop(std::size_t index, const Hop& hop) {
        static_assert(std::is_trivially_copyable_v<Hop>);
        if (index == hopCount()) {
            rest().hops.resize((index + 1) * sizeof(Hop));
            ++rest_->hopCount;
        }
        std::memcpy(&rest().hops.at(index * sizeof(Hop)), &hop, sizeof(Hop));
    }

    void clearHops() {
        if (rest_) {
            rest_->hopCount = 0;
            rest_->hops.clear();
        }
    }

private:
    // Few schemes need this, and in every packet it would cost the others cache lines.
    struct Rest {
        std::vector<std::byte> fields;
        std::vector<std::byte> hops;
        std::size_t hopCount = 0;
    };

    using Storage = std::array<std::byte, 32>;
    template <typename Fields>
    static constexpr bool fits = sizeof(Fields) <= sizeof(Storage);

    template <typename Fields>
    std::byte* placeOf() {
        return fits<Fields> ? storage_.data() : rest_->fields.data();
    }

    Rest& rest() { return rest_ ? *rest_ : *(rest_ = std::make_unique<Rest>()); }

    [[gnu::noinline]] void copyRest(const Header& other) {
        if (other.rest_) {
            rest() = *other.rest_;
        } else {
            clearHops();
        }
    }

    const HeaderFormat* format_ = nullptr;
    std::unique_ptr<Rest> rest_;
    alignas(double) Storage storage_{};
};

}  // namespace rcp
