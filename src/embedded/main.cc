#include <ios>

#include "embedded/Program.h"
#include "rcp/BuiltIn.h"

int main(int argc, char** argv) {
    // Otherwise the scenario is read a character to a call.
    std::ios::sync_with_stdio(false);
    return embedded::runProgram({argv + 1, argv + argc}, rcp::builtInSchemes());
}
