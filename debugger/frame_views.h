// What a Session shows of a frame's structure. A path is as in "commands/cb0/re0/draw0/color0". One that is
// given may be relative to the current node, start with "/", or be a resource's label.
#pragma once

#include "debugger/invocation_step.h"
#include "debugger/results.h"
#include "replay/emulated/inspection.h"

namespace reticle {

struct TreeRow {
    enum class Kind {
        Folder,
        CommandBuffer,
        Pass,
        Group,
        Draw,
        Dispatch,
        Transfer,
        Pipeline,
        Shader,
        Image,
        Buffer,
        Call,
        Figures
    };
    Kind kind = Kind::Folder;
    std::string name;
    std::string path;
    std::string label;
    std::string summary;              // Such as "36 indices" or "640x360 R8G8B8A8_SRGB".
    std::vector<std::string> actions; // The commands that work on it.
    std::optional<ImageShape> image;
    bool hasChildren = false;
    std::string command; // Of an API call: the path of what it made or prepared.
};

struct Listing {
    TreeRow self; // The root's path is "/".
    std::vector<TreeRow> children;
};

// A buffer as rows: one for each member of its block, and one for each element of an array there.
struct BufferRows {
    std::string resource;
    std::string type; // What it is shown as.
    std::vector<Value> rows;
    uint64_t total = 0;
};

struct BufferRequest {
    std::string path;
    // A GLSL scalar, vector or matrix type, or several with commas, tightly packed. By default the shader's
    // own type, or else the vertex attributes or the indices that it holds.
    std::string as;
    uint64_t first = 0;
    uint64_t count = 200; // 0 for all.
};

// One thing that happened to a pixel: a fragment, or a command that wrote it without one, such as a clear.
struct PixelEvent {
    std::string command; // Its path.
    std::string label;
    std::string resource;
    std::array<uint32_t, 2> pixel{}; // In that resource, which is another where a resolve or a copy follows.
    std::optional<Value> after;

    // Present for a fragment. `Session::pickPixel(pixel, number, command)` steps it.
    struct Fragment {
        uint32_t number = 0;
        uint32_t instance = 0;
        uint32_t primitive = 0;
        std::vector<uint32_t> vertices; // As `Session::pickVertex` takes them.
        FragmentOutcome outcome = FragmentOutcome::Passed;
        float depth = 0;
        std::optional<Value> output;
        uint32_t layer = 0;                  // Of the draw's framebuffer.
        std::vector<StageInvocation> makers; // As `Session::pickInvocation` takes them.
    };
    std::optional<Fragment> fragment;
    std::string
        what; // Of any other event: "clear", "resolve", "copy", "dispatch", or why a draw was skipped.

    // Present for a shader's store to the texel.
    struct Store {
        std::string writer; // "thread", "fragment", "vertex", ...
        std::optional<InvocationStep> moment;
        std::string file;
        int line = 0;
    };
    std::optional<Store> store;
};

struct PixelHistory {
    // A picture of an earlier pass that the last writer reads. The pixel lies at the same relative place,
    // which is only a guess at what it reads there.
    struct Lead {
        std::string resource;
        std::string path;
        std::array<uint32_t, 2> pixel{};
    };
    std::string resource;
    std::vector<PixelEvent> events; // In the frame's order.
    std::vector<Lead> leads;
};

struct FrameGraph {
    struct Output {
        std::string resource;
        std::string path; // `fetch` gives it as the pass left it.
        bool isImage = false;
        bool isPresented = false;
        bool isRead = false; // By a later pass, before something replaces it.
    };
    struct Pass {
        std::string path;
        std::string label;
        std::vector<Output> outputs;
    };
    // `to` must wait for `from`. They are indexes into `passes`.
    struct Edge {
        enum class Kind { Reads, Overwrites, Semaphore };
        size_t from = 0;
        size_t to = 0;
        std::string resource; // Or the semaphore.
        Kind kind = Kind::Reads;
    };
    std::vector<Pass> passes;
    std::vector<Edge> edges;
};

// As the tree spells it: "vertex", "tess_control", ...
std::string stageName(VkShaderStageFlagBits stage);
// As the JSON spells it: "passed", "depth", ...
const char* toString(FragmentOutcome outcome);

} // namespace reticle
