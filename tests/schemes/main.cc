// The embedded engine with the Survey scheme. With `--stepped SEED` it makes the run in random steps, takes a snapshot
// after each, and learns of each change only just before its time.

#include <iostream>

#include "Survey.h"
#include "embedded/Program.h"
#include "embedded/ResultFiles.h"
#include "embedded/ScenarioJson.h"
#include "embedded/Simulation.h"
#include "rcp/BuiltIn.h"

namespace {

void runInSteps(const rcp::Registry& registry, std::uint64_t seed) {
    embedded::Scenario scenario = embedded::readScenario(std::cin);
    const auto changes = std::exchange(scenario.changes, {});
    embedded::ResultFiles results(scenario);
    embedded::Simulation simulation(scenario, registry, results);
    rcp::Random random(seed, rcp::Stream::Arrivals, 0);
    auto change = changes.begin();
    long steps = 0;
    for (rcp::Time time{}; time < scenario.end; ++steps) {
        // From nothing and picoseconds to tens of milliseconds.
        time += rcp::fromSeconds(std::pow(10, -13 + 11.5 * random.uniform()));
        for (; change != changes.end() && change->time <= time; ++change) {
            simulation.advanceTo(change->time - rcp::Time{1});
            simulation.apply({{}, change->target, change->index, change->name, change->value});
        }
        simulation.advanceTo(time);
        simulation.snapshot(10);
    }
    simulation.finish();
    results.close();
    std::cout << steps << '\n';
}

}  // namespace

// NOLINTNEXTLINE(bugprone-exception-escape): a test may as well end by one.
int main(int argc, char** argv) {
    rcp::Registry registry = rcp::builtInSchemes();
    registry.addSender("survey", survey::makeSender, &survey::Fields::format);
    registry.addRouter("survey", rcp::routerOf<survey::Router>);
    const std::vector<std::string> arguments(argv + 1, argv + argc);
    if (arguments.size() == 2 && arguments[0] == "--stepped") {
        runInSteps(registry, std::stoull(arguments[1]));
        return 0;
    }
    return embedded::runProgram(arguments, registry);
}
