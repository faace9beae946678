#pragma once

#include <map>
#include <vector>

#include "rcp/traffic/ArrivalProcess.h"
#include "rcp/traffic/FlowSpec.h"
#include "rcp/traffic/Placement.h"
#include "rcp/traffic/SizeDistribution.h"

namespace rcp {

/// Requests and responses, as browsers make them. A session fetches pages, with a pause after each. A
/// page's first object comes alone, and the others then come a few at a time. Each response is one flow.
///
/// All of a session is drawn when it arrives, so the network decides only when its objects are asked for.
class WebSessions {
public:
    /// `packetsPerSecond` is the load to offer. A session's server is a source, and its browser a destination.
    WebSessions(const Parameters& group, double packetsPerSecond, const Placement& placement, Random random,
                DelayDraw drawDelay);

    Time nextStart() const { return requests_.empty() ? never : requests_.begin()->first; }
    FlowSpec take();
    void completed(Time now, const FlowSpec& flow);

private:
    struct Page {
        std::vector<std::int64_t> sizes;  // Not yet asked for.
        Time pause{};
    };

    struct Session {
        std::vector<Page> pages;  // The last is the present one.
        Ends ends;
        Time delay{};
        Time requestTime{};  // How long a request travels.
        std::int64_t open = 0;
    };

    void admitSessions();
    Session drawSession();
    void request(Time now, std::uint32_t number);

    SizeDistribution sizes_;
    double meanPages_;
    double meanObjects_;
    std::int64_t connections_;
    double meanPause_;
    double pauseShape_;
    Placement placement_;
    Time stop_;
    DelayDraw drawDelay_;
    Random random_;
    Random delayStream_;
    Random endsStream_;
    ArrivalProcess arrivals_;
    std::map<std::uint32_t, Session> sessions_;
    std::uint32_t sessionCount_ = 0;
    std::multimap<Time, FlowSpec> requests_;  // By their arrival at the server.
};

}  // namespace rcp
