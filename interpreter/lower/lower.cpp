#include "base/error.h"
#include "interpreter/code/passes.h"
#include "interpreter/lower/hlsl_names.h"
#include "interpreter/lower/limits.h"
#include "interpreter/lower/locals.h"
#include "interpreter/lower/stage_io.h"
#include "interpreter/module/debug_info/debug_lines.h"
#include "interpreter/module/debug_info/debug_types.h"
#include "interpreter/module/enumerant.h"
#include "interpreter/module/newer_opcodes.h"
#include "interpreter/program/probes.h"
#include "interpreter/semantics/arithmetic.h"

#include <spirv/unified1/GLSL.std.450.h>

#include <algorithm>

namespace reticle {
namespace {

bool takesDerivatives(spv::Op opcode) {
    constexpr std::array implicitLod{spv::OpImageSampleImplicitLod,
                                     spv::OpImageSampleDrefImplicitLod,
                                     spv::OpImageSampleProjImplicitLod,
                                     spv::OpImageSampleProjDrefImplicitLod,
                                     spv::OpImageSparseSampleImplicitLod,
                                     spv::OpImageSparseSampleDrefImplicitLod,
                                     spv::OpImageSparseSampleProjImplicitLod,
                                     spv::OpImageSparseSampleProjDrefImplicitLod,
                                     spv::OpImageQueryLod};
    return (opcode >= spv::OpDPdx && opcode <= spv::OpFwidthCoarse) ||
           std::ranges::find(implicitLod, opcode) != implicitLod.end();
}

bool concernsSubgroups(uint32_t capability) {
    return (capability >= spv::CapabilityGroupNonUniform &&
            capability <= spv::CapabilityGroupNonUniformQuad) ||
           capability == spv::CapabilitySubgroupBallotKHR || capability == spv::CapabilitySubgroupVoteKHR ||
           capability == spv::CapabilityGroupNonUniformRotateKHR ||
           capability == newer::capabilityQuadControl;
}

// What must be known before any function is lowered.
void surveyModule(Lowering& lowering) {
    ShaderInterface& interface = lowering.program.interface;
    bool kills = false;
    for (const SpirvInstruction& in : lowering.module.instructions()) {
        kills |= in.opcode == spv::OpKill || in.opcode == spv::OpTerminateInvocation;
        interface.usesDerivatives |= takesDerivatives(in.opcode);
        interface.usesSubgroups |= in.opcode == spv::OpCapability && concernsSubgroups(in[0]);
        lowering.interpolates |= lowering.module.setOf(in) == InstructionSet::Glsl &&
                                 in[1] >= GLSLstd450InterpolateAtCentroid &&
                                 in[1] <= GLSLstd450InterpolateAtOffset;
    }
    const bool isFragment = interface.stage == spv::ExecutionModelFragment;
    lowering.interpolates &= isFragment;
    interface.usesDerivatives |= lowering.interpolates;
    lowering.program.discardedLanesLinger = kills && interface.usesDerivatives && !interface.usesSubgroups;
    if (interface.stage > spv::ExecutionModelGLCompute)
        fail("unsupported", "mesh, task and ray-tracing shaders and OpenCL kernels are not supported");
    if (!std::has_single_bit(interface.subgroupSize) || interface.subgroupSize < 4 ||
        interface.subgroupSize > 64)
        fail("unsupported", "a subgroup size of {} is not supported: it must be 4, 8, 16, 32 or 64",
             interface.subgroupSize);
}

void addConstantSymbol(Lowering& lowering, const std::string& name, const Rvalue& value,
                       bool isImplicit = false) {
    const Symbols& symbols = lowering.program.symbols;
    if (!lowering.options.forStepping || name.empty() || name.starts_with("reticle_") ||
        std::ranges::any_of(symbols.globals,
                            [&](Handle<Symbol> global) { return symbols[global].name == name; }))
        return;
    const Place place = newVariable(lowering.builder, *value.type, Variable::Role::Result);
    store(place, value);
    lowering.tracker.addGlobal({.name = name, .location = place.location, .isImplicit = isImplicit});
}

void lowerGlobals(Lowering& lowering) {
    const Module& module = lowering.module;
    for (const SpirvInstruction& in : module.globals()) {
        if (in.opcode == spv::OpVariable) {
            declareGlobalVariable(lowering, in);
        } else if (in.type != 0) {
            lowerInstruction(lowering, in);
            if (opcodeName(in.opcode).starts_with("OpSpecConstant"))
                addConstantSymbol(lowering, module.name(in.id), lowering.value(in.id));
        } else if (opcodeName(in.opcode).starts_with("OpType")) {
            declareType(lowering, in);
        }
    }
    for (const DebugInfo::NamedConstant& constant : lowering.debugInfo.constants)
        addConstantSymbol(lowering, constant.name, lowering.value(constant.id));
}

void readExecutionModes(Lowering& lowering) {
    ShaderInterface& interface = lowering.program.interface;
    for (const SpirvInstruction& in : lowering.module.globals()) {
        if ((in.opcode != spv::OpExecutionMode && in.opcode != spv::OpExecutionModeId) ||
            in[0] != lowering.entry.function)
            continue;
        const auto mode = enumerant<spv::ExecutionMode>(in[1]);
        interface.modes[mode].assign(in.operands.begin() + 2, in.operands.end());
        if (mode == spv::ExecutionModeLocalSize || mode == spv::ExecutionModeLocalSizeId)
            for (size_t axis = 0; axis < 3; ++axis)
                interface.workgroupSize[axis] =
                    mode == spv::ExecutionModeLocalSize ? in[2 + axis] : lowering.constantWord(in[2 + axis]);
    }
}

void readWorkgroupSize(Lowering& lowering) {
    constexpr double mostInvocations = 65536;
    std::array<uint32_t, 3>& size = lowering.program.interface.workgroupSize;
    for (const SpirvInstruction& in : lowering.module.globals())
        if (in.opcode != spv::OpVariable && in.type != 0 &&
            lowering.module.decoration(in.id, spv::DecorationBuiltIn) == spv::BuiltInWorkgroupSize)
            for (uint32_t axis = 0; axis < 3; ++axis)
                size[axis] = lowering.value(in.id)[axis].knownBits().value_or(0);
    if (const double invocations = 1.0 * size[0] * size[1] * size[2];
        invocations == 0 || invocations > mostInvocations)
        fail("unsupported", "a workgroup of {}x{}x{} is not supported: it must have 1 to {} invocations",
             size[0], size[1], size[2], mostInvocations);
    const Rvalue value =
        generateVector(3, [&](uint32_t axis) { return fromBits(lowering.builder, uintType(), size[axis]); });
    addConstantSymbol(lowering, "gl_WorkGroupSize", value, true);
}

void keepIdentity(Lowering& lowering) {
    Builder& builder = lowering.builder;
    const std::vector<Word> words = identityOfInvocation(lowering);
    for (size_t axis = 0; axis < words.size(); ++axis) {
        const uint32_t cell = builder.addVariable(1, Variable::Role::Result);
        builder.emit({.opcode = Opcode::StoreCell, .immediate = cell}, {words[axis]}, 0);
        lowering.program.origins.identity[axis] = cell;
    }
}

// Until now, these have named cells.
void resolveSlots(Program& program, const std::vector<Slot>& slotOfCell) {
    ShaderInterface& interface = program.interface;
    if (interface.stage == spv::ExecutionModelGeometry)
        interface.emitted = {slotOfCell[interface.emitted.count], slotOfCell[interface.emitted.first]};
    for (std::vector<StageWord>* words : {&interface.inputs, &interface.outputs}) {
        if (words == &interface.outputs && interface.stage == spv::ExecutionModelTessellationControl)
            continue;
        for (StageWord& word : *words)
            word.slot = slotOfCell[word.slot];
        std::erase_if(*words, [](const StageWord& word) { return word.slot == SlotAssignment::unused; });
    }
    if (!program.origins.all.empty())
        for (Slot& slot : program.origins.identity)
            slot = slotOfCell[slot];
    // An empty struct has no cell of its own.
    for (Symbol& symbol : program.symbols.symbols)
        if (symbol.location.space == Space::Registers)
            symbol.location.offset =
                symbol.location.type->words == 0 ? 0 : uint64_t{slotOfCell[symbol.location.offset / 4]} * 4;
}

void lowerEntryPoint(Lowering& lowering) {
    if (lowering.options.keepsOrigins)
        lowering.builder.setOrigin({});
    if (const LowerOptions& options = lowering.options; options.forChecking)
        lowering.builder.probes() =
            std::make_shared<Probes>(Probes{options.keepsFaultsInPlace, options.keepsUnusedFaults});
    requireWithinLimits(lowering.module, lowering.entry.function);
    surveyModule(lowering);
    prepareInstructions(lowering);
    lowerGlobals(lowering);
    showStoredBools(lowering);
    readExecutionModes(lowering);
    if (lowering.options.stage == spv::ExecutionModelGLCompute)
        readWorkgroupSize(lowering);
    if (lowering.options.stage == spv::ExecutionModelGeometry)
        prepareEmission(lowering);
    if (lowering.options.forStepping)
        offerBuiltIns(lowering);
    if (lowering.options.keepsOrigins)
        keepIdentity(lowering);
    bindGlobalIds(lowering);
    lowerCall(lowering, lowering.entry.function, {});
    if (lowering.builder.isOpen())
        finishOutputs(lowering);
    useSourceNames(lowering);
    Code code = lowering.builder.finish();
    if (lowering.options.narrow)
        lowering.options.narrow(code, lowering.program);
    resolveSlots(lowering.program,
                 assemble(std::move(code), lowering.program, lowering.options.tracesValues));
    lowering.tracker.finish(lowering.program);
}

std::shared_ptr<const Program> lowerWith(const Module& module, const LowerOptions& options, DebugInfo info,
                                         uint64_t mostWork) {
    Lowering lowering(module, options, std::move(info), mostWork);
    try {
        lowerEntryPoint(lowering);
    } catch (const Error& error) {
        const SourceLine place = lowering.tracker.line();
        failAt(error.code() == "type-error" ? "invalid-module" : error.code().c_str(),
               lowering.debugInfo.files[place.file], place.line, error.what());
    }
    return std::make_shared<const Program>(std::move(lowering.program));
}

} // namespace

std::shared_ptr<const Program> lower(std::span<const uint32_t> spirv, const LowerOptions& options) {
    return lowerWithin(spirv, options, Builder::defaultMostWork);
}

std::shared_ptr<const Program> lowerWithin(std::span<const uint32_t> spirv, const LowerOptions& options,
                                           uint64_t mostWork) {
    Module module(spirv);
    adoptDebugNames(module);
    try {
        return lowerWith(module, options, readDebugInfo(module), mostWork);
    } catch (const Error& error) {
        if (error.code() == "too-large" || error.diagnostics().empty())
            throw;
        // The fault is the debug info's if the code can do without its variables.
        const std::string& fault = error.diagnostics().front().message;
        try {
            return lowerWith(module, options, readDebugLines(module, fault), mostWork);
        } catch (const Error&) {
            throw Error(error);
        }
    }
}

} // namespace reticle
