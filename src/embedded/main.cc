// The embedded engine, as the rcpsim command calls it:
//   rcpsim-engine < DESCRIPTION                 makes one run (see RunSpec.h), and prints its progress
//   rcpsim-engine --check-files < DESCRIPTION   only reads the groups' traces and distributions, and prints warnings
// It exits with 2 for a mistake in the input, and with 1 for any other failure.

#include <iostream>

#include "embedded/ResultFiles.h"
#include "embedded/Simulation.h"
#include "rcp/traffic/InputCheck.h"

namespace {

void simulate() {
    const embedded::RunSpec spec = embedded::RunSpec::read(std::cin);
    embedded::ResultFiles results(spec);
    embedded::Simulation(spec, results).run([](double share) {
        std::cout << std::lround(100 * share) << "% completed" << std::endl;
    });
    results.close();
}

void checkFiles() {
    for (const auto& group : embedded::RunSpec::read(std::cin).groups) {
        const rcp::RunOutline run{group.own.time("pathDelay"), group.own.time("warmup"), group.own.timeOrNever("end")};
        rcp::checkInputFiles(group.own, run, [](const std::string& warning) { std::cout << warning << '\n'; });
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        const std::vector<std::string> arguments(argv + 1, argv + argc);
        if (arguments.empty()) {
            simulate();
        } else if (arguments == std::vector<std::string>{"--check-files"}) {
            checkFiles();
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
