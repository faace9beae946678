#pragma once

#include <inet/common/InitStages.h>

#include <optional>

namespace rcpsim {

/// Draws its network with a Picture, if there is a screen to draw on. It has no events, so it cannot change a result.
template <typename Picture>
class Display : public omnetpp::cSimpleModule {
protected:
    int numInitStages() const override { return inet::NUM_INIT_STAGES; }

    // The hosts have their addresses only by the last stage.
    void initialize(int stage) override {
        if (stage == inet::INITSTAGE_LAST && hasGUI()) {
            picture_.emplace(*getParentModule());
        }
    }

    void refreshDisplay() const override {
        if (picture_) {
            getParentModule()->getCanvas()->setAnimationSpeed(par("speed"), this);
            picture_->refresh(par("caption"));
        }
    }

private:
    mutable std::optional<Picture> picture_;
};

}  // namespace rcpsim
