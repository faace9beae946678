#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <map>

#include "rcp/Registry.h"
#include "rcp/measure/Recorder.h"

namespace test {

using namespace std::chrono_literals;

inline rcp::Rate mbps(double value) {
    return rcp::Rate::bitsPerSecond(value * 1e6);
}

/// A property test. The runner sets RC_PARAMS, so the cases are the same each time.
#define EXPECT_PROPERTY(...) EXPECT_TRUE(rc::check(__VA_ARGS__))

inline rcp::Parameters with(rcp::Parameters base,
                            std::initializer_list<std::pair<const char*, rcp::Parameters::Value>> changes) {
    for (const auto& [name, value] : changes) {
        base.set(name, value);
    }
    return base;
}

inline rcp::Parameters rcpQueue() {
    return {{"alpha", 0.4},
            {"beta", 0.5},
            {"eta", 1.0},
            {"initialRtt", 0.2},
            {"maxRtt", 20.0},
            {"initialRateShare", 0.05},
            {"minBytesPerRtt", 15.0},
            {"maxUpdateInterval", 0.01},
            {"knownCapacity", "current"},
            {"idleGrowth", 0.25},
            {"oldFlowAge", 100.0},
            {"oldFlowShare", 1.0},
            {"classShare", 1.0},
            {"police", 0.0},
            {"policerBurst", 20.0},
            {"integerArithmetic", 0.0},
            {"fractionBits", 16.0}};
}

inline rcp::PacketView rcpPacket(rcp::Bytes length, rcp::Time rtt = {}, rcp::Rate rate = {}) {
    return {length, rcp::HeaderKind::Rcp, {rate, {}, rtt}};
}

inline rcp::Parameters rcpSender() {
    return {{"resendAfterRtts", 2.0},   {"waitsForLast", 1.0},      {"probes", 1.0},
            {"cheatRate", 0.0},         {"trafficClass", 0.0},      {"fallback", 1.0},
            {"fallbackRttFactor", 2.0}, {"fallbackRateDrop", 0.05}, {"fallbackPatience", 1.0}};
}

inline rcp::Parameters group() {
    return {{"packetLength", 1000.0},
            {"numFlows", 0.0},
            {"startTime", 0.0},
            {"stopTime", -1.0},
            {"startSpread", 0.1},
            {"load", 0.0},
            {"meanSize", 25.0},
            {"sizeDistribution", "pareto"},
            {"shape", 1.2},
            {"maxSize", -1.0},
            {"traceFile", ""},
            {"synTimeout", 1.0},
            {"minRto", 0.2},
            {"watchFlows", 0.0},
            {"initialWindow", 2.0},
            {"synBackoff", 2.0},
            {"rate", 0.0}};
}

/// Keeps results under "module.name".
struct Results final : rcp::Recorder {
    void scalar(const std::string& module, const char* name, double value) override {
        scalars[module + "." + name] = value;
    }
    void binScalar(const std::string& module, const char* name, std::int64_t smallestSize, double value) override {
        scalars[module + "." + name + "[" + std::to_string(smallestSize) + "]"] = value;
    }
    void sample(const std::string& module, const char* name, rcp::Time /*now*/, double value) override {
        vectors[module + "." + name].push_back(value);
    }

    std::map<std::string, double> scalars;
    std::map<std::string, std::vector<double>> vectors;
};

}  // namespace test
