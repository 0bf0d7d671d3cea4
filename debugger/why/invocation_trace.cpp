#include "debugger/why/invocation_trace.h"

#include "debugger/resources/rendering.h"
#include "debugger/resources/texel_value.h"
#include "debugger/why/texel_weights.h"
#include "debugger/writers/last_writes.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

VkShaderStageFlagBits stageOfPick(const Pick& pick) {
    if (const auto* other = std::get_if<InvocationPick>(&pick))
        return other->stage;
    if (std::holds_alternative<VertexPick>(pick))
        return VK_SHADER_STAGE_VERTEX_BIT;
    return std::holds_alternative<PixelPick>(pick) ? VK_SHADER_STAGE_FRAGMENT_BIT
                                                   : VK_SHADER_STAGE_COMPUTE_BIT;
}

// Only that stage gets a stand-in, as when it is stepped.
Frame frameShowing(const HistorySource& source, size_t command, VkShaderStageFlagBits stage) {
    Frame shown = source.withSources(command);
    const PipelineId pipeline = shaderWorkOf(shown.commands[command].action)->pipeline;
    for (PipelineStage& each : shown.pipelines[pipeline.index].stages)
        if (each.stage != stage)
            each = *source.frame[pipeline].find(each.stage);
    return shown;
}

Pick pickOfMember(Pick pick, const std::array<uint32_t, 3>& member) {
    if (auto* thread = std::get_if<ThreadPick>(&pick))
        thread->id = member;
    if (auto* vertex = std::get_if<VertexPick>(&pick))
        vertex->vertex = member[0];
    if (auto* other = std::get_if<InvocationPick>(&pick))
        *other = {other->stage, member[0], member[1], other->instance};
    // Its fragment's number is not known.
    if (auto* pixel = std::get_if<PixelPick>(&pick);
        pixel != nullptr && (pixel->x != member[0] || pixel->y != member[1]))
        *pixel = {member[0], member[1], std::nullopt, pixel->layer};
    return pick;
}

NumericKind kindOfTexels(const Texture& texture) {
    return texture.readsStencil        ? NumericKind::Uint
           : texture.format == nullptr ? NumericKind::Sfloat
                                       : texture.format->kind;
}

std::string texelName(const Resource& image, const TexelAddress& texel, const std::string& name) {
    const ImageShape& shape = *image.image;
    std::string text = fmt::format("{}[{}, {}", name, texel.x,
                                   flippedRow(image, levelLayout(shape, texel.level).height, texel.y));
    text += shape.layers > 1 || shape.depth > 1 ? fmt::format(", {}]", texel.slice) : "]";
    if (shape.levels > 1)
        text += fmt::format(" level {}", texel.level);
    return shape.samples > 1 ? fmt::format("{} sample {}", text, texel.sample) : text;
}

std::string infixOf(Opcode opcode) {
    constexpr std::array signs{"+", "-", "*", "/"};
    return opcode <= Opcode::Divide ? signs.at(static_cast<size_t>(opcode)) : "";
}

} // namespace

Launch TraceLauncher::launch(size_t command, const Pick& pick, bool byInstruction) {
    TracedCommand& traced = commands_[command];
    const VkShaderStageFlagBits stage = stageOfPick(pick);
    if (!traced.emulator)
        traced.emulator = std::make_unique<EmulatedReplay>(emulatorOptionsFor(source_, command, watcher_));
    if (!traced.shown.contains(stage))
        traced.shown.emplace(stage, frameShowing(source_, command, stage));
    traced.emulator->stepByInstruction(byInstruction);
    return traced.emulator->launch(traced.shown.at(stage), command,
                                   source_.replayer.inputsOf(source_.backend, source_.frame, command), pick,
                                   source_.progress);
}

InvocationTrace::InvocationTrace(TraceLauncher& launcher, const TracedPick& picked,
                                 const TracedRun::Goal& goal)
    : source_(launcher.source()), picked_(picked),
      run_(
          [&] {
              Launch launch = launcher.launch(picked.command, picked.pick, picked.byInstruction);
              launch.picked = picked.lane.value_or(launch.picked);
              return launch;
          },
          goal, source_.emulation.maxSteps, source_.progress),
      resources_(source_.frame, shaderWorkOf(source_.frame.commands[picked.command].action)->inputs,
                 run_.program().interface, *run_.launch().bindings) {}

