#pragma once

#include "model/Extensions.h"

namespace rcpsim {

/// The schemes that a run can use: rcpsim's own, and those that libraries have added. OMNeT++ makes the modules,
/// so it cannot be handed to them.
rcp::Registry& schemes();

}  // namespace rcpsim
