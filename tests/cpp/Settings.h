#pragma once

#include "rcp/base/Parameters.h"

// Whole sets of parameters to start from, in place of those that NED gives a real run.
namespace test {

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
            {"rateLaw", ""},
            {"initialRtt", 0.2},
            {"learnsRtt", 0.0},
            {"bytesPerFeedback", 0.0},
            {"maxRtt", 20.0},
            {"rttWeight", 0.0},
            {"initialRateShare", 0.05},
            {"minBytesPerRtt", 15.0},
            {"maxUpdateInterval", 0.01},
            {"knownCapacity", "current"},
            {"idleGrowth", 0.25},
            {"oldFlowAge", 100.0},
            {"oldFlowShare", 1.0},
            {"classShare", 1.0},
            {"crowdControl", 0.0},
            {"crowdMemory", 20.0},
            {"crowdThreshold", 3.0},
            {"crowdDrain", 0.3},
            {"police", 0.0},
            {"policerBurst", 20.0},
            {"policerMaxRtt", 2.0},
            {"integerArithmetic", 0.0},
            {"fractionBits", 16.0}};
}

inline rcp::Parameters tcpSender() {
    return {{"sack", 1.0},
            {"ecn", 0.0},
            {"delayedAcks", 0.0},
            {"ackDelay", 0.1},
            {"initialThreshold", -1.0},
            {"limitedSlowStart", -1.0}};
}

inline rcp::Parameters linuxSender() {
    return with(tcpSender(), {{"rack", 1.0},
                              {"byteCounting", 1.0},
                              {"prr", 1.0},
                              {"hystartAckGap", 0.002},
                              {"hystartMinRise", 0.004},
                              {"hystartMaxRise", 0.016}});
}

inline rcp::Parameters monitor() {
    return {{"timescale", 1.0},
            {"convergenceTolerance", 0.1},
            {"convergenceHold", 2.0},
            {"processorSharing", 1.0},
            {"srpt", 1.0}};
}

/// Also holds all that standard TCP needs.
inline rcp::Parameters rcpSender() {
    return with(tcpSender(), {{"resendAfterRtts", 2.0},
                              {"waitsForLast", 1.0},
                              {"probes", 1.0},
                              {"cheatRate", 0.0},
                              {"trafficClass", 0.0},
                              {"fallback", 1.0},
                              {"fallbackRttFactor", 2.0},
                              {"fallbackRateDrop", 0.05},
                              {"fallbackPatience", 1.0}});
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
            {"traceRun", -1.0},
            {"traceGroup", -1.0},
            {"payloadLength", 1000.0},
            {"sizeFile", ""},
            {"sizeFileUnit", "auto"},
            {"sizeFileInterpolation", "auto"},
            {"synTimeout", 1.0},
            {"minRto", 0.2},
            {"maxRto", 60.0},
            {"minRtoMargin", 0.001},
            {"rtoWithoutSample", 3.0},
            {"watchFlows", 0.0},
            {"packetTraceFlows", ""},
            {"initialWindow", 2.0},
            {"synBackoff", 2.0},
            {"rate", 0.0},
            {"minSize", 1.0},
            {"arrivalDistribution", "poisson"},
            {"arrivalShape", 1.2},
            {"concurrentFlows", 0.0},
            {"webLoad", 0.0},
            {"webPages", 5.0},
            {"webObjects", 10.0},
            {"webConnections", 4.0},
            {"webThinkTime", 1.0},
            {"webThinkShape", 2.0},
            {"longFlowSize", 500.0}};
}

inline rcp::Parameters redQueue() {
    return {{"minThreshold", 10.0},  {"maxThreshold", -1.0},
            {"maxProbability", 0.1}, {"weight", 1.0},
            {"gentle", 1.0},         {"waits", 0.0},
            {"marks", 1.0},          {"adaptive", 0.0},
            {"targetDelay", 0.005},  {"meanPacketLength", 1000.0},
            {"averagingTime", 1.0},  {"adaptationInterval", 0.5}};
}

inline rcp::Parameters xcpQueue() {
    return {{"alpha", 0.4},         {"beta", 0.226},     {"gamma", 0.1},
            {"maxRtt", 1.0},        {"initialRtt", 0.1}, {"minControlInterval", 0.001},
            {"allowedQueue", 0.002}};
}

inline rcp::Parameters jetMaxQueue() {
    return {{"gamma", 1.0}, {"controlInterval", 0.1}, {"lossTolerance", 0.05}};
}

inline rcp::Parameters piqiQueue() {
    return {{"alpha", 0.5},       {"gamma", 0.5},     {"controlInterval", 0.01}, {"initialRateShare", 0.125},
            {"initialRtt", 0.04}, {"learnsRtt", 0.0}, {"bytesPerFeedback", 0.0}, {"minBytesPerRtt", 15.0}};
}

}  // namespace test
