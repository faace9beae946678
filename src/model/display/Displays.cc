#include "model/display/ChainPicture.h"
#include "model/display/Display.h"
#include "model/display/TestbedPicture.h"

namespace rcpsim {

class ChainDisplay : public Display<ChainPicture> {};
class TestbedDisplay : public Display<TestbedPicture> {};

Define_Module(ChainDisplay);
Define_Module(TestbedDisplay);

}  // namespace rcpsim
