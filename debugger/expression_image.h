// An expression's value in every pixel of a draw, or in every thread of a dispatch.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reticle {

struct ImageRequest {
    std::string expression;
    std::string line; // LINE or FILE:LINE. By default the line of the picked invocation's selected frame.
    uint64_t hit = 1; // Which execution of the line, from 1.
    bool afterLine = false; // Once the line's statement has run, and not before.
    std::string path;       // By default the picked invocation's command, or the one that has the line.
    std::optional<std::array<uint32_t, 4>> region; // x, y, width and height. By default all.
    // The framebuffer's layer or view, or the threads' z. By default the picked invocation's, or the first.
    std::optional<uint32_t> layer;
};

struct ExpressionImage {
    std::string type;
    std::string file; // With the line: where the statement starts.
    int line = 0;
    std::string path; // Of the command, or of the pass if several of its draws ran.
    bool ofThreads = false;
    uint32_t channels = 0;
    std::array<uint32_t, 2> corner{}; // Of the region.
    uint32_t width = 0;
    uint32_t height = 0;
    // Four floats a pixel, top row first. Unused channels are 0, and all four NaN where it was not reached.
    std::vector<float> rgba;
    std::vector<bool> reached;
    // By pixel, a bit for each channel that has no value, such as an uninitialized one. It holds NaN.
    std::vector<uint8_t> unknown;
    std::vector<std::string> notices;
};

} // namespace reticle
