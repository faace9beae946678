#pragma once

#include "rcp/registry/Registry.h"

namespace embedded {

/// Loads a plug-in's library, and lets it add its schemes. Throws InputError.
void loadPlugIn(const std::string& library, rcp::Registry& registry);

}  // namespace embedded
