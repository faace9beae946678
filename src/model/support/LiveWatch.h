#pragma once

#include <omnetpp.h>

#include <functional>

namespace rcpsim {

/// A line in a module's inspector whose text is worked out when it is shown.
class LiveWatch : public omnetpp::cWatchBase {
public:
    /// The module whose code is running owns the watch.
    static void add(const char* name, std::function<std::string()> text) {
        if (omnetpp::getEnvir()->isGUI()) {
            new LiveWatch(name, std::move(text));
        }
    }

    std::string str() const override { return text_(); }
    bool supportsAssignment() const override { return false; }

private:
    LiveWatch(const char* name, std::function<std::string()> text) : cWatchBase(name), text_(std::move(text)) {}

    std::function<std::string()> text_;
};

}  // namespace rcpsim
