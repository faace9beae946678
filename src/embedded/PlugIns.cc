#include "embedded/PlugIns.h"

#include <cxxabi.h>
#include <dlfcn.h>

#include <utility>

#include "rcp/PlugIn.h"

namespace {

// Those of the library that is being loaded. They wait until all of it is initialized.
std::vector<rcp::PlugIn::AddSchemes> newPlugIns;

/// The loader's message, which may end with a name in the linker's form.
std::string readable(std::string message) {
    const std::size_t start = message.rfind(" _Z");
    if (start == std::string::npos) {
        return message;
    }
    const std::unique_ptr<char, void (*)(void*)> name(
        abi::__cxa_demangle(&message[start + 1], nullptr, nullptr, nullptr), std::free);
    return name ? message.replace(start + 1, std::string::npos, name.get()) : message;
}

}  // namespace

rcp::PlugIn::PlugIn(AddSchemes addSchemes) {
    newPlugIns.push_back(addSchemes);
}

void embedded::loadPlugIn(const std::string& library, rcp::Registry& registry) {
    if (dlopen(library.c_str(), RTLD_NOW) == nullptr) {
        throw rcp::InputError(readable(dlerror()));
    }
    for (const rcp::PlugIn::AddSchemes addSchemes : std::exchange(newPlugIns, {})) {
        addSchemes(registry);
    }
}
