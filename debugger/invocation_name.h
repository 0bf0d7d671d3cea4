// What messages call an invocation, such as "thread 3,0,0" or "pixel 80,45".
#pragma once

#include "debugger/invocation_step.h"

#include <fmt/core.h>

namespace reticle {

inline std::string invocationName(const InvocationStep& moment) {
    const auto [first, second, third] = moment.id;
    switch (moment.kind) {
    case InvocationStep::Kind::Pixel: return fmt::format("pixel {},{}", first, second);
    case InvocationStep::Kind::Thread: return fmt::format("thread {},{},{}", first, second, third);
    case InvocationStep::Kind::Vertex:
        return fmt::format("vertex {}{}", first, second == 0 ? "" : fmt::format(" of instance {}", second));
    default: return fmt::format("{} invocation {} of primitive {}", moment.stage, second, first);
    }
}

} // namespace reticle
