#pragma once

#include <memory>
#include <string>

#include "rcp/base/Parameters.h"
#include "rcp/base/Random.h"
#include "rcp/edge/EdgeScheme.h"
#include "rcp/router/RouterScheme.h"
#include "rcp/sender/SenderScheme.h"

// Every scheme, under the name in its NED type's @scheme property. Any other name is an InputError.
namespace rcp {

std::unique_ptr<RouterScheme> makeRouterScheme(const std::string& name, const Parameters& queue, const Random& random);

/// `host` holds what all protocols share: the timers, initialWindow and rate.
SenderScheme makeSenderScheme(const std::string& name, const Parameters& scheme, const Parameters& host,
                              const Random& random);

/// `pathDelay` is that of propagation between the two edges, one way.
std::unique_ptr<EdgeScheme> makeEdgeScheme(const std::string& name, const Parameters& edge, int group, Time pathDelay,
                                           const Random& random);

/// The format with this number among those that begin with the common four bytes, or null.
const HeaderFormat* findHeaderFormat(std::uint8_t number);

}  // namespace rcp
