// A traced run with its place in the frame, which is what it takes to put its events in a user's terms.
#pragma once

#include "debugger/dependence/traced_run.h"
#include "debugger/writers/shader_writes.h"

namespace reticle {

// Launches the invocations of a frame for tracing, and lowers each command's shader once.
class TraceLauncher {
public:
    explicit TraceLauncher(const HistorySource& source) : source_(source) {}

    const HistorySource& source() const { return source_; }
    Launch launch(size_t command, const Pick& pick, bool byInstruction);

private:
    class TracingWatcher : public FrameWatcher {
    public:
        void adjust(LowerOptions& options) const override { options.tracesValues = options.forStepping; }
        std::shared_ptr<GroupRunner> watch(const WatchedStage& /*stage*/) override { return nullptr; }
    };
    struct TracedCommand {
        std::map<VkShaderStageFlagBits, Frame> shown;
        std::unique_ptr<EmulatedReplay> emulator;
    };

    const HistorySource& source_;
    TracingWatcher watcher_;
    std::map<size_t, TracedCommand> commands_;
};

// A texel that a sample or a gather has read.
struct TexelRead {
    Cause cause;
    std::optional<StoredElement> element;
    Texel texel{};
};

class InvocationTrace {
public:
    struct TracedPick {
        size_t command = 0;
        Pick pick;
        std::optional<uint32_t> lane; // Of its quad or workgroup, to trace in its place.
        bool byInstruction = false;
    };

    // The launcher must outlive it.
    InvocationTrace(TraceLauncher& launcher, const TracedPick& picked, const TracedRun::Goal& goal = {});

    const TracedRun& run() const { return run_; }
    const DependenceGraph& graph() const { return run_.graph(); }
    const Pick& pick() const { return picked_.pick; }
    size_t command() const { return picked_.command; }
    const BoundResources& resources() const { return resources_; }

    // With its moment, file and line alone.
    Cause placeOf(uint32_t invocation, const StatementVisit& statement) const;
    // Of a Mark, a Branch, an Atomic or a Texture. It has no causes yet.
    Cause causeOf(const TracedEvent& event) const;
    // Of a Memory event. Absent for push constants.
    std::optional<StoredElement> elementOf(const TracedEvent& event) const;
    // Of a Texture event. Texels that have no weight are left out, unless they are not finite.
    std::vector<TexelRead> texelsOf(const TracedEvent& event) const;
    // Of a Birth, such as "sqrt(-1)".
    std::string operationOf(const TracedEvent& event) const;
    // The words of a colour output.
    std::vector<Slot> outputSlots(uint32_t color) const;

private:
    Value valueOf(const Type& type, std::span<const StoredWord> words, std::string name,
                  bool followsValues = false) const;
    void describeMark(const TracedEvent& event, Cause& cause) const;
    void describeTexture(const TracedEvent& event, Cause& cause) const;
    std::string descriptorName(uint32_t descriptor) const;

    const HistorySource& source_;
    TracedPick picked_;
    TracedRun run_;
    BoundResources resources_;
};

// Such as "glow[12, 7] level 1", in the rows of the picture as it is seen, or "bytes 16-19 of values".
std::string elementName(const Frame& frame, const StoredElement& element, std::string resource = {});

} // namespace reticle
