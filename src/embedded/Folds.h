#pragma once

#include <vector>

#include "embedded/Link.h"
#include "rcp/network/GroupPaths.h"

namespace embedded {

/// Which hops of a network need no events.
struct Folds {
    /// Takes the paths of all groups.
    Folds(const Scenario& scenario, const std::vector<Link>& links, const std::vector<rcp::GroupPaths>& groups);

    /// The longest that a round may be, or zero if no link is folded.
    rcp::Time lookahead{};
    std::vector<Fold> ofLink;

private:
    void foldBareLinks(const std::vector<Link>& links, const std::vector<rcp::GroupPaths>& groups);
};

}  // namespace embedded
