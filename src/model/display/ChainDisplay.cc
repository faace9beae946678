#include <inet/common/InitStages.h>

#include "model/display/ChainPicture.h"

namespace rcpsim {

using namespace omnetpp;

/// Draws the Chain if there is a screen to draw on. It has no events, so it cannot change a result.
class ChainDisplay : public cSimpleModule {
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
    mutable std::optional<ChainPicture> picture_;
};

Define_Module(ChainDisplay);

}  // namespace rcpsim
