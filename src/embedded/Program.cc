#include "embedded/Program.h"

#include <iostream>

#include "embedded/PlugIns.h"
#include "embedded/ResultFiles.h"
#include "embedded/ScenarioJson.h"
#include "embedded/Simulation.h"
#include "rcp/router/LawAnalysis.h"
#include "rcp/traffic/InputCheck.h"

namespace embedded {
namespace {

void simulate(const Scenario& scenario, const rcp::Registry& registry) {
    ResultFiles results(scenario);
    Simulation(scenario, registry, results).run([](double share) {
        std::cout << std::lround(100 * share) << "% completed" << std::endl;
    });
    results.close();
}

void printLinks(const rcp::Path& links, char end) {
    for (const std::size_t link : links) {
        std::cout << link << ' ';
    }
    std::cout << end;
}

void printRoutes(const Scenario& scenario) {
    rcp::Routing routing(scenario.graph);
    for (std::size_t index = 0; index < scenario.groups.size(); ++index) {
        const Scenario::Group& group = scenario.groups[index];
        const std::uint64_t key = rcp::flowKey(scenario.seed, index, 0);
        printLinks(routing.path(group.source, group.destination, key), ';');
        printLinks(routing.path(group.destination, group.source, key), '\n');
    }
}

void printReach(const Scenario& scenario) {
    rcp::Topology topology = topologyOf(scenario);
    for (std::size_t index = 0; index < scenario.groups.size(); ++index) {
        const rcp::GroupPaths paths = pathsOf(scenario, index, topology);
        if (scenario.groups[index].edge) {
            paths.checkFitsEdge(scenario.groups[index].module.path);
        }
        const rcp::HostPairs& pairs = paths.pairs();
        printLinks(rcp::linksBetween(topology.routing(), pairs.sources(), pairs.destinations()), ';');
        printLinks(rcp::linksBetween(topology.routing(), pairs.destinations(), pairs.sources()), ';');
        printLinks(paths.example().data, ';');
        std::cout << (pairs.isIncast() ? pairs.meanBurstSize() : 1) << '\n';
    }
}

void printLongest(const Scenario& scenario) {
    const rcp::Topology::Longest longest =
        topologyOf(scenario).longest(scenario.groups.at(0).module.parameters.integer("packetLength"));
    std::cout << std::hexfloat << longest.propagation << '\n' << longest.rtt << '\n' << longest.packet << '\n';
}

void printTraceRate(const Scenario& scenario) {
    const std::string& path = scenario.links.at(0).parameters.text("deliveryTrace");
    std::cout << std::hexfloat << rcp::DeliveryTraces().get(path)->meanRate().bps() << '\n';
}

void checkFiles(const Scenario& scenario) {
    rcp::Topology topology = topologyOf(scenario);
    for (std::size_t index = 0; index < scenario.groups.size(); ++index) {
        rcp::checkInputFiles(scenario.groups[index].module.parameters,
                             {pathsOf(scenario, index, topology).placement(), scenario.warmup, scenario.end},
                             [](const std::string& warning) { std::cout << warning << '\n'; });
    }
}

void checkLaw(const Scenario& scenario) {
    try {
        rcp::RateLaw::of(scenario.links.at(0).parameters);
    } catch (const rcp::ExpressionError& error) {
        std::cout << error.offset << '\n' << error.what() << '\n';
    }
}

void printRests(const Scenario& scenario) {
    const rcp::Parameters& given = scenario.links.at(0).parameters;
    const rcp::FluidLink link{
        given.number("datarate"),       given.number("flows"), given.number("rtt"),   given.number("maxUpdateInterval"),
        given.number("minBytesPerRtt"), given.number("eta"),   given.number("alpha"), given.number("beta")};
    for (const rcp::Rest& rest : rcp::findRests(rcp::RateLaw(given.text("rateLaw")), link)) {
        for (const double number : {rest.first.rate, rest.first.queue, rest.last.rate, rest.last.queue, rest.growth,
                                    rest.lowest.rate, rest.lowest.queue, rest.highest.rate, rest.highest.queue}) {
            std::cout << std::hexfloat << number << ' ';
        }
        std::cout << '\n';
    }
}

void checkTraced(const Scenario& scenario) {
    rcp::flowsToTrace(scenario.links.at(0).parameters);
}

void printSchemes(const std::string& library) {
    rcp::Registry own;
    loadPlugIn(library, own);
    for (const std::string& line : own.list()) {
        std::cout << line << '\n';
    }
}

void follow(const std::vector<std::string>& arguments, rcp::Registry registry) {
    const std::map<std::string, void (*)(const Scenario&)> questions{
        {"--routes", printRoutes},        {"--reach", printReach},        {"--longest", printLongest},
        {"--trace-rate", printTraceRate}, {"--check-files", checkFiles},  {"--check-law", checkLaw},
        {"--rests", printRests},          {"--check-traced", checkTraced}};
    if (arguments.empty() || arguments[0] == "--with") {
        for (std::size_t library = 1; library < arguments.size(); ++library) {
            loadPlugIn(arguments[library], registry);
        }
        simulate(readScenario(std::cin), registry);
    } else if (arguments.size() == 2 && arguments[0] == "--list") {
        printSchemes(arguments[1]);
    } else if (arguments.size() == 1 && questions.count(arguments[0]) != 0) {
        questions.at(arguments[0])(readScenario(std::cin));
    } else {
        throw rcp::InputError("this program is run by the rcpsim command; see rcpsim --help");
    }
}

}  // namespace

int runProgram(const std::vector<std::string>& arguments, const rcp::Registry& registry) {
    try {
        follow(arguments, registry);
        return 0;
    } catch (const rcp::InputError& error) {
        std::cerr << error.what() << '\n';
        return 2;
    } catch (const std::bad_alloc&) {
        std::cerr << "out of memory\n";
        return 1;
    } catch (const std::exception& error) {
        std::cerr << error.what() << '\n';
        return 1;
    }
}

}  // namespace embedded
