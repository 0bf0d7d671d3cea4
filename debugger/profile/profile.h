// Where a frame's time goes: measured on the GPU for passes and commands, counted in the emulator for lines,
// and estimated from those counts by a cost model.
#pragma once

#include "base/texel/picture.h"
#include "frame/shader.h"

#include <optional>

namespace reticle {

enum class Activity : uint8_t { Arithmetic, Transcendental, Texture, Memory, ControlFlow, Synchronization };
constexpr std::array activityNames{"arithmetic", "transcendental", "texture",
                                   "memory",     "control_flow",   "synchronization"};
// Shares of the estimated cost of all that was profiled, by Activity.
using ActivityShares = std::array<double, activityNames.size()>;

double totalOf(const ActivityShares& shares);
const char* mainActivityOf(const ActivityShares& shares);

struct ProfileRequest {
    std::string path = "/";  // A pass, a command or anything else that holds commands.
    uint32_t runs = 10;      // Timed on the GPU. With none, no GPU is used for measuring.
    bool counts = true;      // Whether the emulator runs it too.
    bool onlyEdited = false; // Nothing but the times of the passes that the last edit changed, and quickly.
};

struct SourceCost {
    uint32_t file = 0; // In ProfileReport::files.
    int line = 0;
    uint64_t hits = 0;         // A line's stops or a function's calls, over all invocations but helpers.
    double activeLanes = 0;    // Of the lanes of the warps that ran it, from 0 to 1.
    ActivityShares shares{};   // Of its own work,
    double shareWithCalls = 0; // and with that of the functions that it calls.
};

struct FunctionCost : SourceCost {
    std::string function;
};

// A pass, a shader within it, or a function within its caller.
struct FlameNode {
    std::string name;
    double share = 0;                              // With its children's.
    std::optional<std::pair<uint32_t, int>> place; // A function's file and first line.
    std::vector<FlameNode> children;
};

struct Counter {
    enum class Basis : uint8_t { Measured, Counted, Estimated };
    static constexpr std::array basisNames{"measured", "counted", "estimated"};

    std::string name;
    std::string unit;
    Basis basis = Basis::Counted;
    double value = 0;
};

// Over the timed runs, in milliseconds.
struct GpuTime {
    double median = 0;
    double least = 0;
    double most = 0;
    std::optional<double> start; // The median, from the frame's start. A draw has none.
};

struct WorkProfile {
    std::string path;
    std::string label;
    std::string activity; // "vertex", "fragment", "compute" or "copy".
    std::optional<GpuTime> time;
    double share = 0;
    std::optional<size_t> hottestLine; // In ProfileReport::lines.
    std::vector<Counter> counters;
};

// As the picture is seen, in R32_SFLOAT.
struct PixelCosts {
    Picture cost;     // Estimated, in units of one float multiply-add.
    Picture overdraw; // How many fragments were shaded.
};

struct PassProfile : WorkProfile {
    std::vector<WorkProfile> commands; // In the frame's order.
    std::optional<PixelCosts> pixels;  // Of a render pass, unless later ones took all the room for them.
    std::optional<GpuTime> before;     // Before the last edit, if that changed its shaders.
};

struct ProfileReport {
    std::string device; // Empty when nothing was measured.
    uint32_t runs = 0;
    std::vector<PassProfile> passes;     // The longest first; with no times, the costliest.
    std::vector<SourceCost> lines;       // The costliest first,
    std::vector<FunctionCost> functions; // and likewise.
    FlameNode flame;
    double units = 0; // The whole estimated cost, in float multiply-adds of one warp.
    std::vector<SourceFile> files;
    std::vector<std::string> notices;
};

// The value alone, with as many decimals as suit its unit.
std::string counterText(const Counter& counter);
// Its times and its estimated share as counters, and then its counters.
std::vector<Counter> figuresOf(const WorkProfile& work);

// The longest first; with no times, the costliest.
bool ranksBefore(const WorkProfile& one, const WorkProfile& other);
std::vector<const WorkProfile*> longestCommands(std::span<const PassProfile> passes);

struct TimelineSpan {
    const WorkProfile* work = nullptr;
    bool isPass = false;
    double start = 0;
    double milliseconds = 0;
};
// The timed passes in the frame's order, each followed by its commands. Those were timed alone, so they are
// laid end to end, and shrunk to fit their pass if need be.
std::vector<TimelineSpan> timelineOf(const std::vector<PassProfile>& passes);

} // namespace reticle
