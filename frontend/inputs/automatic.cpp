#include "frontend/inputs/automatic.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr double framesPerSecond = 60;
constexpr std::array timeNames{"iTime", "iGlobalTime", "time", "u_time"};
constexpr std::array frameNames{"iFrame", "u_frame"};
constexpr std::array dateNames{"iDate", "u_date"};

} // namespace

Extent pictureSize(const SourceOptions& options, Extent fallback) {
    constexpr uint32_t longestSide = 16384;
    constexpr uint64_t mostPixels = 8192 * 8192;
    const auto [width, height] = options.size.value_or(fallback);
    if (width == 0 || height == 0 || std::max(width, height) > longestSide ||
        uint64_t{width} * height > mostPixels)
        fail("bad-input", "cannot draw {}x{} pixels: a side is from 1 to {}, and the whole at most 8192x8192",
             width, height, longestSide);
    return {width, height};
}

AutomaticValues automaticValues(const SourceOptions& options, uint32_t frame, Extent size) {
    const double time =
        options.time ? *options.time - (options.frame - frame) / framesPerSecond : frame / framesPerSecond;
    const double delta = options.timeDelta ? *options.timeDelta : 1 / framesPerSecond;
    const double width = size[0];
    const double height = size[1];
    const std::vector<double> mouse(options.mouse.begin(), options.mouse.end());
    AutomaticValues values{{"iMouse", mouse},
                           {"u_mouse", mouse},
                           {"mouse", {mouse[0] / width, mouse[1] / height}},
                           {"iTimeDelta", {delta}},
                           {"u_delta", {delta}},
                           {"iFrameRate", {options.timeDelta > 0 ? 1 / delta : framesPerSecond}},
                           {"iSampleRate", {44100}},
                           {"iChannelTime", {0, 0, 0, 0}},
                           {"iChannelResolution", {}},
                           {"surfaceSize", {width / height, 1}}};
    for (const char* name : {"iResolution", "resolution", "u_resolution"})
        values[name] = {width, height, 1};
    for (const char* name : timeNames)
        values[name] = {time};
    for (const char* name : frameNames)
        values[name] = {static_cast<double>(frame)};
    // A fixed day, so that a frame comes out the same whenever it is run. Months count from 0.
    for (const char* name : dateNames)
        values[name] = {2000, 0, 1, time};
    return values;
}

bool changesWithTime(const std::string& automaticName) {
    const auto has = [&](const auto& names) { return std::ranges::count(names, automaticName) > 0; };
    return has(timeNames) || has(frameNames) || has(dateNames);
}

uint32_t firstFrameToRun(const SourceOptions& options) {
    constexpr uint32_t lastFrame = 20000;
    if (options.before)
        return options.frame;
    if (options.frame > lastFrame)
        fail("bad-input", "each frame of this source feeds the next, so --frame can be at most {}",
             lastFrame);
    return 0;
}

const Blob* leftBefore(const SourceOptions& options, const std::string& name, const Resource& resource) {
    if (!options.before)
        return nullptr;
    const auto found = options.before->find(name);
    return found != options.before->end() && found->second.size() == resource.size ? &found->second : nullptr;
}

void carryOver(LoadedSource& loaded, const SourceOptions& options, const std::string& name, ResourceId first,
               ResourceId last) {
    if (const Blob* left = leftBefore(options, name, loaded.frame[first]))
        loaded.frame.resources[first.index].contents = *left;
    loaded.feedback[name] = last;
    loaded.animated = true;
}

} // namespace reticle
