#include "frontend/amber/script.h"

#include "base/written_path.h"

#include <filesystem>
#include <set>

namespace reticle::amber {
namespace {

constexpr std::string_view defaultTargetName = "framebuffer";

BufferRef findDefaultTarget(const Script& script) {
    const auto found = std::ranges::find(script.buffers, defaultTargetName, &ScriptBuffer::name);
    return found == script.buffers.end() ? BufferRef{} : BufferRef{uint32_t(found - script.buffers.begin())};
}

void resize(const Script& script, ScriptBuffer& buffer, uint32_t width, uint32_t height, int line) {
    if (std::max(width, height) > mostImageSide)
        script.fail(line, "'{}' would be {}x{}; a side is at most {}", buffer.name, width, height,
                    mostImageSide);
    buffer.shape.width = width;
    buffer.shape.height = height;
    buffer.elements = uint64_t{width} * height * buffer.shape.depth;
    if (buffer.elements > mostBufferBytes / buffer.type.stride)
        script.fail(line, "'{}' would take more than {} GiB", buffer.name, mostBufferBytes >> 30);
}

// A target takes its pipeline's size, even if it was declared with another.
void sizeTargets(Script& script, const ScriptPipeline& pipeline, std::set<BufferRef>& sized) {
    const Framebuffer& framebuffer = pipeline.framebuffer;
    std::vector<Target> targets = framebuffer.resolves;
    for (const auto& [location, target] : framebuffer.colors)
        targets.push_back(target);
    if (framebuffer.depthStencil.buffer)
        targets.push_back(framebuffer.depthStencil);

    for (const Target& target : targets) {
        packAsTexels(script, target.buffer, pipeline.line);
        ScriptBuffer& buffer = script[target.buffer];
        if (sized.insert(target.buffer).second)
            resize(script, buffer, framebuffer.size.width << target.level,
                   framebuffer.size.height << target.level, pipeline.line);
        const uint32_t width = std::max(buffer.shape.width >> target.level, 1U);
        const uint32_t height = std::max(buffer.shape.height >> target.level, 1U);
        if (width != framebuffer.size.width || height != framebuffer.size.height)
            script.fail(pipeline.line, "'{}' is {}x{} here, but {}x{} in an earlier pipeline", buffer.name,
                        framebuffer.size.width, framebuffer.size.height, width, height);
    }
}

void sizeCopy(Script& script, const CopyStep& copy, int line) {
    const ScriptBuffer& from = script[copy.from];
    ScriptBuffer& to = script[copy.to];
    if (from.shape.width != 0) {
        packAsTexels(script, copy.from, line);
        packAsTexels(script, copy.to, line);
        to.shape = from.shape;
    }
    if (from.type.stride != to.type.stride)
        script.fail(line, "'{}' and '{}' hold different types", from.name, to.name);
    to.elements = from.elements;
}

} // namespace

Pipeline ScriptPipeline::defaultState() {
    Pipeline state;
    state.depthStencil.depthCompare = VK_COMPARE_OP_ALWAYS;
    state.depthStencil.front = {
        .compareOp = VK_COMPARE_OP_ALWAYS, .compareMask = UINT32_MAX, .writeMask = UINT32_MAX};
    state.depthStencil.back = state.depthStencil.front;
    state.blend.attachments = {{.srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                .srcAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                .colorWriteMask = 0xf}};
    return state;
}

BufferRef Script::add(ScriptBuffer buffer) {
    budget.spend(buffer.type.scalars.size() * sizeof(Scalar), buffer.line);
    buffers.push_back(std::move(buffer));
    return {static_cast<uint32_t>(buffers.size() - 1)};
}

PipelineRef Script::addPipeline(ScriptPipeline pipeline) {
    uint64_t bytes = sizeof pipeline + pipeline.framebuffer.resolves.size() * sizeof(Target);
    for (const auto& [place, binding] : pipeline.bindings)
        bytes += sizeof binding + binding.elements.size() * sizeof(BoundElement);
    budget.spend(bytes, pipeline.line);
    pipelines.push_back(std::move(pipeline));
    return {static_cast<uint32_t>(pipelines.size() - 1)};
}

std::string Script::fileNamed(std::string_view name, int line) const {
    std::string path = findWrittenPath(std::filesystem::path(file.path).parent_path(), name);
    if (std::error_code missing; !std::filesystem::is_regular_file(path, missing))
        failAt("cannot-open", file.name, line, fmt::format("there is no file {}", path));
    return path;
}

void Script::requireFeature(std::string_view name) {
    // These are no features, and the modules' capabilities say the same.
    if (!name.starts_with("SubgroupSupported"))
        device.features.emplace_back(name.substr(name.find('.') + 1));
}

void packAsTexels(Script& script, BufferRef ref, int line) {
    ScriptBuffer& buffer = script[ref];
    DataType& type = buffer.type;
    if (type.format == VK_FORMAT_UNDEFINED)
        script.fail(line, "the elements of '{}' cannot be texels", buffer.name);
    const uint64_t texelBytes = formatInfo(type.format).blockBytes;
    if (type.stride == texelBytes)
        return;
    Bytes packed;
    for (size_t start = 0; start + texelBytes <= buffer.data.size(); start += type.stride)
        packed.insert(packed.end(), buffer.data.data() + start, buffer.data.data() + start + texelBytes);
    buffer.data = std::move(packed);
    type.size = type.stride = texelBytes;
}

void settleSizes(Script& script) {
    std::set<BufferRef> sized;
    for (ScriptPipeline& pipeline : script.pipelines) {
        if (!pipeline.isCompute && pipeline.framebuffer.colors.empty()) {
            if (!findDefaultTarget(script))
                script.add({.name = std::string(defaultTargetName),
                            .type = texelType(VK_FORMAT_B8G8R8A8_UNORM),
                            .line = pipeline.line});
            pipeline.framebuffer.colors[0] = {findDefaultTarget(script)};
        }
        sizeTargets(script, pipeline, sized);
    }
    // In Amber a compute pipeline has the default target too, and some scripts size an image that way.
    if (const BufferRef target = findDefaultTarget(script); target && script[target].elements == 0)
        for (const ScriptPipeline& pipeline : script.pipelines)
            resize(script, script[target], pipeline.framebuffer.size.width, pipeline.framebuffer.size.height,
                   pipeline.line);

    for (const Step& step : script.steps)
        if (const auto* copy = std::get_if<CopyStep>(&step.action))
            sizeCopy(script, *copy, step.line);
}

std::vector<Tolerance> readTolerances(Words& words) {
    std::vector<Tolerance> tolerances;
    while (tolerances.size() < 4) {
        const std::string_view word = words.peek();
        const bool isPercent = word.ends_with('%');
        const std::optional<Number> amount = parseNumber(word.substr(0, word.size() - (isPercent ? 1 : 0)));
        if (!amount)
            break;
        words.word("a tolerance");
        tolerances.push_back({static_cast<double>(*amount), isPercent || words.accept("%")});
    }
    if (tolerances.empty())
        words.failExpecting("a tolerance");
    return tolerances;
}

VkBlendOp readBlendOp(Words& words) {
    const std::string_view name = words.word("a blend operation");
    // Amber's manual has the longer spelling.
    if (name == "substract" || name == "reverse_substract")
        return name == "substract" ? VK_BLEND_OP_SUBTRACT : VK_BLEND_OP_REVERSE_SUBTRACT;
    const std::optional<VkBlendOp> operation = blendOpNames.find(Words::plainName(name, "VK_BLEND_OP_"));
    if (!operation)
        words.refuse(fmt::format("the blend operation '{}'", name));
    return *operation;
}

} // namespace reticle::amber
