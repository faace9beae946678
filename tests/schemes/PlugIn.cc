// The Survey scheme for INET.

#include <omnetpp.h>

#include "Survey.h"
#include "model/Extensions.h"

EXECUTE_ON_STARTUP(rcpsim::addSender("survey", survey::makeSender, &survey::Fields::format);
                   rcpsim::addRouter("survey", rcp::routerOf<survey::Router>));
