#include "rcp/traffic/WebSessions.h"

namespace rcp {

WebSessions::WebSessions(const Parameters& group, double packetsPerSecond, const Placement& placement, Random random,
                         DelayDraw drawDelay)
    : sizes_(group),
      meanPages_(group.number("webPages")),
      meanObjects_(group.number("webObjects")),
      connections_(group.integer("webConnections")),
      meanPause_(group.number("webThinkTime")),
      pauseShape_(group.number("webThinkShape")),
      placement_(placement),
      stop_(group.timeOrNever("stopTime")),
      drawDelay_(std::move(drawDelay)),
      random_(random.fork()),
      delayStream_(random.fork()),
      endsStream_(placement.pairs.stream(Stream::WebEnds)),
      arrivals_(group, packetsPerSecond / (meanPages_ * meanObjects_ * sizes_.mean()), random.fork()) {
    admitSessions();
}

FlowSpec WebSessions::take() {
    const FlowSpec flow = requests_.begin()->second;
    requests_.erase(requests_.begin());
    admitSessions();
    return flow;
}

void WebSessions::completed(Time now, const FlowSpec& flow) {
    Session& session = sessions_.at(flow.session);
    const Page& page = session.pages.back();
    if (--session.open > 0 || !page.sizes.empty()) {
        while (session.open < connections_ && !page.sizes.empty()) {
            request(now, flow.session);
        }
        return;
    }
    const Time nextPage = now + page.pause;
    session.pages.pop_back();
    if (session.pages.empty() || nextPage >= stop_) {
        sessions_.erase(flow.session);
    } else {
        request(nextPage, flow.session);
    }
}

// A session that arrives later cannot ask for anything before the earliest request that is known.
void WebSessions::admitSessions() {
    for (; arrivals_.next() < nextStart(); arrivals_.advance()) {
        sessions_[sessionCount_] = drawSession();
        request(arrivals_.next(), sessionCount_++);
    }
}

WebSessions::Session WebSessions::drawSession() {
    Session session;
    session.delay = drawDelay_(delayStream_);
    session.ends = placement_.pairs.any(endsStream_);
    session.requestTime = placement_.delayOf(session.ends, 0) + session.delay;
    session.pages.resize(static_cast<std::size_t>(random_.geometric(meanPages_)));
    for (Page& page : session.pages) {
        page.sizes.resize(static_cast<std::size_t>(random_.geometric(meanObjects_)));
        std::generate(page.sizes.begin(), page.sizes.end(), [&] { return sizes_.draw(random_); });
        page.pause = fromSeconds(random_.pareto(meanPause_, pauseShape_));
    }
    return session;
}

void WebSessions::request(Time now, std::uint32_t number) {
    Session& session = sessions_.at(number);
    std::vector<std::int64_t>& sizes = session.pages.back().sizes;
    const Time start = now + session.requestTime;
    requests_.emplace(start,
                      FlowSpec{start, sizes.back(), session.delay, FlowSpec::Sequel::WebRequest, number, session.ends});
    sizes.pop_back();
    ++session.open;
}

}  // namespace rcp
