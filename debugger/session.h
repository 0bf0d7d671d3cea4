// One opened source, and every question that can be asked about it. A Session returns data and knows no
// user interface. One thread uses it at a time; any other may cancel through progress().
//
// A call that fails throws Error and leaves the session as it was. Pixels count from the top left of the
// picture as it is seen. A `limit` cuts each array to that many elements; 0 keeps all.
#pragma once

#include "base/progress.h"
#include "debugger/frame_views.h"
#include "debugger/stop.h"
#include "frontend/source.h"

namespace reticle {

struct SessionOptions {
    SourceOptions source;
    Backend backend = Backend::Gpu; // What replays the commands before a picked one.
    std::string device;
    uint32_t threads = 0;
    uint32_t subgroupSize = 0;
    std::optional<uint64_t> maxSteps;
};

// Each has a header of its own, which only those who use it need.
struct CallTree;
struct CheckReport;
struct CheckRequest;
struct CompareRequest;
struct Comparison;
struct Disassembly;
struct ElementHistory;
struct Explanation;
struct ExpressionImage;
struct ImageRequest;
struct LineValues;
struct LineValuesRequest;
struct LiveMemory;
struct InvocationStep;
struct PickedInvocation;
struct Probe;
struct ProbeRequest;
struct ProfileRequest;
struct ProfileReport;
struct ResourceStats;
struct ScanReport;

class Session {
public:
    Session(std::string path, SessionOptions options);
    ~Session();

    // Long calls report here, and fail with "cancelled" when asked. The caller resets it between calls.
    Progress& progress();

    const std::string& path() const;
    const SessionOptions& options() const;
    const LoadedSource& source() const;
    // The user's files among all shaders, each once, the main one first.
    std::vector<SourceFile> files() const;

    // These load the source again, and give the stop that is nearest to the old one (the same line, call
    // and loop pass) if an invocation is picked. Breakpoints and displays stay.
    std::optional<Stop> reload();
    std::optional<Stop> reload(SourceOptions options);
    std::optional<Stop> set(const std::string& name, const std::string& value);
    // Goes on by that many sixtieths of a second. Each frame starts from what the one before left, so its
    // cost does not grow with its number.
    std::optional<Stop> advance(uint32_t frames = 1);
    // Replaces a stage's shader, in the current draw or dispatch and wherever else it is used, by a source or
    // a module. Its specialization stays. With no file, the first one comes back.
    std::optional<Stop> edit(const std::string& stage, const std::string& file);

    // Fails with "step-limit" and the loop's place for an endless loop, on either back end.
    Rendering render(const RenderRequest& request = {});
    // For the next frame's SourceOptions::before. It costs nothing after `render`.
    Feedback feedback();
    Comparison compare(const CompareRequest& request);
    TestOutcome test(Backend backend);
    ProfileReport profile(const ProfileRequest& request);
    CheckReport check(const CheckRequest& request);
    ExpressionImage image(const ImageRequest& request);
    // A resource's range, NaNs and infinities, as `fetch` would give it.
    ResourceStats stats(const std::string& path, size_t limit = 200);
    // Looks for the first command that writes a NaN or an infinity.
    ScanReport scan();

    // The frame is a tree. An empty path means the current node, or the picked invocation's command. A path
    // that leads nowhere fails with "no-such-path". Moving leaves the invocation; ".." from one goes to its
    // command.
    Listing list(const std::string& path = {});
    Listing go(const std::string& path);
    // By 1 or -1. Fails with "no-such-path" past the last or the first.
    Listing goToSibling(int distance);
    // The commands and resources with the text in their name or label, in any letter case.
    std::vector<TreeRow> find(const std::string& text);
    // A node's properties as a struct. For a pipeline, all its state.
    Value info(const std::string& path = {});
    // A resource as it is once the command or the pass that it is named under has run. For a command or a
    // pass itself, what it writes; for the root, the frame's result.
    Rendering fetch(const std::string& path, const ImagePart& part = {});
    BufferRows readBuffer(const BufferRequest& request);
    // Of an image, or of the picture that a node draws, up to that node's end.
    PixelHistory history(const std::string& path, int64_t x, int64_t y, uint32_t layer = 0);
    // Every write to a buffer's element, such as "values[3]".
    ElementHistory history(const std::string& element, size_t limit = 200);
    FrameGraph graph();
    // As it leaves the stage. An empty one means the last before the rasterizer.
    DrawMesh mesh(const std::string& path = {}, uint32_t instance = 0, const std::string& stage = "vertex");
    // What the replays behind the calls since the last time had to say, such as that one back end stood in
    // for the other. `render` and `compare` return their own.
    std::vector<std::string> takeNotices();

