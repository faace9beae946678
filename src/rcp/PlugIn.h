#pragma once

#include "rcp/header/RcpFields.h"
#include "rcp/registry/Registry.h"

// All that a plug-in includes. See docs/how-to/extending.md.
namespace rcp {

/// A plug-in has one of these outside any function. It hands the engine that loads it a function that adds its
/// schemes.
struct PlugIn {
    using AddSchemes = void (*)(Registry&);

    /// Each engine defines it.
    explicit PlugIn(AddSchemes addSchemes);
};

}  // namespace rcp
