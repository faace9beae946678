#pragma once

#include <istream>

#include "embedded/Scenario.h"

namespace embedded {

/// The format is internal: src/rcpsim/scenario/description.py writes it for the engine of the same build.
constexpr int scenarioVersion = 1;

/// The keys are the members' names, but that a link has its `from` and `to`, and a change its `link` or `group`.
/// A large network has many links that are alike. One with `like`, the position of an earlier one, has that one's
/// parameters and queue. A statistic lists its `modules`.
/// What a question does not need may be left out. Text that is not UTF-8, as a path can be, is an array of bytes.
/// Throws std::runtime_error.
Scenario readScenario(std::istream& json);
/// One of a scenario's changes, likewise.
Scenario::Change readChange(std::istream& json);

}  // namespace embedded
