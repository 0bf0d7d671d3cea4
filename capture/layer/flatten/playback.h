// Plays the recordings of one submission back into a frame's commands. What a frame cannot hold is left out
// and named, call by call.
#pragma once

#include "capture/layer/commands/recording.h"
#include "capture/layer/contents/captured_resources.h"
#include "capture/layer/flatten/bound_state.h"
#include "capture/layer/flatten/call_text.h"
#include "capture/layer/flatten/captured_pipelines.h"
#include "capture/layer/flatten/passes.h"
#include "frame/validate/checks.h"

namespace reticle::layer {

struct HookSite;

// Places count from the submission's first command.
struct PlayedSubmission {
    std::vector<Command> commands;
    std::vector<ApiCall> calls;
    // The ids of the objects that a barrier names, which may join the frame only later.
    std::map<size_t, std::vector<uint64_t>> barrierObjects;
    // Each WriteBuffer whose bytes must be read from the device once it has run.
    std::map<size_t, BufferRange> deviceWrites;
};

class Playback {
public:
    // `groups` are the labelled groups that are open on the queue. They may span command buffers.
    Playback(Device& device, Frame& frame, CapturedResources& resources, CapturedPipelines& pipelines,
             std::vector<std::string>& groups);

    void addCall(std::string function, std::string arguments);
    void playPrimary(const Recording& recording, const std::string& label,
                     std::span<const std::string> queueRegions);
    void playSecondary(const Recording& recording);

    // These are for the closures of a recording.
    const HookSite& site() const { return *site_; }
    template <class... Values>
    void describe(std::string_view names, const Values&... values) {
        played.calls.back().arguments = argumentList(names, {argumentText(device, values)...});
    }
    void unsupported(const std::string& what) { noteUnsupported(frame, what); }
    BufferRange use(const BufferSlice& slice, Usage usage);
    void emit(Action action, std::string label = {});
    // For a command outside a pass. Fails if it would make the frame invalid.
    void emitChecked(Action action, std::string label = {});
    void emitBarrier(std::span<const VkBuffer> buffers, std::span<const VkImage> images);
    void emitDeviceWrite(const BufferSlice& slice, const std::string& label);
    void openGroup(const std::string& label);
    void closeGroup();

    Device& device;
    Frame& frame;
    CapturedResources& resources;
    CapturedPipelines& pipelines;
    BoundState bound;
    PassPlayback passes{*this};
    // Large arrays that were resolved before, by the set's id, the binding, the count and whether it is
    // written.
    std::map<std::tuple<uint64_t, uint32_t, uint32_t, bool>, SharedList<Descriptor>> resolvedArrays;
    validation::CheckedArrays checkedArrays;
    PlayedSubmission played;

private:
    void playCalls(const Recording& recording);

    std::vector<std::string>& groups_;
    const HookSite* site_ = nullptr;
    size_t firstUnlinkedCall_ = 0;
};

} // namespace reticle::layer
