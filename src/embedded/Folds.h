#pragma once

#include <optional>
#include <vector>

#include "embedded/Link.h"
#include "rcp/network/GroupPaths.h"

namespace embedded {

/// Which hops of a network need no events.
struct Folds {
    /// Takes the paths of all groups.
    Folds(const Scenario& scenario, const std::vector<Link>& links, const std::vector<rcp::GroupPaths>& groups);

    /// The longest that a round may be: the shortest delay of a folded link that is not bare. Zero if there is none.
    rcp::Time lookahead{};
    std::vector<Fold> ofLink;
    /// The folded links, in the order that leaves a round the least to sort.
    std::vector<std::size_t> order;

private:
    void foldBareLinks(const std::vector<Link>& links, const std::vector<rcp::GroupPaths>& groups);
    void putInOrder();

    std::vector<std::optional<std::size_t>> feeders_;  // By link: the first that any path has before it.
};

}  // namespace embedded
