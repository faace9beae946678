#pragma once

#include <cmath>
#include <cstdint>
#include <random>
#include <string>

namespace rcp {

/// What a stream of random numbers is for. Each has its own, so that a change to one leaves the
/// draws of the others as they were. The values are part of every stored result: only append.
enum class Stream : std::uint32_t {
    Arrivals,
    Sizes,
    LongLivedStarts,
    FlowDelays,
    Router,
    RandomLoss,
    Sender,
    Replaced,
    Web,
    Edge,
    Partners,
    ArrivalEnds,
    LongLivedEnds,
    WebEnds,
    TracedEnds
};

/// A stream of random numbers that is the same with every compiler. The standard fixes the
/// generator and the seeding, but not its distributions, so those are spelt out where they are used.
class Random {
public:
    Random(std::uint64_t seed, Stream stream, int owner) : generator_(seeded(seed, stream, owner)) {}

    /// For a module, by its full path.
    Random(std::uint64_t seed, Stream stream, const std::string& path) : Random(seed, stream, numberFor(path)) {}

    /// Uniform in [0, 1).
    double uniform() { return static_cast<double>(generator_() >> 11U) * 0x1p-53; }
    /// From 0 to one less than `count`.
    std::size_t below(std::size_t count) { return static_cast<std::size_t>(uniform() * static_cast<double>(count)); }
    double exponential(double mean) { return -mean * std::log(1 - uniform()); }
    double pareto(double mean, double shape) {
        return mean * (shape - 1) / shape * std::pow(1 - uniform(), -1 / shape);
    }
    /// From 1 up.
    std::int64_t geometric(double mean) {
        return mean <= 1 ? 1 : 1 + static_cast<std::int64_t>(std::log(1 - uniform()) / std::log(1 - 1 / mean));
    }

    /// A stream of its own, which costs this one a single draw.
    Random fork() { return {generator_(), Stream::Sender, 0}; }

private:
    static int numberFor(const std::string& path) {
        std::seed_seq characters(path.begin(), path.end());
        std::uint32_t word = 0;
        characters.generate(&word, &word + 1);
        return static_cast<int>(word >> 1U);
    }

    static std::mt19937_64 seeded(std::uint64_t seed, Stream stream, int owner) {
        std::seed_seq words{static_cast<std::uint32_t>(seed), static_cast<std::uint32_t>(seed >> 32U),
                            static_cast<std::uint32_t>(stream), static_cast<std::uint32_t>(owner)};
        return std::mt19937_64(words);
    }

    std::mt19937_64 generator_;
};

}  // namespace rcp
