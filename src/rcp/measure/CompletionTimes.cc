#include "rcp/measure/CompletionTimes.h"

#include <algorithm>

namespace rcp {
namespace {

constexpr std::array<std::int64_t, 6> firstDecade{1, 2, 3, 4, 5, 7};
constexpr std::array<std::int64_t, 6> laterDecades{10, 15, 20, 30, 50, 70};

constexpr auto binEdges = [] {
    constexpr std::size_t decades = 16;
    std::array<std::int64_t, decades * firstDecade.size()> edges{};
    std::int64_t scale = 1;
    for (std::size_t i = 0; i < edges.size(); ++i) {
        const std::size_t step = i % firstDecade.size();
        edges[i] = i == step ? firstDecade[step] : laterDecades[step] * scale;
        scale *= i > step && step + 1 == firstDecade.size() ? 10 : 1;
    }
    return edges;
}();

// Most flows are this small, and a search would mispredict several branches for each.
constexpr auto smallBins = [] {
    std::array<std::uint8_t, 256> bins{};
    for (std::size_t size = 1; size < bins.size(); ++size) {
        const std::uint8_t before = bins[size - 1];
        bins[size] = static_cast<std::int64_t>(size) < binEdges[before + 1U] ? before : before + 1;
    }
    return bins;
}();

std::size_t binIndex(std::int64_t size) {
    if (static_cast<std::uint64_t>(size) < smallBins.size()) {
        return smallBins[static_cast<std::size_t>(size)];
    }
    return static_cast<std::size_t>(std::upper_bound(binEdges.begin(), binEdges.end(), size) - binEdges.begin()) - 1;
}

double meanOf(const Histogram& values) {
    return ratio(values.sum(), values.count());
}

double percentileOf(const Histogram& values, double share) {
    constexpr double fewestFlows = 10;
    return values.count() < fewestFlows ? NAN : values.percentile(share);
}

void recordDistribution(const std::string& module, const Histogram& times, Recorder& recorder) {
    constexpr int whole = 1000;
    constexpr int step = 25;
    constexpr std::array tail{990, 995, 999};
    for (int level = 0; level <= whole && times.count() > 0; ++level) {
        if (level % step == 0 || std::find(tail.begin(), tail.end(), level) != tail.end()) {
            recorder.binScalar(module, "binFctQuantile", level, times.quantile(static_cast<double>(level) / whole));
        }
    }
}

}  // namespace

void CompletionTimes::started(std::int64_t size) {
    tallyFor(size).size.add(static_cast<double>(size));
}

void CompletionTimes::completed(std::int64_t size, double seconds, double alone) {
    Tally& tally = tallyFor(size);
    tally.times.add(seconds);
    tally.slowdowns.add(seconds / alone);
    times_[size >= longFrom_ ? 1 : 0].add(seconds);
}

void CompletionTimes::completedIdeally(Ideal ideal, std::int64_t size, double seconds) {
    if (ideal == Ideal::ShortestRemaining) {
        tallyFor(size).shortestFirst.add(seconds);
    } else {
        tallyFor(size).sharing.add(seconds);
        sharingTimes_[size >= longFrom_ ? 1 : 0].add(seconds);
    }
}

std::pair<double, double> CompletionTimes::soFar() const {
    Mean all = times_[0];
    all.add(times_[1]);
    return {all.count, all.value()};
}

void CompletionTimes::record(const std::string& module, double seconds, Recorder& recorder) const {
    Tally all;
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        if (bins_[i].size.count > 0) {
            recordBin(module, binEdges[i], bins_[i], recorder);
            all.add(bins_[i]);
        }
    }
    const auto scalar = [&](const std::string& name, double value) { recorder.scalar(module, name.c_str(), value); };
    scalar("afct", meanOf(all.times));
    scalar("afctShort", times_[0].value());
    scalar("afctLong", times_[1].value());
    scalar("psAfct", all.sharing.value());
    scalar("psAfctShort", sharingTimes_[0].value());
    scalar("psAfctLong", sharingTimes_[1].value());
    scalar("srptAfct", all.shortestFirst.value());
    scalar("meanSlowdown", meanOf(all.slowdowns));
    for (const auto& [suffix, share] : {std::pair{"P50", 0.5}, {"P90", 0.9}, {"P99", 0.99}, {"P999", 0.999}}) {
        scalar(std::string("fct") + suffix, percentileOf(all.times, share));
        scalar(std::string("slowdown") + suffix, percentileOf(all.slowdowns, share));
    }
    recordDistribution(module, all.times, recorder);
    // Little's law.
    scalar("psActiveFlows", ratio(all.sharing.sum, seconds));
    scalar("flowsCompleted", all.times.count());
    scalar("flowsUnfinished", all.size.count - all.times.count());
}

void CompletionTimes::recordBin(const std::string& module, std::int64_t smallestSize, const Tally& bin,
                                Recorder& recorder) {
    const auto scalar = [&](const char* name, double value) { recorder.binScalar(module, name, smallestSize, value); };
    scalar("binMeanSize", bin.size.value());
    scalar("binCompleted", bin.times.count());
    scalar("binUnfinished", bin.size.count - bin.times.count());
    scalar("binAfct", meanOf(bin.times));
    scalar("binFctP50", percentileOf(bin.times, 0.5));
    scalar("binFctP99", percentileOf(bin.times, 0.99));
    scalar("binMaxFct", bin.times.highest());
    scalar("binMeanSlowdown", meanOf(bin.slowdowns));
    scalar("binSlowdownP50", percentileOf(bin.slowdowns, 0.5));
    scalar("binSlowdownP99", percentileOf(bin.slowdowns, 0.99));
    scalar("binPsAfct", bin.sharing.value());
    scalar("binSrptAfct", bin.shortestFirst.value());
}

void CompletionTimes::Tally::add(const Tally& other) {
    size.add(other.size);
    times.add(other.times);
    slowdowns.add(other.slowdowns);
    sharing.add(other.sharing);
    shortestFirst.add(other.shortestFirst);
}

CompletionTimes::Tally& CompletionTimes::tallyFor(std::int64_t size) {
    const std::size_t index = binIndex(size);
    if (index >= bins_.size()) {
        bins_.resize(index + 1);
    }
    return bins_[index];
}

}  // namespace rcp
