// The detectors of what goes wrong between invocations, and of failed assertions. See docs/races.md.
#pragma once

#include "debugger/checks/detector.h"

namespace reticle {

// Thrown out of a run on several threads once two groups meet at one address. What follows would depend on
// the threads' timing, so the check starts again on one.
struct GroupsInteract {};

// Thrown once two invocations meet in shared memory. The check starts again, and follows it in full.
struct SharedMemoryContested {};

struct RaceOptions {
    bool strict = false;
    bool isOnOneThread = false;
    bool followsShared = false;
};

// Races, and barriers that only part of a workgroup reaches.
std::unique_ptr<Detector> synchronizationDetector(const RaceOptions& options);
std::unique_ptr<Detector> derivativeDetector(bool strict);
std::unique_ptr<Detector> assertionDetector();

inline uint32_t originOfOp(const Program& program, const Op& op) {
    return program.origins.ofOp[&op - program.ops.data()].origin;
}

inline uint32_t invocationAt(size_t batch, uint32_t lane) {
    return static_cast<uint32_t>(batch) * maxLanes + lane;
}

} // namespace reticle
