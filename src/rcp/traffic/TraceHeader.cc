#include "rcp/traffic/TraceHeader.h"

#include <algorithm>
#include <cctype>

namespace rcp {
namespace {

struct Naming {
    const char* what;
    const char* advice;
    std::vector<std::string_view> documented;
    std::vector<std::string_view> names;  // Without the unit. All but the first are synonyms.
    std::vector<std::string_view> hints;  // Words of a heading that looks meant.
};

const Naming& namingOf(TraceHeader::Quantity quantity) {
    static const Naming namings[] = {
        {"the start",
         "give the start in one column, named with its unit, such as start_s or start_ms",
         {"start_s"},
         {"start", "starttime", "arrival", "arrivaltime", "time", "timestamp"},
         {}},
        {"the size",
         "the header must have either size_packets or size_bytes, or one size in another unit such as size_kB",
         {"size_packets", "size_bytes"},
         {"size", "length", ""},
         {"size", "length", "bytes", "packets"}},
        {"the RTT",
         "give the RTT in one column, named with its unit: rtt_s, rtt_ms, rtt_us or rtt_ns",
         {"rtt_s", "rtt_ms"},
         {"rtt", "roundtrip", "roundtriptime"},
         {"rtt", "srtt", "minrtt", "basertt", "rrt", "round", "delay", "latency", "ping"}},
        {"the run", "give the run in one column, named run", {"run"}, {"run"}, {"run", "repetition"}},
        {"the group", "give the group in one column, named group", {"group"}, {"group"}, {"group"}},
        {"the source",
         "give the source's index in one column, named source",
         {"source"},
         {"source", "src", "from", "sender", "sourcehost", "srchost", "sourceid", "srcid"},
         {"source", "src", "sender"}},
        {"the destination",
         "give the destination's index in one column, named destination",
         {"destination"},
         {"destination", "dst", "dest", "to", "receiver", "target", "destinationhost", "dsthost", "destinationid",
          "dstid"},
         {"dest", "dst", "receiver"}},
    };
    return namings[quantity];
}

bool removePrefix(std::string_view& text, std::string_view prefix) {
    const bool has = text.substr(0, prefix.size()) == prefix;
    text.remove_prefix(has ? prefix.size() : 0);
    return has;
}

bool equalsInAnyCase(std::string_view text, std::string_view lowerCase) {
    return std::equal(text.begin(), text.end(), lowerCase.begin(), lowerCase.end(),
                      [](unsigned char one, char other) { return std::tolower(one) == other; });
}

/// In a run's list of flows the RTT is a result, like the completion time. A replay takes that of its own path.
void blankRttOfFlowList(std::vector<std::string>& headings) {
    const auto named = [&](std::string_view key) {
        return std::find_if(headings.begin(), headings.end(),
                            [&](const std::string& heading) { return Heading(heading).key() == key; });
    };
    const auto has = [&](std::string_view key) { return named(key) != headings.end(); };
    if (has("fcts") && has("slowdown") && has("resends") && has("rtts")) {
        named("rtts")->clear();
    }
}

}  // namespace

std::optional<TraceHeader> TraceHeader::in(const TextFile::Line& line) {
    if (constexpr std::size_t longestHeader = 50'000; line.text.size() > longestHeader) {
        return std::nullopt;
    }
    for (const char separator : {',', ';', '\t', '|', ' '}) {
        TraceHeader header(line, separator);
        const auto named = std::count_if(header.matches_.begin(), header.matches_.end(),
                                         [](const std::vector<Match>& matches) { return !matches.empty(); });
        if (header.column(Start) != nullptr && (named > 1 || (separator != ' ' && !header.lookalikes(Size).empty()))) {
            return header;
        }
    }
    return std::nullopt;
}

TraceHeader::TraceHeader(TextFile::Line line, char separator)
    : line_(std::move(line)), separator_(separator), headings_(splitHeadings(line_.text, separator)) {
    blankRttOfFlowList(headings_);
    for (const Quantity quantity : {Start, Size, Rtt, Run, Group}) {
        matchAll(quantity);
    }
}

void TraceHeader::findHosts(const TextFile& file) {
    for (const Quantity quantity : {Source, Destination}) {
        matchAll(quantity);
        check(quantity, file);
    }
}

void TraceHeader::matchAll(Quantity quantity) {
    for (std::size_t position = 0; position < headings_.size(); ++position) {
        match(quantity, position, Heading(headings_[position]).key());
    }
    std::stable_sort(matches_[quantity].begin(), matches_[quantity].end(),
                     [](const Match& a, const Match& b) { return a.fit < b.fit; });
}

// A key is perhaps "flow" or "num", then a name, perhaps "in", and a unit.
void TraceHeader::match(Quantity quantity, std::size_t position, const std::string& key) {
    const Naming& naming = namingOf(quantity);
    const std::string& heading = headings_[position];
    const bool needsUnit = quantity < Run;
    for (const std::string_view name : naming.names) {
        std::string_view rest = key;
        removePrefix(rest, "flow");
        removePrefix(rest, "num");
        if (!removePrefix(rest, name)) {
            continue;
        }
        const bool isBare = rest.empty() && !name.empty();
        removePrefix(rest, "in");
        const std::optional<Unit> unit = needsUnit ? Unit::named(rest) : std::nullopt;
        if (!isBare && !(unit && unit->isSize() == (quantity == Size) && (!name.empty() || rest != "b"))) {
            continue;
        }
        Fit fit = name == naming.names.front() ? Fit::Name : Fit::Synonym;
        if (needsUnit && !unit) {
            fit = Fit::WithoutUnit;
        } else if (std::any_of(naming.documented.begin(), naming.documented.end(),
                               [&](std::string_view documented) { return equalsInAnyCase(heading, documented); })) {
            fit = Fit::Documented;
        }
        matches_[quantity].push_back({{position, heading, unit}, fit});
        return;
    }
}

void TraceHeader::check(const TextFile& file) const {
    for (const Quantity quantity : {Start, Size, Rtt, Run, Group}) {
        check(quantity, file);
    }
}

void TraceHeader::check(Quantity quantity, const TextFile& file) const {
    if (column(quantity) != nullptr) {
        checkMatches(quantity, file);
        return;
    }
    const std::string advice = namingOf(quantity).advice;
    const std::vector<std::string> similar = lookalikes(quantity);
    if (quantity == Size) {
        file.refuse(advice + (similar.empty() ? "" : "; " + inQuotes(similar.front()) + " is not understood"),
                    line_.number);
    }
    for (const std::string& heading : similar) {
        file.warn("the column " + inQuotes(heading) + " is ignored; if it is meant, " + advice, line_.number);
    }
}

void TraceHeader::checkMatches(Quantity quantity, const TextFile& file) const {
    const Naming& naming = namingOf(quantity);
    const Match& best = matches_[quantity].front();
    if (best.fit == Fit::WithoutUnit) {
        file.refuse(std::string(naming.advice) + "; " + inQuotes(best.column.heading) + " has no unit", line_.number);
    }
    for (auto other = matches_[quantity].begin() + 1; other != matches_[quantity].end(); ++other) {
        if (other->fit == best.fit) {
            file.refuse("two columns give " + std::string(naming.what) + ", " + inQuotes(best.column.heading) +
                            " and " + inQuotes(other->column.heading) + "; " + naming.advice,
                        line_.number);
        }
        file.warn("the column " + inQuotes(other->column.heading) + " is ignored, since " +
                      inQuotes(best.column.heading) + " gives " + naming.what,
                  line_.number);
    }
}

std::vector<std::string> TraceHeader::lookalikes(Quantity quantity) const {
    constexpr std::size_t most = 5;
    const std::vector<std::string_view>& hints = namingOf(quantity).hints;
    std::vector<std::string> found;
    for (const std::string& text : headings_) {
        const Heading heading(text);
        const auto isHinted = [&](std::string_view hint) { return heading.hasWordThatBegins({hint}); };
        if (found.size() < most && std::any_of(hints.begin(), hints.end(), isHinted)) {
            found.push_back(text);
        }
    }
    return found;
}

}  // namespace rcp