    // Absent when the frame has no draw, or no dispatch.
    std::optional<std::array<uint32_t, 2>> pictureSize() const;
    std::optional<ThreadGrid> threadGrid(const std::string& path = {});

    // Of the command at `path`. Above a command: the fragment that is seen, or the last dispatch or draw.
    Stop pickPixel(int64_t x, int64_t y, std::optional<uint32_t> fragment = {}, const std::string& path = {},
                   uint32_t layer = 0);
    Stop pickThread(const std::array<int64_t, 3>& id, const std::string& path = {});
    Stop pickVertex(int64_t vertex, int64_t instance = 0, const std::string& path = {});
    // Of a tessellation or geometry shader: the Nth invocation for a patch or a primitive.
    Stop pickInvocation(const std::string& stage, int64_t primitive, int64_t number = 0, int64_t instance = 0,
                        const std::string& path = {});
    Stop goTo(const InvocationStep& moment);
    // Picks another invocation, at its stop that is nearest to the current one if it runs the same shader.
    Stop pickInstead(const InvocationStep& other);
    void leaveInvocation();
    // Absent when no invocation is picked. The calls below then fail with "no-invocation", except those
    // that keep breakpoints and displays.
    std::optional<Stop> stop();
    PickedInvocation pickedInvocation() const;
    // Changes to another of lanes(), at the stop of its own that is nearest to this one.
    Stop pickLane(size_t lane);

    Stop move(Motion motion);
    Stop seek(uint64_t step);

    // The place is LINE, FILE:LINE or FUNCTION.
    Breakpoint addBreakpoint(const std::string& place, const std::string& condition = {},
                             const std::string& hits = {}, const std::string& message = {});
    Breakpoint addWatchpoint(const std::string& expression);
    void deleteBreakpoint(int id);
    void deleteBreakpoints();
    std::vector<Breakpoint> breakpoints() const;

    Display addDisplay(const std::string& expression);
    void deleteDisplay(int id);

    // Innermost first. Any move selects frame 0 again.
    std::vector<StackFrame> backtrace() const;
    StackFrame selectFrame(size_t index);
    size_t selectedFrame() const;

    // In the selected frame.
    Value evaluate(const std::string& expression, size_t limit = 200);
    std::vector<LaneValue> lanes(const std::string& expression, size_t limit = 200);
    // Fails with "assertion-failed" unless the expression is true.
    void require(const std::string& expression);
    std::vector<Value> locals(size_t limit = 200);
    // Inputs, outputs, uniforms, buffers, shared memory and the shader's other globals.
    std::vector<Value> globals(size_t limit = 200);
    // Every variable that an expression could start with here, for completion.
    std::vector<std::string> names() const;

    Disassembly disassembly();
    Explanation why(const std::string& expression, size_t limit = 200);

    // Over the whole run, for one line ("LINE" or "FILE:LINE") or for all. The limit cuts the rows too.
    Trace trace(const std::string& line = {}, size_t limit = 200);
    // What each line produced, in one pass of each loop and one call of each function.
    LineValues lineValues(const LineValuesRequest& request);
    // The calls that were made directly within the call that is running at that step.
    CallTree calls(uint64_t step = 0, size_t limit = 200);
    // An expression at any step, and across the passes of the loop around that step.
    Probe probe(const ProbeRequest& request);
    // An array in a buffer or in shared memory, as it is now, and what was written to it since that step.
    LiveMemory memory(const std::string& name, uint64_t since);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reticle
