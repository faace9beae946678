#pragma once

#include <map>
#include <memory>
#include <string>

#include "rcp/edge/EdgeScheme.h"
#include "rcp/router/RouterScheme.h"
#include "rcp/sender/SenderParts.h"

namespace rcp {

/// What an edge scheme is made from.
struct EdgeInput {
    const Parameters& edge;  ///< Those of its NED type.
    int group;
    Time pathDelay;  ///< Of propagation between the two edges, one way.
    const Random& random;
};

using RouterFactory = std::unique_ptr<RouterScheme> (*)(const Parameters& queue, const Random& random);
using EdgeFactory = std::unique_ptr<EdgeScheme> (*)(const EdgeInput&);

/// The factory of a scheme that is made from its parameters, and from the random numbers if it takes them.
template <typename Router>
std::unique_ptr<RouterScheme> routerOf(const Parameters& queue, [[maybe_unused]] const Random& random) {
    if constexpr (std::is_constructible_v<Router, Parameters, Random>) {
        return std::make_unique<Router>(queue, random);
    } else {
        return std::make_unique<Router>(queue);
    }
}

/// The schemes that an engine can run, each under the name in its NED type's @scheme property. A later one
/// takes the place of an earlier one of its name.
class Registry {
public:
    /// `format` is that of the protocol's header, if it has one. Throws InputError if another has its number.
    void addSender(const std::string& name, SenderFactory factory, const HeaderFormat* format = nullptr);
    void addRouter(const std::string& name, RouterFactory factory) { routers_[name] = factory; }
    void addEdge(const std::string& name, EdgeFactory factory) { edges_[name] = factory; }

    // An unknown name is an InputError.
    SenderScheme makeSender(const std::string& name, const SenderInput& given) const;
    std::unique_ptr<RouterScheme> makeRouter(const std::string& name, const Parameters& queue,
                                             const Random& random) const;
    std::unique_ptr<EdgeScheme> makeEdge(const std::string& name, const EdgeInput& given) const;

    /// Each as "sender NAME", "router NAME" or "edge NAME".
    std::vector<std::string> list() const;
    /// Null if none has this number.
    const HeaderFormat* findFormat(std::uint8_t number) const;

private:
    std::map<std::string, SenderFactory> senders_;
    std::map<std::string, RouterFactory> routers_;
    std::map<std::string, EdgeFactory> edges_;
    std::map<std::uint8_t, const HeaderFormat*> formats_;
};

}  // namespace rcp
