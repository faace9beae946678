#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace rcp {

using HostList = std::vector<std::uint32_t>;

/// Whether the text is "all", or says nothing.
bool namesAllHosts(const std::string& text);

/// Reads indices and ranges such as "0, 2..5", in the order written. Throws InputError, which begins with `subject`.
HostList readHostList(const std::string& text, std::size_t hostCount, const std::string& subject);

/// What to say of an index that is too high.
std::string noSuchHost(const std::string& index, std::size_t hostCount);

}  // namespace rcp
