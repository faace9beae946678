#include "embedded/Program.h"

#include <iostream>

#include "embedded/ResultFiles.h"
#include "embedded/ScenarioJson.h"
#include "embedded/Simulation.h"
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

void printRoutes(const Scenario& scenario) {
    rcp::Routing routing(scenario.graph);
    for (std::size_t index = 0; index < scenario.groups.size(); ++index) {
        const auto print = [&](std::size_t from, std::size_t to, char end) {
            for (const std::size_t link : routing.path(from, to, rcp::flowKey(scenario.seed, index, 0))) {
                std::cout << link << ' ';
            }
            std::cout << end;
        };
        const Scenario::Group& group = scenario.groups[index];
        print(group.source, group.destination, ';');
        print(group.destination, group.source, '\n');
    }
}

void checkFiles(const Scenario& scenario) {
    rcp::Routing routing(scenario.graph);
    for (std::size_t index = 0; index < scenario.groups.size(); ++index) {
        const Scenario::Group& group = scenario.groups[index];
        rcp::RunOutline run{{}, scenario.warmup, scenario.end};
        for (const std::size_t link :
             routing.path(group.source, group.destination, rcp::flowKey(scenario.seed, index, 0))) {
            run.pathDelay += scenario.links[link].parameters.time("delay");
        }
        rcp::checkInputFiles(group.module.parameters, run,
                             [](const std::string& warning) { std::cout << warning << '\n'; });
    }
}

}  // namespace

int runProgram(const std::vector<std::string>& arguments, const rcp::Registry& registry) {
    try {
        if (arguments.empty()) {
            simulate(readScenario(std::cin), registry);
        } else if (arguments == std::vector<std::string>{"--routes"}) {
            printRoutes(readScenario(std::cin));
        } else if (arguments == std::vector<std::string>{"--check-files"}) {
            checkFiles(readScenario(std::cin));
        } else {
            throw rcp::InputError("this program is run by the rcpsim command; see rcpsim --help");
        }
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
