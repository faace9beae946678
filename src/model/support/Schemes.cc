#include "model/support/Schemes.h"

#include "rcp/BuiltIn.h"

namespace rcpsim {

rcp::Registry& schemes() {
    static rcp::Registry registry = rcp::builtInSchemes();
    return registry;
}

void addSender(const std::string& name, rcp::SenderFactory factory, const rcp::HeaderFormat* format) {
    schemes().addSender(name, factory, format);
}

void addRouter(const std::string& name, RouterFactory factory) {
    schemes().addRouter(name, factory);
}

}  // namespace rcpsim
