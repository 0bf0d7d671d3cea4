// Running a Frame. The GPU and the emulator stand behind this one interface, and give the same results.
#pragma once

#include "base/progress.h"
#include "frame/frame.h"

namespace reticle {

enum class Measuring : uint8_t {
    None,
    Passes,     // Their times alone, in fewer runs than were asked for if they are slow.
    Everything, // Each command is timed and queried too.
};

struct ReplayRequest {
    // How many commands run, or all. A pass that is cut short keeps what it has drawn.
    std::optional<size_t> commandCount;
    std::vector<ResourceId> wanted;
    uint32_t repeat = 1;                   // Each run starts from the frame's first contents.
    Measuring measuring = Measuring::None; // Only a GPU does it.
};

// What a GPU's queries said of one command. A pass goes by its BeginPass.
struct Measure {
    size_t command = 0;
    std::string name;
    std::string unit;
    std::vector<double> values; // One for each run, or a single one.

    // A draw is timed alone, and has no start.
    static constexpr const char* start = "start";
    static constexpr const char* duration = "duration";
};

// A draw or a dispatch that the emulator could not run. Its results are another back end's.
struct SkippedCommand {
    size_t command = 0;
    std::string reason;
    std::string device;
};

struct ReplayResult {
    std::map<ResourceId, Blob> contents; // Whole, and in the layout of Resource::contents.
    std::string device;
    double milliseconds = 0; // The best run, without loading, compiling or reading back.
    std::vector<std::string> notices;
    std::vector<Measure> measures;
    std::vector<SkippedCommand> skipped;
};

class Replay {
public:
    virtual ~Replay() = default;

    // Fails with "unsupported" when this back end cannot run the frame, naming what it lacks.
    virtual ReplayResult run(const Frame& frame, const ReplayRequest& request, Progress& progress) = 0;
};

} // namespace reticle
