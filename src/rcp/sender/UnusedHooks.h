#pragma once

#include <type_traits>

#include "rcp/sender/WindowControl.h"

namespace rcp {

/// Finds the hooks that a control leaves as they are, so that no packet pays for calling them.
struct UnusedHooks {
    /// The object must be of this very type.
    template <typename Control>
    static void note(Control& made) {
        CongestionControl& control = made;
        control.paces_ = !isInherited<PacingRate, Control>;
        control.delays_ = !isInherited<DelayAfterWait, Control>;
        control.hearsSending_ = !isInherited<Sending, Control>;
        control.hearsAcks_ = !isInherited<Acknowledged, Control>;
        control.hasPlainWindow_ = isInherited<Window, Control, WindowControl>;
    }

    static bool ignoresAcks(const CongestionControl& control) { return !control.hearsAcks_; }
    /// Zero if only a call can tell.
    static double plainWindow(const CongestionControl& control) {
        return control.hasPlainWindow_ ? static_cast<const WindowControl&>(control).WindowControl::window() : 0;
    }

private:
    template <typename Control>
    using PacingRate = decltype(&Control::pacingRate);
    template <typename Control>
    using DelayAfterWait = decltype(&Control::delayAfterWait);
    template <typename Control>
    using Sending = decltype(&Control::sending);
    template <typename Control>
    using Acknowledged = decltype(&Control::acknowledged);
    template <typename Control>
    using Window = decltype(&Control::window);

    // A pointer to a member names the class that declares it. One that is private cannot be formed, and is overridden.
    template <template <typename> typename Hook, typename Control, typename Base>
    static constexpr auto inherits(Hook<Control> /*own*/) {
        return std::is_same<Hook<Control>, Hook<Base>>();
    }
    template <template <typename> typename Hook, typename Control, typename Base>
    static constexpr std::false_type inherits(...) {
        return {};
    }
    template <template <typename> typename Hook, typename Control, typename Base = CongestionControl>
    static constexpr bool isInherited = decltype(inherits<Hook, Control, Base>(nullptr))::value;
};

}  // namespace rcp