Cause InvocationTrace::placeOf(uint32_t invocation, const StatementVisit& statement) const {
    const Symbols& symbols = run_.program().symbols;
    const Pick pick = pickOfMember(picked_.pick, run_.launch().members.at(invocation));
    const SourceLine place = statement.site ? symbols.stops[statement.site.index].place : SourceLine{};
    return {.moment = InvocationNamer(source_, picked_.command).momentOf(pick, statement.step),
            .file = symbols.files[place.file],
            .line = place.line};
}

Value InvocationTrace::valueOf(const Type& type, std::span<const StoredWord> words, std::string name,
                               bool followsValues) const {
    const ValueSource source{.registers = [&](Slot word) { return words[word]; },
                             .bindings = run_.launch().bindings.get(),
                             .spelling = spellingOf(run_.program().symbols)};
    constexpr size_t mostElements = 64;
    return readValue(source, {.type = &type}, std::move(name), {mostElements, followsValues});
}

std::string InvocationTrace::descriptorName(uint32_t descriptor) const {
    for (const DescriptorUse& use : run_.program().interface.descriptors)
        if (const uint32_t index = descriptor - use.first; index < use.count)
            return use.count == 1 ? use.name : fmt::format("{}[{}]", use.name, index);
    return "unbound";
}

void InvocationTrace::describeMark(const TracedEvent& event, Cause& cause) const {
    const Product& product = run_.program().symbols.products[event.op->operation.immediate];
    const std::span<const StoredWord> words = graph().wordsOf(event);
    std::string name = product.name;
    for (uint32_t index = 0; index < product.indexes && name.find("[]") != std::string::npos; ++index)
        name.insert(name.find("[]") + 1, std::to_string(static_cast<int32_t>(words[index].bits)));
    cause.value = valueOf(*product.type, words.subspan(product.indexes), name, product.followsValues);
    const ProductRole role = roleOf(*event.op);
    const Space space = event.op->operation.space;
    if (role == ProductRole::Input || !event.statement.site || space == Space::Uniform ||
        space == Space::PushConstants)
        cause.kind = Cause::Kind::Input;
    else if (role == ProductRole::Read)
        cause.kind = Cause::Kind::Read;
    else if (role == ProductRole::Atomic)
        cause.note = "atomic";
    else if (role == ProductRole::Parameter)
        cause.note = "passed to " + run_.program().symbols[product.call].function;
    else if (name == "return")
        cause.note = "from " + run_.program().symbols[product.call].function;
}

void InvocationTrace::describeTexture(const TracedEvent& event, Cause& cause) const {
    const Operation& operation = event.op->operation;
    const std::span<const StoredWord> words = graph().wordsOf(event);
    const std::vector<BoundDescriptor>& bound = run_.launch().bindings->descriptors;
    const Texture texture = words[0].bits < bound.size() ? bound[words[0].bits].texture : Texture{};
    std::string name = descriptorName(words[0].bits);
    if (operation.opcode == Opcode::Sample || operation.opcode == Opcode::Gather) {
        const uint32_t coordinates = std::popcount(operation.immediate & firstLanes(SampleReference));
        const Value at = valueOf(vectorType(floatType(), coordinates), words.subspan(2), {});
        name = fmt::format("{}({}, {})", operation.opcode == Opcode::Sample ? "texture" : "textureGather",
                           name, toString(at));
    } else {
        const auto at = [&](size_t index) { return static_cast<int32_t>(words[index].bits); };
        const std::span<const std::byte> bytes =
            texelBytes(texture, {at(1), at(2), at(3), at(4), at(5), at(6)});
        const std::optional<StoredElement> element = resources_.elementAt(bytes.data(), bytes.size());
        const bool isInImage = element && source_.frame[element->resource].image;
        name = isInImage && !texture.format->isCompressed() ? elementName(source_.frame, *element, name)
               : element && !isInImage                      ? fmt::format("{}[{}]", name, at(1))
                                                            : fmt::format("{}[{}, {}]", name, at(1), at(2));
        cause.note = element ? "" : "outside the image";
    }
    Texel texel{};
    std::ranges::transform(words.last(4), texel.begin(), &StoredWord::bits);
    const bool compares =
        operation.opcode == Opcode::Sample && (operation.immediate >> SampleReference & 1) != 0;
    cause.value = wordsValue(name, kindOfTexels(texture), std::span(texel).first(compares ? 1 : 4));
    cause.kind = operation.opcode == Opcode::WriteTexel ? Cause::Kind::Assignment : Cause::Kind::Read;
}

