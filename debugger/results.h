// What a Session answers about a whole frame.
#pragma once

#include "base/texel/picture.h"
#include "debugger/value.h"
#include "frame/frame.h"

namespace reticle {

enum class Backend { Gpu, Emulator };

// One two-dimensional part of an image. A 3D image's slices and a cube's faces count as layers.
struct ImagePart {
    uint32_t level = 0;
    uint32_t layer = 0;
    uint32_t sample = 0;
};

// A resource as it stands after a run.
struct Rendering {
    std::string resource;
    std::optional<Picture> picture; // Of an image.
    Blob bytes;                     // Of a buffer.
    // The type of each 32-bit word of a buffer, as R32_SFLOAT, R32_SINT or R32_UINT, when they are all
    // alike in the shader's view; else R32_UINT.
    VkFormat wordFormat = VK_FORMAT_R32_UINT;
    std::string device;
    double milliseconds = 0;
    std::vector<std::string> notices; // Such as that the other back end stood in.
};

struct RenderRequest {
    Backend backend = Backend::Gpu;
    std::string resource; // A label, a block name or a binding. By default the final picture or buffer.
    uint32_t repeat = 1;
};

// The invocations of a dispatch.
struct ThreadGrid {
    std::array<uint32_t, 3> groups{};
    std::array<uint32_t, 3> groupSize{};
};

struct TestOutcome {
    enum class Status { Pass, Fail, Unsupported, Error };
    Status status = Status::Pass;
    std::string message;
};

} // namespace reticle
