// What `stats` and `scan` answer: the ranges of a resource's numbers, and where NaNs and infinities are.
#pragma once

#include "debugger/results.h"

namespace reticle {

struct NumberPlace {
    std::optional<std::array<uint32_t, 2>> pixel; // As the picture is seen.
    ImagePart part;
    std::string element; // Of a buffer, such as "bodies[3].mass".
};

// NaNs, or infinities. They are counted in texels of an image, and in numbers of a buffer.
struct NonFinitePlaces {
    uint64_t count = 0;
    std::vector<NumberPlace> first;
};

// One channel of an image, or one member of a buffer's block in all the elements that have it.
struct NumberRange {
    std::string name; // "r", or "bodies[].mass".
    std::string type;
    uint64_t count = 0;
    uint64_t nans = 0;
    uint64_t infinities = 0;
    // Of the finite numbers. The first two hold nothing if there are none.
    Value least;
    Value most;
    double mean = 0;
};

struct ResourceStats {
    std::string resource;
    std::vector<NumberRange> ranges;
    NonFinitePlaces nans;
    NonFinitePlaces infinities;
};

struct ScanReport {
    // What one command put into one resource, and was not there before.
    struct Write {
        std::string path;
        std::string label;
        bool runsShaders = false;
        std::string resource;
        NonFinitePlaces nans; // Each has one place at most.
        NonFinitePlaces infinities;
    };
    // The first. If it has only infinities, which are often meant, then also the first with a NaN.
    std::vector<Write> writes;
    uint64_t commands = 0; // Those that were looked at.
    uint32_t replays = 0;
    std::string device;
    std::vector<std::string> untyped; // Buffers that may be written, and whose types nothing tells.
    std::vector<std::string> notices;
};

} // namespace reticle
