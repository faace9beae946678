#include "model/support/Schemes.h"

#include <utility>

#include "rcp/BuiltIn.h"
#include "rcp/PlugIn.h"

namespace {

// They wait here, since the rest of a library may not be initialized yet.
std::vector<rcp::PlugIn::AddSchemes>& newPlugIns() {
    static std::vector<rcp::PlugIn::AddSchemes> waiting;
    return waiting;
}

}  // namespace

rcp::PlugIn::PlugIn(AddSchemes addSchemes) {
    newPlugIns().push_back(addSchemes);
}

namespace rcpsim {

rcp::Registry& schemes() {
    static rcp::Registry registry = rcp::builtInSchemes();
    for (const rcp::PlugIn::AddSchemes addSchemes : std::exchange(newPlugIns(), {})) {
        addSchemes(registry);
    }
    return registry;
}

void addSender(const std::string& name, rcp::SenderFactory factory, const rcp::HeaderFormat* format) {
    schemes().addSender(name, factory, format);
}

void addRouter(const std::string& name, RouterFactory factory) {
    schemes().addRouter(name, factory);
}

}  // namespace rcpsim
