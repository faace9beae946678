#include "embedded/PlugIns.h"

#include <dlfcn.h>

#include <utility>

#include "rcp/PlugIn.h"

namespace {

// Those of the library that is being loaded. They wait until all of it is initialized.
std::vector<rcp::PlugIn::AddSchemes> newPlugIns;

}  // namespace

rcp::PlugIn::PlugIn(AddSchemes addSchemes) {
    newPlugIns.push_back(addSchemes);
}

void embedded::loadPlugIn(const std::string& library, rcp::Registry& registry) {
    if (dlopen(library.c_str(), RTLD_NOW) == nullptr) {
        throw rcp::InputError(dlerror());
    }
    for (const rcp::PlugIn::AddSchemes addSchemes : std::exchange(newPlugIns, {})) {
        addSchemes(registry);
    }
}
