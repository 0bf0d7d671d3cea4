// Derivatives that only part of a quad takes. Those whose results nothing uses are not in the program.
#include "debugger/races/detectors.h"

#include <fmt/core.h>

namespace reticle {
namespace {

// Null for the derivatives that the interpreter takes for its own ends.
const char* derivativeFunction(spv::Op opcode) {
    constexpr std::array names{"dFdx",       "dFdy",       "fwidth",     "dFdxFine",    "dFdyFine",
                               "fwidthFine", "dFdxCoarse", "dFdyCoarse", "fwidthCoarse"};
    return opcode >= spv::OpDPdx && opcode <= spv::OpFwidthCoarse ? names[opcode - spv::OpDPdx] : nullptr;
}

bool hasImplicitLod(spv::Op opcode) {
    switch (opcode) {
    case spv::OpImageSampleImplicitLod:
    case spv::OpImageSampleDrefImplicitLod:
    case spv::OpImageSampleProjImplicitLod:
    case spv::OpImageSampleProjDrefImplicitLod:
    case spv::OpImageSparseSampleImplicitLod:
    case spv::OpImageSparseSampleDrefImplicitLod:
    case spv::OpImageQueryLod: return true;
    default: return false;
    }
}

// Whether the texels that a sampling operation gives can depend on the derivatives.
bool dependsOnFootprint(const Op& op, const Lanes& lanes, uint32_t lane) {
    const std::vector<BoundDescriptor>& descriptors = lanes.bindings->descriptors;
    const uint32_t image = lanes.operand(op, 0)[lane];
    const uint32_t filter = lanes.operand(op, 1)[lane];
    if (image >= descriptors.size() || filter >= descriptors.size())
        return false;
    const Sampler& sampler = descriptors[filter].sampler;
    return sampler.maxAnisotropy > 1 ||
           (sampler.minLod < sampler.maxLod &&
            (descriptors[image].texture.levels.size() > 1 || sampler.minFilter != sampler.magFilter));
}

LaneMask quadsAround(LaneMask lanes) {
    return ((lanes | lanes >> 1 | lanes >> 2 | lanes >> 3) & 0x1111111111111111U) * 0xf;
}

class GroupDerivatives : public GroupDetector {
public:
    GroupDerivatives(const Program& program, CheckedGroup& group, bool strict)
        : program_(program), group_(group), strict_(strict) {}

    bool wantsOp(const Op& op) const override {
        const Opcode opcode = op.operation.opcode;
        if (opcode == Opcode::Derivative)
            return derivativeFunction(instructionOf(op)) != nullptr;
        return (opcode == Opcode::Sample || opcode == Opcode::QueryLod) && hasImplicitLod(instructionOf(op));
    }

    void willRun(const Op& op, size_t batch, const Lanes& lanes) override {
        const LaneMask absent = ~lanes.active & (strict_ ? ~LaneMask{0} : ~lanes.helpers);
        const Opcode opcode = op.operation.opcode;
        forEachLane(quadsAround(absent) & lanes.writers(), [&](uint32_t lane) {
            if (opcode == Opcode::Sample && !strict_ && !dependsOnFootprint(op, lanes, lane))
                return;
            group_.report({Finding::Kind::DivergentDerivative,
                           group_.placeAt(originOfOp(program_, op), invocationAt(batch, lane))},
                          [&] { return describe(op, std::popcount(lanes.active >> (lane & ~3U) & 0xf)); });
        });
    }

private:
    spv::Op instructionOf(const Op& op) const {
        return program_.origins.all[originOfOp(program_, op)].opcode;
    }

    std::string describe(const Op& op, int present) const {
        const std::string split =
            fmt::format("only {} of the quad's 4 invocations {} here", present, present == 1 ? "is" : "are");
        if (const char* const function = derivativeFunction(instructionOf(op)))
            return fmt::format("{} is undefined, since {}; take it before the branch", function, split);
        return fmt::format(
            "the texture's level of detail is undefined, since {}; sample before the branch, or "
            "give a level or gradients",
            split);
    }

    const Program& program_;
    CheckedGroup& group_;
    bool strict_;
};

class DerivativeDetector : public Detector {
public:
    explicit DerivativeDetector(bool strict) : strict_(strict) {}

    std::unique_ptr<GroupDetector> watch(const WatchedStage& stage, CheckedGroup& group) override {
        const ShaderInterface& shader = stage.program->interface;
        const bool hasQuads = shader.stage == spv::ExecutionModelFragment ||
                              shader.modes.contains(spv::ExecutionModeDerivativeGroupQuadsNV) ||
                              shader.modes.contains(spv::ExecutionModeDerivativeGroupLinearNV);
        if (!shader.usesDerivatives || !hasQuads)
            return nullptr;
        return std::make_unique<GroupDerivatives>(*stage.program, group, strict_);
    }

private:
    bool strict_;
};

} // namespace

std::unique_ptr<Detector> derivativeDetector(bool strict) {
    return std::make_unique<DerivativeDetector>(strict);
}

} // namespace reticle
