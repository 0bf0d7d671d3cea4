#include "tests/fuzz/targets/modules/short_run.h"

#include "base/error.h"
#include "debugger/variables/read_value.h"
#include "frontend/module/binary.h"
#include "interpreter/lower/limits.h"
#include "interpreter/run/definedness.h"
#include "interpreter/run/group.h"
#include "interpreter/run/printing.h"

#include <bit>
#include <deque>

namespace reticle::fuzz {
namespace {

constexpr uint64_t shortRunWork = 1 << 19;
constexpr uint64_t shortRunSteps = 400;
constexpr uint32_t shortRunLanes = 12;

LowerOptions optionsFor(const Blob& module, ProgramKind kind) {
    using enum ProgramKind;
    const std::vector<ModuleEntry> entries = entriesOf(module);
    if (entries.empty() || entries[0].stage == VK_SHADER_STAGE_ALL)
        fail("unsupported", "there is nothing to run");
    return {.stage = static_cast<spv::ExecutionModel>(std::countr_zero<uint32_t>(entries[0].stage)),
            .entry = entries[0].name,
            .subgroupSize = 8,
            .samples = 4,
            .patchVertices = 3,
            .forStepping = kind == Stepping || kind == ByInstruction || kind == Tracing,
            .byInstruction = kind == ByInstruction,
            .tracesValues = kind == Tracing,
            .keepsOrigins = kind >= Profiling,
            .forChecking = kind == Checking};
}

// Each piece is an allocation of its own, so that a sanitizer sees any step outside it.
class SmallMemory {
public:
    SmallMemory() {
        constexpr std::array types{VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE,
                                   VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D, VK_IMAGE_VIEW_TYPE_1D};
        for (size_t index = 0; index < 2 * types.size(); ++index) {
            const VkFilter filter = index % 2 == 0 ? VK_FILTER_LINEAR : VK_FILTER_NEAREST;
            bindings.descriptors.push_back({.buffer = allocate(256),
                                            .texture = texture(types[index % types.size()], index % 3 == 0),
                                            .sampler = {filter, filter, VK_SAMPLER_MIPMAP_MODE_LINEAR}});
        }
        bindings.pushConstants.resize(32);
        bindings.addressed.push_back({0, allocate(64)});
        bindings.printLog = &log_;
    }

    Bindings bindings;

private:
    std::span<std::byte> allocate(size_t size) {
        Bytes& bytes = pieces_.emplace_back(size);
        for (size_t at = 0; at < size; at += 4)
            bytes[at] = static_cast<std::byte>(at / 4 % 5);
        return bytes;
    }

    Texture texture(VkImageViewType type, bool ofFloats) {
        const ImageShape shape{.format = ofFloats ? VK_FORMAT_R32G32B32A32_SFLOAT : VK_FORMAT_R8G8B8A8_UNORM,
                               .width = 4,
                               .height = type == VK_IMAGE_VIEW_TYPE_1D ? 1U : 4U,
                               .depth = type == VK_IMAGE_VIEW_TYPE_3D ? 2U : 1U,
                               .levels = 2,
                               .layers = type == VK_IMAGE_VIEW_TYPE_CUBE       ? 6U
                                         : type == VK_IMAGE_VIEW_TYPE_2D_ARRAY ? 2U
                                                                               : 1U};
        return {.format = &formatInfo(shape.format),
                .type = type,
                .bytes = allocate(byteSize(shape)).data(),
                .levels = {levelLayout(shape, 0), levelLayout(shape, 1)},
                .layers = shape.layers};
    }

    std::deque<Bytes> pieces_;
    PrintLog log_;
};

Group startedGroup(const Program& program, const Bindings& bindings) {
    Group group(program, bindings, shortRunLanes);
    for (const StageWord& input : program.interface.inputs)
        for (uint32_t lane = 0; lane < shortRunLanes; ++lane)
            group.batches()[0].row(input.slot)[lane] =
                input.isFloat ? std::bit_cast<uint32_t>(0.3F * static_cast<float>(lane)) : lane;
    group.start(shortRunLanes);
    return group;
}

} // namespace

void lowerAndRun(const Blob& module, ProgramKind kind) {
    const auto program = lowerWithin(module.as<uint32_t>(), optionsFor(module, kind), shortRunWork);
    const SmallMemory memory;
    startedGroup(*program, memory.bindings).resume([](size_t) { return NoObserver{}; }, {shortRunSteps});

    Group group = startedGroup(*program, memory.bindings);
    Definedness definedness(*program);
    SharedState shared = initialSharedState(*program);
    const auto observer = [&](const Op& op, const Lanes& lanes) {
        definedness.observe(op, lanes, shared);
        return false;
    };
    group.resume([&](size_t) { return observer; }, {shortRunSteps});
    const ValueSource source{LaneView{group.batches().data(), &definedness, 1}, &memory.bindings,
                             group.shared(), &shared};
    for (const Symbol& symbol : program->symbols.symbols)
        readValue(source, symbol.location, symbol.name, {.limit = 2});
}

} // namespace reticle::fuzz
