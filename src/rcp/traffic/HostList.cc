#include "rcp/traffic/HostList.h"

#include <numeric>

#include "rcp/traffic/IndexReader.h"

namespace rcp {

bool namesAllHosts(const std::string& text) {
    return text.find_first_not_of(' ') == std::string::npos || saysAll(text);
}

HostList readHostList(const std::string& text, std::size_t hostCount, const std::string& subject) {
    HostList hosts;
    if (namesAllHosts(text)) {
        hosts.resize(hostCount);
        std::iota(hosts.begin(), hosts.end(), 0);
        return hosts;
    }
    IndexReader reader(text, subject, "indices of host[]", static_cast<std::int64_t>(hostCount),
                       [&](const std::string& digits) { return noSuchHost(digits, hostCount); });
    std::vector<bool> isListed(hostCount);
    while (const std::optional<Range> range = reader.next()) {
        for (auto host = static_cast<std::uint32_t>(range->begin); host < range->end; ++host) {
            if (isListed[host]) {
                reader.refuse("it names host " + std::to_string(host) + " twice");
            }
            isListed[host] = true;
            hosts.push_back(host);
        }
    }
    if (hosts.empty()) {
        reader.refuse("it names no host");
    }
    return hosts;
}

std::string noSuchHost(const std::string& index, std::size_t hostCount) {
    return "there is no host[" + index + "]: the last is host[" + std::to_string(hostCount - 1) + "]";
}

}  // namespace rcp