Cause InvocationTrace::causeOf(const TracedEvent& event) const {
    Cause cause = placeOf(event.invocation, event.statement);
    if (event.kind == TracedEvent::Kind::Mark) {
        describeMark(event, cause);
    } else if (event.kind == TracedEvent::Kind::Texture) {
        describeTexture(event, cause);
    } else if (event.kind == TracedEvent::Kind::Branch) {
        const bool isCase = run_.program().origins.all[event.origin].opcode == spv::OpSwitch;
        cause.kind = Cause::Kind::Branch;
        cause.value = valueOf(boolType(), graph().wordsOf(event), isCase ? "case" : "condition");
    } else {
        cause.value = {.name = "memory", .state = Value::State::OptimizedOut};
        cause.note = "atomic";
    }
    return cause;
}

std::optional<StoredElement> InvocationTrace::elementOf(const TracedEvent& event) const {
    const std::span<const StoredWord> words = graph().wordsOf(event);
    const auto address = static_cast<uintptr_t>(words[0].bits | uint64_t{words[1].bits} << 32);
    return resources_.elementAt(std::bit_cast<const std::byte*>(address), words[2].bits);
}

std::vector<TexelRead> InvocationTrace::texelsOf(const TracedEvent& event) const {
    const Operation& operation = event.op->operation;
    if (operation.opcode != Opcode::Sample && operation.opcode != Opcode::Gather)
        return {};
    const Bindings& bindings = *run_.launch().bindings;
    const std::span<const StoredWord> words = graph().wordsOf(event);
    std::vector<TexelRead> reads;
    for (const auto& [place, weight] : texelsOfRead(bindings, operation, words)) {
        const Texture& texture = bindings.descriptors[words[0].bits].texture;
        TexelRead read{placeOf(event.invocation, event.statement)};
        std::string name = descriptorName(words[0].bits);
        if (place) {
            const std::span<const std::byte> bytes = texelBytes(texture, *place);
            read.element = resources_.elementAt(bytes.data(), bytes.size());
            read.texel = fetchTexel(texture, *place);
        }
        if (!read.element) {
            read.cause.value = {.name = name + " border",
                                .type = "border",
                                .shape = Value::Shape::Opaque,
                                .scalar = std::string("the sampler's border colour")};
        } else {
            const Resource& image = source_.frame[read.element->resource];
            TexelAddress address = texelAddressOf(source_.frame, *read.element);
            address.x = place->x;
            address.y = place->y;
            read.cause.value = wordsValue(texelName(image, address, name), kindOfTexels(texture), read.texel);
        }
        read.cause.kind = Cause::Kind::Texel;
        if (operation.opcode == Opcode::Sample)
            read.cause.weight = weight;
        if (read.cause.weight != 0.0F || hasNonFiniteChannel(*texture.format, read.texel))
            reads.push_back(std::move(read));
    }
    return reads;
}

std::string InvocationTrace::operationOf(const TracedEvent& event) const {
    const Operation& operation = event.op->operation;
    const std::span<const StoredWord> words = graph().wordsOf(event);
    std::vector<std::string> operands;
    std::string function = infixOf(operation.opcode);
    if (operation.opcode == Opcode::Produce) {
        const Product& product = run_.program().symbols.products[operation.immediate];
        function = product.name;
        for (const Value& operand : valueOf(*product.type, words, {}).parts)
            operands.push_back(toString(operand));
    } else {
        const uint32_t floatBits = floatBitsOfOperands(operation);
        const Type& type = floatBits == 0 ? uintType() : numericType(Type::Kind::Float, floatBits);
        for (size_t word = 0; word + type.words <= words.size(); word += type.words)
            operands.push_back(toString(valueOf(type, words.subspan(word), {})));
    }
    if (function.size() == 1)
        return fmt::format("{}", fmt::join(operands, " " + function + " "));
    if (operation.opcode == Opcode::PackHalf || operation.opcode == Opcode::ToF32)
        function = operation.opcode == Opcode::PackHalf ? "float16_t" : "float";
    return fmt::format("{}({})", function.empty() ? std::string(kernelFor(operation).name) : function,
                       fmt::join(operands, ", "));
}

std::vector<Slot> InvocationTrace::outputSlots(uint32_t color) const {
    std::vector<Slot> slots;
    for (const StageWord& word : run_.program().interface.outputs)
        if (!word.builtIn && word.location == color && word.index == 0)
            slots.push_back(word.slot);
    return slots;
}

std::string elementName(const Frame& frame, const StoredElement& element, std::string resource) {
    const Resource& holder = frame[element.resource];
    if (resource.empty())
        resource = holder.label;
    if (holder.image)
        return texelName(holder, texelAddressOf(frame, element), resource);
    return fmt::format("bytes {}-{} of {}", element.offset, element.offset + element.size - 1, resource);
}

} // namespace reticle
