// Lowers each pipeline stage once, and chooses its subgroup size.
#pragma once

#include "replay/emulated/emulated_replay.h"
#include "replay/emulated/frame_watcher.h"

#include <tuple>

namespace reticle::emulated {

enum class Purpose : uint8_t { Running, Stepping };

class ProgramCache {
public:
    explicit ProgramCache(const EmulatorOptions& options) : options_(options) {}

    // Fails with "unsupported" for a stage that the emulator does not have.
    std::shared_ptr<const Program> get(const Frame& frame, const Pipeline& pipeline,
                                       const PipelineStage& stage, const ShaderInputs& inputs,
                                       Purpose purpose);
    FrameWatcher* watcher() const { return options_.watcher; }
    void stepByInstruction(bool wanted) { byInstruction_ = wanted; }
    // Called between runs, so that live editing does not pile up the programs of old sources.
    void forgetOtherShaders(const Frame& frame);

private:
    using Key =
        std::tuple<uint64_t, spv::ExecutionModel, std::string, decltype(LowerOptions::specialization),
                   uint32_t, uint32_t, uint32_t, decltype(LowerOptions::descriptorCounts), bool, bool>;

    std::shared_ptr<const Program> lowered(const Blob& spirv, const LowerOptions& options);
    uint32_t deviceSubgroupSize();

    const EmulatorOptions& options_;
    std::map<Key, std::shared_ptr<const Program>> programs_;
    std::optional<uint32_t> deviceSubgroupSize_;
    bool byInstruction_ = false;
};

} // namespace reticle::emulated
