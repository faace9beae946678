#include "rcp/BuiltIn.h"

#include "rcp/edge/Remarker.h"
#include "rcp/edge/VirtualAvq.h"
#include "rcp/router/AvqRouter.h"
#include "rcp/router/BlueRouter.h"
#include "rcp/router/ChokeRouter.h"
#include "rcp/router/CoDelRouter.h"
#include "rcp/router/CoexistenceRouter.h"
#include "rcp/router/DualPi2Router.h"
#include "rcp/router/ExpeditingRouter.h"
#include "rcp/router/FqCoDelRouter.h"
#include "rcp/router/HpccRouter.h"
#include "rcp/router/JetMaxRouter.h"
#include "rcp/router/PieRouter.h"
#include "rcp/router/PiqiRouter.h"
#include "rcp/router/RcpRouter.h"
#include "rcp/router/RedRouter.h"
#include "rcp/router/ResizableRouter.h"
#include "rcp/router/StepMarkRouter.h"
#include "rcp/router/XcpRouter.h"

// Declares and calls a function of control/, so that a sender takes one line here and no #include.
#define ADD_SENDERS(function) \
    void function(Registry&); \
    function(registry)

namespace rcp {

Registry builtInSchemes() {
    Registry registry;
    ADD_SENDERS(addAimd);
    ADD_SENDERS(addBbr);
    ADD_SENDERS(addBbr3);
    ADD_SENDERS(addBinomial);
    ADD_SENDERS(addCbr);
    ADD_SENDERS(addCubic);
    ADD_SENDERS(addDctcp);
    ADD_SENDERS(addFast);
    ADD_SENDERS(addHighSpeed);
    ADD_SENDERS(addHpcc);
    ADD_SENDERS(addJetMax);
    ADD_SENDERS(addLinuxCubic);
    ADD_SENDERS(addPiqi);
    ADD_SENDERS(addPrague);
    ADD_SENDERS(addRapid);
    ADD_SENDERS(addRcp);
    ADD_SENDERS(addRTcp);
    ADD_SENDERS(addXcp);

    registry.addRouter("avq", routerOf<AvqRouter>);
    registry.addRouter("blue", routerOf<BlueRouter>);
    registry.addRouter("choke", routerOf<ChokeRouter>);
    registry.addRouter("codel", routerOf<CoDelRouter>);
    registry.addRouter("coexistence", routerOf<CoexistenceRouter>);
    registry.addRouter("dualpi2", routerOf<DualPi2Router>);
    registry.addRouter("expediting", routerOf<ExpeditingRouter>);
    registry.addRouter("fq-codel", routerOf<FqCoDelRouter>);
    registry.addRouter("hpcc", routerOf<HpccRouter>);
    registry.addRouter("jetmax", routerOf<JetMaxRouter>);
    registry.addRouter("pie", routerOf<PieRouter>);
    registry.addRouter("piqi", routerOf<PiqiRouter>);
    registry.addRouter("rcp", routerOf<RcpRouter>);
    registry.addRouter("red", routerOf<RedRouter>);
    registry.addRouter("resizable", routerOf<ResizableRouter>);
    registry.addRouter("step-mark", routerOf<StepMarkRouter>);
    registry.addRouter("xcp", routerOf<XcpRouter>);

    registry.addEdge("remarking", [](const EdgeInput& given) -> std::unique_ptr<EdgeScheme> {
        return std::make_unique<Remarker>(given.edge, given.pathDelay, given.random);
    });
    registry.addEdge("virtual-avq", [](const EdgeInput& given) -> std::unique_ptr<EdgeScheme> {
        return std::make_unique<VirtualAvq>(given.edge, given.pathDelay, given.group);
    });
    return registry;
}

}  // namespace rcp
