// Lets an analysis see every invocation of an emulated frame.
#pragma once

#include "frame/frame.h"
#include "interpreter/lower/lower.h"
#include "interpreter/run/group.h"

namespace reticle {

struct WatchedStage {
    ShaderId shader;
    std::shared_ptr<const Program> program; // With its origins.
    const Bindings& bindings;               // They last until the command ends.
};

// What input assembly makes of a draw, over all its instances.
struct InputCounts {
    uint64_t vertices = 0;
    uint64_t primitives = 0;
};

class FrameWatcher {
public:
    // A resource's bytes as they are now.
    using Contents = std::function<std::span<const std::byte>(ResourceId)>;

    virtual ~FrameWatcher() = default;

    virtual bool needsOneThread() const { return false; }
    virtual void adjust(LowerOptions& /*options*/) const {}
    virtual void commandStarts(size_t /*command*/, const Contents& /*contents*/) {}
    virtual void drawStarts(const InputCounts& /*input*/) {}
    // Any thread calls this, for each Group that it is about to use. That thread alone uses the runner, which
    // is destroyed before the command ends. With none, the group runs unwatched.
    virtual std::shared_ptr<GroupRunner> watch(const WatchedStage& stage) = 0;
    virtual void commandEnded(size_t /*command*/, const Contents& /*contents*/) {}
};

} // namespace reticle
