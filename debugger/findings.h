// What the checker finds when it runs every invocation of a frame.
#pragma once

#include "debugger/invocation_step.h"

#include <vector>

namespace reticle {

struct CheckRequest {
    std::string path;                 // Of a pass or a command. By default the whole frame.
    bool strict = false;              // Every birth of a bad value, whether it has an effect or not.
    std::vector<std::string> ignored; // Each is KIND or KIND@FILE:LINE.
    bool marksPixels = false;
};

// All the faults of one kind on one line.
struct Finding {
    enum class Kind {
        Domain,
        Nan,
        Infinity,
        DivisionByZero,
        Overflow,
        OutOfBounds,
        Uninitialized,
        Race,
        DivergentBarrier,
        DivergentDerivative,
        Assert,
        StepLimit,
    };
    struct Place {
        std::string file; // Empty when no line is to blame, as in blending.
        int line = 0;
        std::optional<InvocationStep> moment; // Absent when no invocation is.
    };
    Kind kind = Kind::Nan;
    std::string path; // Of the first command that has it.
    Place place;
    std::optional<Place> other; // Of a race.
    uint64_t count = 0;         // Of invocations.
    std::string message;
    // With `marksPixels`: whether each pixel of that command's target is affected, top row first.
    std::array<uint32_t, 2> size{};
    std::vector<bool> pixels;
};

struct CheckReport {
    std::vector<Finding> findings;
    std::vector<std::string> skipped; // Each names a command that was not checked, and says why.
    std::vector<std::string> notices;
    uint64_t invocations = 0;
    // The commands before a moment ran in the emulator, and on a GPU might lead elsewhere.
    bool needsEmulator = false;
};

// As the JSON spells it: "domain", "division-by-zero", ...
const char* toString(Finding::Kind kind);

} // namespace reticle
