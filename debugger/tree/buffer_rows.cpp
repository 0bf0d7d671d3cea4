#include "debugger/tree/buffer_rows.h"

#include "debugger/expression/glsl_rules.h"
#include "debugger/resources/texel_value.h"
#include "debugger/tree/property.h"
#include "debugger/variables/read_value.h"
#include "frame/extents.h"

#include <sstream>

namespace reticle {
namespace {

constexpr size_t elementsInARow = 64;

// Rows that are alike, such as an array's elements.
struct RowRun {
    uint64_t count = 0;
    std::function<Value(uint64_t)> row;
};

struct BufferView {
    std::string type;
    std::vector<RowRun> runs;
};

Value readFromBytes(std::span<const std::byte> bytes, const Location& location, std::string name) {
    // The reader never writes.
    const Bindings bindings{{{.buffer = {const_cast<std::byte*>(bytes.data()), bytes.size()}}}};
    return readValue({.bindings = &bindings}, location, std::move(name), {elementsInARow});
}

BufferView throughShader(const BufferLayout& layout, std::span<const std::byte> all) {
    const std::span<const std::byte> bytes = all.first(std::min<uint64_t>(layout.end, all.size()));
    BufferView view{toString(*layout.location.type)};
    for (uint32_t index = 0; index < layout.location.type->partCount(); ++index) {
        const Location member = layout.location.part(index);
        const std::string name = layout.location.type->members[index].name;
        if (member.type->isArray())
            view.runs.push_back({elementCount(member, bytes.size()), [=](uint64_t row) {
                                     return readFromBytes(bytes, member.part(row),
                                                          fmt::format("{}[{}]", name, row));
                                 }});
        else
            view.runs.push_back({1, [=](uint64_t) { return readFromBytes(bytes, member, name); }});
    }
    return view;
}

Value recordOf(uint64_t row, std::vector<Value> fields) {
    Value record = fields.size() == 1 ? std::move(fields.front()) : propertyGroup("", std::move(fields));
    record.name = fmt::format("[{}]", row);
    return record;
}

BufferView asTypes(const std::string& names, std::span<const std::byte> bytes) {
    std::vector<Location> fields;
    uint64_t stride = 0;
    std::string spaced = names;
    std::ranges::replace(spaced, ',', ' ');
    std::istringstream words(spaced);
    for (std::string name; words >> name;) {
        const Type* const type = numericTypeNamed(name);
        if (type == nullptr)
            fail("unknown-name", "no type '{}'; give scalars, vectors or matrices, such as uint or vec3,vec2",
                 name);
        const uint32_t scalarBytes = type->scalar().bits / 8;
        fields.push_back(
            {.type = type,
             .space = Space::Storage,
             .offset = stride,
             .explicitLayout = true,
             .matrixStride = type->kind == Type::Kind::Matrix ? type->element->count * scalarBytes : 0});
        stride += type->components() * scalarBytes;
    }
    if (fields.empty())
        fail("unknown-name", "a type is needed, such as uint or vec3,vec2");
    const auto row = [=](uint64_t index) {
        std::vector<Value> values;
        values.reserve(fields.size());
        for (const Location& field : fields)
            values.push_back(readFromBytes(bytes.subspan(index * stride, stride), field,
                                           fmt::format("_{}", values.size())));
        return recordOf(index, std::move(values));
    };
    return {names, {{bytes.size() / stride, row}}};
}

BufferView asTexels(const char* type, std::vector<VkVertexInputAttributeDescription> attributes,
                    uint64_t stride, std::span<const std::byte> bytes) {
    uint64_t extent = 1;
    for (const VkVertexInputAttributeDescription& attribute : attributes)
        extent = std::max<uint64_t>(extent, attribute.offset + formatInfo(attribute.format).blockBytes);
    const uint64_t count = bytes.size() < extent ? 0 : stride == 0 ? 1 : (bytes.size() - extent) / stride + 1;
    const auto row = [=, attributes = std::move(attributes)](uint64_t index) {
        std::vector<Value> values;
        for (const VkVertexInputAttributeDescription& attribute : attributes) {
            const FormatInfo& format = formatInfo(attribute.format);
            const Texel texel = decodeTexel(format, &bytes[index * stride + attribute.offset]);
            values.push_back(wordsValue(fmt::format("location{}", attribute.location), format.kind,
                                        std::span(texel).first(format.channels)));
        }
        return recordOf(index, std::move(values));
    };
    return {type, {{count, row}}};
}

// As vertices or indices, if the command is a draw that takes them from this buffer.
std::optional<BufferView> throughDraw(const Frame& frame, size_t command, const Access& access,
                                      std::span<const std::byte> bytes) {
    const auto* draw = std::get_if<Draw>(&frame.commands[command].action);
    if (draw == nullptr)
        return std::nullopt;
    const auto plays = [&](const BufferRange& range, const std::string& role) {
        return range.buffer == access.resource && (access.role.empty() || access.role == role);
    };
    const auto from = [&](const BufferRange& range) {
        return bytes.subspan(std::min<uint64_t>(range.offset, bytes.size()));
    };
    if (plays(draw->indices, "indices"))
        return asTypes(toString(numericType(Type::Kind::Unsigned, 8 * indexBytes(draw->indexType))),
                       from(draw->indices));
    const VertexInputState& input = frame[draw->pipeline].vertexInput;
    for (const VkVertexInputBindingDescription& binding : input.bindings) {
        if (binding.binding >= draw->vertexBuffers.size() ||
            !plays(draw->vertexBuffers[binding.binding], fmt::format("vertex{}", binding.binding)))
            continue;
        std::vector<VkVertexInputAttributeDescription> attributes = input.attributes;
        std::erase_if(attributes,
                      [&](const auto& attribute) { return attribute.binding != binding.binding; });
        return asTexels("vertices", attributes, binding.stride, from(draw->vertexBuffers[binding.binding]));
    }
    return std::nullopt;
}

} // namespace

BufferRows bufferRowsOf(const Frame& frame, const Access& access, std::optional<size_t> command,
                        const Blob& contents, const BufferRequest& request, EmulatedReplay& emulator) {
    const std::span<const std::byte> bytes = contents.bytes();
    const std::span<const std::byte> bound =
        access.range ? bytes.subspan(access.range->offset, sizeOf(frame, *access.range)) : bytes;
    std::optional<BufferView> view;
    std::optional<BufferLayout> layout;
    if (!request.as.empty())
        view = asTypes(request.as, bound);
    else if (access.range && access.range->format != VK_FORMAT_UNDEFINED)
        view = asTexels("texels", {{.format = access.range->format}},
                        formatInfo(access.range->format).blockBytes, bound);
    else if (command)
        view = throughDraw(frame, *command, access, bytes);
    if (!view)
        layout = layoutOf(frame, access.resource, command, emulator);
    if (layout)
        view = throughShader(*layout, bytes);
    for (size_t other = frame.commands.size(); !view && other-- > 0;)
        view = throughDraw(frame, other, {access.resource}, bytes);
    if (!view)
        view = asTypes("uint", bound);

    BufferRows rows{frame[access.resource].label, view->type};
    for (const RowRun& run : view->runs) {
        for (uint64_t row = std::max(request.first, rows.total) - rows.total;
             row < run.count && (request.count == 0 || rows.rows.size() < request.count); ++row)
            rows.rows.push_back(run.row(row));
        rows.total += run.count;
    }
    return rows;
}

} // namespace reticle
