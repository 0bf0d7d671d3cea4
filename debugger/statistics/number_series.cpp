#include "debugger/statistics/number_series.h"

#include "debugger/resources/written_layouts.h"
#include "debugger/variables/read_value.h"
#include "frame/extents.h"

#include <algorithm>
#include <numeric>

namespace reticle {
namespace {

// A block may be larger than the range that it is bound to. Then its first axis is cut short.
void addWithin(TypedRange& range, NumberSeries series, uint64_t numberBytes) {
    uint64_t reach = series.offset + numberBytes;
    for (size_t axis = 1; axis < series.axes.size(); ++axis)
        reach += (std::max<uint64_t>(series.axes[axis].count, 1) - 1) * series.axes[axis].stride;
    if (reach > range.end)
        return;
    if (!series.axes.empty()) {
        NumberSeries::Axis& first = series.axes.front();
        first.count = std::min(first.count, first.stride == 0 ? 1 : (range.end - reach) / first.stride + 1);
    }
    if (std::ranges::count(series.axes, 0, &NumberSeries::Axis::count) == 0)
        range.series.push_back(std::move(series));
}

void addParts(TypedRange& range, const Location& location, NumberSeries series) {
    const Type& type = *location.type;
    if (type.isNumeric() && series.type.empty())
        series.type = toString(type);
    if (type.isScalar()) {
        series.offset = location.offset;
        series.scalar = &type;
        addWithin(range, std::move(series), location.bytes());
    } else if (type.kind == Type::Kind::Struct) {
        for (uint32_t index = 0; index < type.partCount(); ++index) {
            NumberSeries member = series;
            const std::string& name = type.members[index].name;
            member.name +=
                (member.name.empty() ? "" : ".") + (name.empty() ? fmt::format("_{}", index) : name);
            addParts(range, location.part(index), std::move(member));
        }
    } else if (type.hasParts()) {
        series.name += type.isArray() ? "[]" : "";
        // One more, for the last element of an open array may lack its padding.
        const uint64_t spare = type.kind == Type::Kind::RuntimeArray ? 1 : 0;
        series.axes.push_back({elementCount(location, range.end) + spare, location.stride()});
        addParts(range, location.part(0), std::move(series));
    }
}

void addTexels(TypedRange& range, std::string name, VkFormat given, uint64_t offset, uint64_t stride) {
    const FormatInfo& format = formatInfo(given);
    NumberSeries series{
        std::move(name), std::string(format.name), range.start + offset, {{UINT64_MAX, stride}}};
    if (format.kind != NumericKind::Sfloat) {
        series.packed = &format;
        addWithin(range, std::move(series), format.blockBytes);
        return;
    }
    series.scalar = &numericType(Type::Kind::Float, format.bits[0]);
    if (format.channels > 1)
        series.axes.push_back({format.channels, format.bits[0] / 8U});
    addWithin(range, std::move(series), format.bits[0] / 8U);
}

} // namespace

std::vector<size_t> NumberSeries::axesByStride() const {
    std::vector<size_t> order(axes.size());
    std::iota(order.begin(), order.end(), 0);
    std::ranges::stable_sort(order, std::greater(), [&](size_t axis) { return axes[axis].stride; });
    return order;
}

std::optional<std::string> NumberSeries::nameAt(uint64_t at) const {
    if (at < offset)
        return std::nullopt;
    uint64_t rest = at - offset;
    std::vector<uint64_t> indexes(axes.size());
    for (const size_t axis : axesByStride()) {
        indexes[axis] = std::min(rest / std::max<uint64_t>(axes[axis].stride, 1), axes[axis].count - 1);
        rest -= indexes[axis] * axes[axis].stride;
    }
    if (rest != 0)
        return std::nullopt;
    std::string text = name;
    for (const uint64_t index : indexes) {
        if (const size_t open = text.find("[]"); open != std::string::npos)
            text.insert(open + 1, std::to_string(index));
        else
            text += fmt::format("[{}]", index);
    }
    return text;
}

std::vector<TypedRange> typedRangesOf(const Frame& frame, size_t command, EmulatedReplay& emulator) {
    std::vector<TypedRange> ranges;
    const auto add = [&](const BufferRange& range, bool isWritten) -> TypedRange& {
        return ranges.emplace_back(
            TypedRange{range.buffer, range.offset, range.offset + sizeOf(frame, range), isWritten});
    };
    const Action& action = frame.commands[command].action;
    const ShaderInputs* const inputs = shaderInputsOf(action);
    if (inputs == nullptr)
        return ranges;
    for (const auto& [buffer, layout, isWritten] : boundLayouts(frame, command, emulator))
        addParts(add({buffer, layout.location.offset, layout.end - layout.location.offset}, isWritten),
                 layout.location, {});
    for (const DescriptorBinding& binding : inputs->descriptors) {
        const bool isStorage = binding.type == VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER;
        if (!isStorage && binding.type != VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER)
            continue;
        for (const Descriptor& element : binding.elements)
            if (const BufferRange& range = element.buffer; range.buffer)
                addTexels(add(range, isStorage), "texels[]", range.format, 0,
                          formatInfo(range.format).blockBytes);
    }
    const auto* const draw = std::get_if<Draw>(&action);
    if (draw == nullptr)
        return ranges;
    const VertexInputState& input = frame[draw->pipeline].vertexInput;
    for (const VkVertexInputBindingDescription& binding : input.bindings) {
        if (binding.binding >= draw->vertexBuffers.size() || !draw->vertexBuffers[binding.binding].buffer)
            continue;
        TypedRange& range = add(draw->vertexBuffers[binding.binding], false);
        for (const VkVertexInputAttributeDescription& attribute : input.attributes)
            if (attribute.binding == binding.binding)
                addTexels(range, fmt::format("vertices[].location{}", attribute.location), attribute.format,
                          attribute.offset, binding.stride);
    }
    if (draw->indices.buffer) {
        const uint32_t bytes = indexBytes(draw->indexType);
        const Type& index = numericType(Type::Kind::Unsigned, 8 * bytes);
        TypedRange& range = add(draw->indices, false);
        addWithin(range, {"indices[]", toString(index), range.start, {{UINT64_MAX, bytes}}, &index}, bytes);
    }
    return ranges;
}

} // namespace reticle
