#include "debugger/stand_in/stand_ins.h"

#include "frontend/edit/decompile.h"

#include <algorithm>

namespace reticle {
namespace {

StandIn disassemblyFor(const Shader& shader, const PipelineStage& stage, const std::string& name,
                       const std::string& failure) {
    try {
        return {disassembled(shader, name), stage.entry, false, failure};
    } catch (const Error& error) {
        return {shader, stage.entry, false,
                fmt::format("{}{}it has no disassembly with lines: {}", failure,
                            failure.empty() ? "" : ", and ", error.what())};
    }
}

StandIn standInFor(const Shader& shader, const PipelineStage& stage, const std::string& name,
                   bool wantsGlsl) {
    if (!wantsGlsl)
        return disassemblyFor(shader, stage, name, "");
    try {
        return {decompile(shader, stage, name), "main", true};
    } catch (const Error& error) {
        return disassemblyFor(shader, stage, name, error.what());
    }
}

} // namespace

const StandIn* StandIns::of(const Frame& frame, const PipelineStage& stage, bool wantsGlsl) {
    const Shader& shader = frame[stage.shader];
    if (!lacksSource(shader))
        return nullptr;
    const std::string name = decompiledName(frame, stage);
    Made& made = made_[name];
    // A trace that is loaded again has the same modules in new blobs.
    if (made.wantsGlsl != wantsGlsl || (made.original.identity() != shader.spirv.identity() &&
                                        !std::ranges::equal(made.original.bytes(), shader.spirv.bytes())))
        made = {{}, wantsGlsl, standInFor(shader, stage, name, wantsGlsl)};
    made.original = shader.spirv;
    return &made.standIn;
}

const StandIn& StandIns::giveUpOn(const Frame& frame, const PipelineStage& stage, const std::string& reason) {
    const std::string name = decompiledName(frame, stage);
    return made_.at(name).standIn = disassemblyFor(frame[stage.shader], stage, name, reason);
}

} // namespace reticle
