#include "embedded/Routes.h"

namespace embedded {

std::uint32_t Routes::add(const rcp::Ways& ways, std::size_t number) {
    if (unused_.empty()) {
        unused_.push_back(static_cast<std::uint32_t>(routes_.size()));
        routes_.emplace_back();
        links_.emplace_back();
    }
    const std::uint32_t position = unused_.back();
    unused_.pop_back();
    std::vector<Link*>& links = links_[position];
    links.clear();
    for (const rcp::Path* way : {&ways.data, &ways.acks}) {
        for (const std::size_t index : *way) {
            links.push_back(&network_.links[index]);
        }
        links.push_back(nullptr);
    }
    routes_[position] = {links.data(), &links[ways.data.size() + 1], number};
    return position;
}

}  // namespace embedded
