// Which function of a shader calls which, to tell how large it is once every call is inlined. A few lines can
// make that more than any compiler, or any library that follows calls, would ever finish.
#pragma once

#include "base/error.h"

#include <algorithm>
#include <cstdint>
#include <map>

namespace reticle {

class CallGraph {
public:
    // Feed it a module's instructions in order.
    void beginFunction(uint32_t id) { current_ = id; }
    void addInstruction() { ++bodies_[current_].instructions; }
    void addCall(uint32_t callee) { bodies_[current_].callees.push_back(callee); }

    // Recursion counts for nothing, and neither do calls that lie deeper than anything follows them.
    uint64_t inlinedInstructions(uint32_t function) const {
        std::map<uint32_t, uint64_t> known;
        return sizeOf(function, 0, known);
    }

    // Fails with "too-large".
    void requireInlinable(uint32_t function) const {
        constexpr uint64_t most = 10'000'000;
        if (inlinedInstructions(function) > most)
            fail("too-large", "the shader is too large: with its calls inlined it has over {} instructions",
                 most);
    }

private:
    struct Body {
        uint64_t instructions = 0;
        std::vector<uint32_t> callees;
    };

    uint64_t sizeOf(uint32_t function, int depth, std::map<uint32_t, uint64_t>& known) const {
        constexpr int deepest = 1000;
        const auto body = bodies_.find(function);
        if (depth > deepest || body == bodies_.end())
            return 0;
        if (const auto [entry, isNew] = known.try_emplace(function); !isNew)
            return entry->second;
        uint64_t size = body->second.instructions;
        for (const uint32_t callee : body->second.callees)
            size = std::min<uint64_t>(size + sizeOf(callee, depth + 1, known), UINT32_MAX);
        return known[function] = size;
    }

    std::map<uint32_t, Body> bodies_;
    uint32_t current_ = 0;
};

} // namespace reticle
