#pragma once

#include <string>
#include <vector>

#include "rcp/registry/Registry.h"

namespace embedded {

/// The engine as the rcpsim command calls it, with a scenario on its standard input:
///   (no argument)   makes the run, and prints its progress
///   --with LIB...   likewise, with the schemes of these plug-ins
///   --list LIB      prints the schemes that a plug-in adds, without a scenario
///   --routes        prints a line for each group's first flow: its data's links, a semicolon, and its ACKs' links
///   --reach         prints a line for each group of hosts, with semicolons between: all links that its data could
///                   cross, those of its ACKs, one path of its data, and its flows to an arrival
///   --longest       prints the three times of rcp::Topology::Longest, for the first group's packets
///   --trace-rate    prints the mean rate of the first link's deliveryTrace
///   --check-files   only reads the groups' traces and distributions, and prints warnings
///   --check-law     prints nothing if the first link's rateLaw is sound, or else the offset and the mistake
///   --rests         prints a line for each rest of that law, with the numbers of rcp::Rest in their order
///   --check-traced  only reads a packetTraceFlows, which comes as the first link's
/// Returns the exit code: 2 for a mistake in the input, and 1 for any other failure.
int runProgram(const std::vector<std::string>& arguments, const rcp::Registry& registry);

}  // namespace embedded
