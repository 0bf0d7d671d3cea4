// Where the GPU's results differ from the emulator's, or from known-good ones, and where in a shader that
// starts.
#pragma once

#include "debugger/invocation_step.h"
#include "debugger/value.h"

namespace reticle {

struct ExpectedResource {
    std::string name; // A label, a block name, a binding or a path.
    std::string file;
};

struct CompareRequest {
    double tolerance = 0.001;
    std::string path = "/";                 // Only the commands under this node.
    std::vector<ExpectedResource> expected; // As they are after those commands.
    bool findsDivergence = true;
};

struct Difference {
    std::string resource;
    std::optional<std::array<uint32_t, 2>> pixel;
    uint32_t level = 0;
    uint32_t layer = 0;
    std::optional<uint64_t> element; // Of a buffer; the values' name spells out its path.
    Value gpu;
    Value emulator;
    std::optional<Value> expected; // If it is the GPU and a file that differ.
};

// Of pixels and buffer elements.
struct DifferenceCount {
    uint64_t compared = 0;
    uint64_t different = 0;
    std::optional<Difference> worst;
};

struct CommandDifference : DifferenceCount {
    std::string path;
    std::string lastPath; // Set when it stands for several commands that were not told apart.
};

struct ExpectationDifference : DifferenceCount, ExpectedResource {};

// The first value of one invocation that the two do not agree on.
struct Divergence {
    InvocationStep moment; // Just before the statement.
    std::string file;
    int line = 0;
    std::string text; // Of that line.
    uint64_t hit = 0; // Which execution of the line, from 1.
    bool isBranch = false;
    bool isInput = false;
    bool isSampled =
        false; // The run was too long to log whole, so an earlier difference may have come and gone.
    // They have the variable's name, if there is one.
    Value gpu;
    Value emulator;
};

// Its counts take each pixel or element once, however many commands write it.
struct Comparison : DifferenceCount {
    std::string device;
    std::vector<CommandDifference> commands; // Those that differ, in the frame's order.
    std::vector<ExpectationDifference> expectations;
    std::optional<Divergence> divergence;
    std::string whyNoDivergence; // When one was looked for in vain.
    uint32_t replays = 0;        // Of parts of the frame, on each back end.
    std::vector<std::string> notices;
};

} // namespace reticle
