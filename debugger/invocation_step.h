// An invocation of one command, and a step in its run. Analyses point at these, and `Session::goTo` goes
// there.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>

namespace reticle {

struct InvocationStep {
    enum class Kind { Pixel, Thread, Vertex, Invocation };
    std::string path; // Of the command.
    Kind kind = Kind::Pixel;
    // x, y and layer; a global id; a vertex and its instance; or a primitive, an invocation and an instance.
    std::array<int64_t, 3> id{};
    std::optional<uint32_t> fragment; // Among those that the draw has at the pixel. By default the one seen.
    std::string stage;                // Of Kind::Invocation, as the tree names it.
    uint64_t step = 0;

    bool operator==(const InvocationStep&) const = default;
};

} // namespace reticle
