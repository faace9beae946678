#pragma once

#include "rcp/registry/Registry.h"

namespace rcp {

/// A registry with rcpsim's own schemes, to which others can be added.
Registry builtInSchemes();

}  // namespace rcp
