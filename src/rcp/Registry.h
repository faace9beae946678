#pragma once

#include <memory>
#include <string>

#include "rcp/base/Parameters.h"
#include "rcp/base/Random.h"
#include "rcp/router/RouterScheme.h"
#include "rcp/sender/SenderScheme.h"

// Every scheme, under the name in its NED type's @scheme property. Both throw InputError for any other name.
namespace rcp {

std::unique_ptr<RouterScheme> makeRouterScheme(const std::string& name, const Parameters& queue, const Random& random);

/// `host` holds what all protocols share: synTimeout, synBackoff, minRto and initialWindow.
SenderScheme makeSenderScheme(const std::string& name, const Parameters& scheme, const Parameters& host);

}  // namespace rcp
