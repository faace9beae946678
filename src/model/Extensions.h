#pragma once

#include "rcp/registry/Registry.h"

// How another OMNeT++ project adds schemes of its own. See docs/how-to/extending.md.
namespace rcpsim {

using RouterFactory = rcp::RouterFactory;

/// `name` is that in the NED type's @scheme property, and `format` that of a header of the protocol's own.
/// Call these in EXECUTE_ON_STARTUP.
void addSender(const std::string& name, rcp::SenderFactory factory, const rcp::HeaderFormat* format = nullptr);
void addRouter(const std::string& name, RouterFactory factory);

}  // namespace rcpsim
