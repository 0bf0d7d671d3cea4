// A Shadertoy shader as the site's API or its export button gives it, in one form for both.
#pragma once

#include "base/error.h"
#include "frame/shader.h"

#include <array>
#include <optional>

namespace reticle::shadertoy {

// In the order in which they run.
enum class Tab { BufferA, BufferB, BufferC, BufferD, CubeA, Image };
std::string nameOf(Tab tab);

struct Channel {
    enum class Kind { Pass, Texture, Cubemap, Volume, Keyboard, Stream }; // A stream is sound or video.
    enum class Filter { Nearest, Linear, Mipmap };
    Kind kind = Kind::Texture;
    Tab pass = Tab::BufferA;
    std::string media; // Its path on the site.
    Filter filter = Filter::Linear;
    bool repeat = false;
    bool flip = true;
    bool srgb = false;
};

struct Pass {
    Tab tab = Tab::Image;
    SourceFile code; // Named after its tab.
    std::array<std::optional<Channel>, 4> channels;
};

struct Export {
    std::vector<Pass> passes; // In order, so Image is the last.
    std::optional<SourceFile> common;
    std::vector<std::string> notices;
};

// Of several shaders, takes the one whose name or id is `wanted`, or else the first. Fails with "bad-input".
Export readExport(const SourceFile& file, const std::string& wanted);

} // namespace reticle::shadertoy
