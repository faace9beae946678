#include "rcp/measure/CompletionTimes.h"

#include <algorithm>
#include <array>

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

std::size_t binIndex(std::int64_t size) {
    return static_cast<std::size_t>(std::upper_bound(binEdges.begin(), binEdges.end(), size) - binEdges.begin()) - 1;
}

}  // namespace

std::int64_t CompletionTimes::binOf(std::int64_t size) {
    return binEdges[binIndex(size)];
}

void CompletionTimes::started(std::int64_t size) {
    Tally& tally = tallyFor(size);
    ++tally.started;
    tally.sizeSum += static_cast<double>(size);
}

void CompletionTimes::completed(std::int64_t size, double seconds) {
    Tally& tally = tallyFor(size);
    ++tally.completed;
    tally.timeSum += seconds;
    tally.longest = std::fmax(tally.longest, seconds);
}

void CompletionTimes::completedIdeally(std::int64_t size, double seconds) {
    Tally& tally = tallyFor(size);
    ++tally.idealCompleted;
    tally.idealTimeSum += seconds;
}

std::pair<double, double> CompletionTimes::soFar() const {
    double count = 0;
    double seconds = 0;
    for (const Tally& bin : bins_) {
        count += bin.completed;
        seconds += bin.timeSum;
    }
    return {count, ratio(seconds, count)};
}

void CompletionTimes::record(const std::string& module, double seconds, Recorder& recorder) const {
    Tally all;
    for (std::size_t i = 0; i < bins_.size(); ++i) {
        const Tally& bin = bins_[i];
        if (bin.started == 0) {
            continue;
        }
        recorder.binScalar(module, "binMeanSize", binEdges[i], bin.sizeSum / bin.started);
        recorder.binScalar(module, "binCompleted", binEdges[i], bin.completed);
        recorder.binScalar(module, "binUnfinished", binEdges[i], bin.started - bin.completed);
        recorder.binScalar(module, "binAfct", binEdges[i], ratio(bin.timeSum, bin.completed));
        recorder.binScalar(module, "binMaxFct", binEdges[i], bin.longest);
        recorder.binScalar(module, "binPsAfct", binEdges[i], ratio(bin.idealTimeSum, bin.idealCompleted));
        all.started += bin.started;
        all.completed += bin.completed;
        all.timeSum += bin.timeSum;
        all.idealCompleted += bin.idealCompleted;
        all.idealTimeSum += bin.idealTimeSum;
    }
    recorder.scalar(module, "afct", ratio(all.timeSum, all.completed));
    recorder.scalar(module, "psAfct", ratio(all.idealTimeSum, all.idealCompleted));
    // Little's law.
    recorder.scalar(module, "psActiveFlows", ratio(all.idealTimeSum, seconds));
    recorder.scalar(module, "flowsCompleted", all.completed);
    recorder.scalar(module, "flowsUnfinished", all.started - all.completed);
}

CompletionTimes::Tally& CompletionTimes::tallyFor(std::int64_t size) {
    const std::size_t index = binIndex(size);
    if (index >= bins_.size()) {
        bins_.resize(index + 1);
    }
    return bins_[index];
}

}  // namespace rcp
