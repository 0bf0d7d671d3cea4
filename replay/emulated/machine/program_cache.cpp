#include "replay/emulated/machine/program_cache.h"

#include <set>

namespace reticle::emulated {
namespace {

constexpr uint32_t fallbackSubgroupSize = 32;
constexpr size_t programsAlwaysKept = 32;

spv::ExecutionModel executionModelOf(VkShaderStageFlagBits stage) {
    switch (stage) {
    case VK_SHADER_STAGE_VERTEX_BIT: return spv::ExecutionModelVertex;
    case VK_SHADER_STAGE_FRAGMENT_BIT: return spv::ExecutionModelFragment;
    case VK_SHADER_STAGE_COMPUTE_BIT: return spv::ExecutionModelGLCompute;
    case VK_SHADER_STAGE_GEOMETRY_BIT: return spv::ExecutionModelGeometry;
    case VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT: return spv::ExecutionModelTessellationControl;
    case VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT: return spv::ExecutionModelTessellationEvaluation;
    default: fail("unsupported", "the emulator cannot run mesh, task or ray-tracing shaders");
    }
}

std::optional<uint32_t> outputVerticesOf(const Program& program) {
    const auto mode = program.interface.modes.find(spv::ExecutionModeOutputVertices);
    return mode == program.interface.modes.end() || mode->second.empty() ? std::nullopt
                                                                         : std::optional(mode->second[0]);
}

} // namespace

std::shared_ptr<const Program> ProgramCache::get(const Frame& frame, const Pipeline& pipeline,
                                                 const PipelineStage& stage, const ShaderInputs& inputs,
                                                 Purpose purpose) {
    uint32_t chosen = 0;
    for (const uint32_t size : {stage.requiredSubgroupSize, options_.subgroupSize, frame.device.subgroupSize})
        if (chosen == 0)
            chosen = size;
    LowerOptions options{.stage = executionModelOf(stage.stage),
                         .entry = stage.entry,
                         .specialization = stage.specialization,
                         .subgroupSize = chosen != 0 ? chosen : fallbackSubgroupSize,
                         .samples = pipeline.multisample.samples,
                         .forStepping = purpose == Purpose::Stepping,
                         .byInstruction = purpose == Purpose::Stepping && byInstruction_,
                         .keepsOrigins = watcher() != nullptr};
    if (watcher() != nullptr)
        watcher()->adjust(options);
    for (const DescriptorBinding& binding : inputs.descriptors)
        options.descriptorCounts[{binding.set, binding.binding}] = binding.elements.size();
    if (stage.stage == VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT)
        options.patchVertices = pipeline.vertexInput.patchControlPoints;
    const PipelineStage* const control = pipeline.find(VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT);
    if (stage.stage == VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT && control != nullptr)
        options.patchVertices = outputVerticesOf(*get(frame, pipeline, *control, inputs, Purpose::Running))
                                    .value_or(options.patchVertices);

    const Blob& spirv = frame[stage.shader].spirv;
    auto program = lowered(spirv, options);
    if (chosen != 0 || !program->interface.usesSubgroups || deviceSubgroupSize() == 0)
        return program;
    options.subgroupSize = deviceSubgroupSize();
    return lowered(spirv, options);
}

std::shared_ptr<const Program> ProgramCache::lowered(const Blob& spirv, const LowerOptions& options) {
    if (!std::has_single_bit(options.subgroupSize) || options.subgroupSize > maxLanes)
        fail("unsupported", "the emulator's subgroup size must be a power of two up to {}, not {}", maxLanes,
             options.subgroupSize);
    auto& program = programs_[{spirv.identity(), options.stage, options.entry, options.specialization,
                               options.subgroupSize, options.samples, options.patchVertices,
                               options.descriptorCounts, options.forStepping, options.byInstruction}];
    if (!program)
        program = lower(spirv.as<uint32_t>(), options);
    return program;
}

uint32_t ProgramCache::deviceSubgroupSize() {
    if (!deviceSubgroupSize_)
        deviceSubgroupSize_ = options_.deviceSubgroupSize ? options_.deviceSubgroupSize() : 0;
    return *deviceSubgroupSize_;
}

void ProgramCache::forgetOtherShaders(const Frame& frame) {
    if (programs_.size() <= programsAlwaysKept)
        return;
    std::set<uint64_t> current;
    for (const Shader& shader : frame.shaders)
        current.insert(shader.spirv.identity());
    std::erase_if(programs_, [&](const auto& entry) { return !current.contains(std::get<0>(entry.first)); });
}

} // namespace reticle::emulated
