#include "rcp/registry/Registry.h"

namespace rcp {
namespace {

template <typename Table>
auto lookUp(const Table& table, const std::string& name) {
    const auto found = table.find(name);
    if (found == table.end()) {
        throw InputError("no scheme is registered as '" + name + "'");
    }
    return found->second;
}

}  // namespace

void Registry::addSender(const std::string& name, SenderFactory factory, const HeaderFormat* format) {
    if (format != nullptr && formats_.emplace(format->number, format).first->second != format) {
        throw InputError("the header of '" + name + "' has the number " + std::to_string(format->number) +
                         ", which is that of " + findFormat(format->number)->name);
    }
    senders_[name] = factory;
}

SenderScheme Registry::makeSender(const std::string& name, const SenderInput& given) const {
    SenderScheme result = lookUp(senders_, name)(given);
    result.probes = given.scheme.hasFlag("probes");
    result.synTimeout = given.host.time("synTimeout");
    result.synBackoff = given.host.number("synBackoff");
    result.timer = RetransmissionTimer::Settings::of(given.host);
    return result;
}

std::unique_ptr<RouterScheme> Registry::makeRouter(const std::string& name, const Parameters& queue,
                                                   const Random& random) const {
    return lookUp(routers_, name)(queue, random);
}

std::unique_ptr<EdgeScheme> Registry::makeEdge(const std::string& name, const EdgeInput& given) const {
    return lookUp(edges_, name)(given);
}

std::vector<std::string> Registry::list() const {
    std::vector<std::string> lines;
    const auto add = [&](const char* kind, const auto& table) {
        for (const auto& entry : table) {
            lines.push_back(kind + entry.first);
        }
    };
    add("sender ", senders_);
    add("router ", routers_);
    add("edge ", edges_);
    return lines;
}

const HeaderFormat* Registry::findFormat(std::uint8_t number) const {
    const auto found = formats_.find(number);
    return found == formats_.end() ? nullptr : found->second;
}

}  // namespace rcp
