#include "debugger/writers/named_element.h"

#include "debugger/resources/outputs.h"
#include "debugger/variables/read_value.h"
#include "frame/extents.h"

#include <algorithm>
#include <charconv>

namespace reticle {
namespace {

constexpr uint64_t mostElementBytes = 4096;

struct NamedBuffer {
    ResourceId id;
    BufferLayout layout;
};

std::optional<uint32_t> memberCalled(const Type& type, std::string_view name) {
    const auto found = std::ranges::find(type.members, name, &Member::name);
    return found == type.members.end() ? std::nullopt : std::optional<uint32_t>(found - type.members.begin());
}

// A block by its instance's or its type's name, or a member of one.
std::optional<NamedBuffer> spelledIn(const HistorySource& source, const ShaderWork& work,
                                     const PipelineStage& stage, const std::string& name) {
    const Frame& frame = source.frame;
    const auto program = source.replayer.emulator().program(frame, frame[work.pipeline], stage, work.inputs);
    for (const DescriptorUse& use : program->interface.descriptors) {
        for (const DescriptorBinding& binding : work.inputs.descriptors) {
            if (binding.set != use.set || binding.binding != use.binding ||
                use.type->kind != Type::Kind::Struct)
                continue;
            for (size_t index = 0; index < binding.elements.size(); ++index) {
                const BufferRange& range = binding.elements[index].buffer;
                const bool isBlock = use.count > 1 ? name == fmt::format("{}[{}]", use.name, index)
                                                   : name == use.name || name == use.type->name;
                const std::optional<uint32_t> member =
                    use.count > 1 ? std::nullopt : memberCalled(*use.type, name);
                if (!range.buffer || (!isBlock && !member))
                    continue;
                const Location block{.type = use.type,
                                     .space = Space::Storage,
                                     .offset = range.offset,
                                     .explicitLayout = true};
                return NamedBuffer{range.buffer,
                                   {program, name, isBlock ? block : block.part(*member),
                                    range.offset + sizeOf(frame, range)}};
            }
        }
    }
    return std::nullopt;
}

std::optional<NamedBuffer> spelledByShader(const HistorySource& source, const TreeNode& here,
                                           const std::string& name) {
    const size_t count = source.frame.commands.size();
    const size_t end = here.end > here.begin ? here.end : count;
    for (size_t back = 1; back <= count; ++back) {
        const std::optional<ShaderWork> work =
            shaderWorkOf(source.frame.commands[(end + count - back) % count].action);
        try {
            for (size_t stage = 0; work && stage < source.frame[work->pipeline].stages.size(); ++stage)
                if (auto found = spelledIn(source, *work, source.frame[work->pipeline].stages[stage], name))
                    return found;
        } catch (const Error& error) {
            if (error.code() != "unsupported")
                throw;
        }
    }
    return std::nullopt;
}

// Of a buffer that no shader gives a type, as far as its attributes or the other end of a copy tell.
bool holdsFloats(const HistorySource& source, ResourceId id) {
    for (const Command& command : source.frame.commands) {
        if (const auto* draw = std::get_if<Draw>(&command.action))
            for (const auto& attribute : source.frame[draw->pipeline].vertexInput.attributes)
                if (attribute.binding < draw->vertexBuffers.size() &&
                    draw->vertexBuffers[attribute.binding].buffer == id)
                    return formatInfo(attribute.format).kind == NumericKind::Sfloat &&
                           formatInfo(attribute.format).bits[0] == 32;
        const auto* copy = std::get_if<CopyBuffer>(&command.action);
        if (copy == nullptr || (copy->from != id && copy->to != id))
            continue;
        if (const auto other = layoutOf(source.frame, copy->to == id ? copy->from : copy->to, std::nullopt,
                                        source.replayer.emulator())) {
            const Type* type = other->location.type;
            while (type->hasParts() && (type->isArray() || type->partCount() != 0))
                type = &type->part(type->isArray() ? 0 : type->partCount() - 1);
            return type == &floatType();
        }
    }
    return false;
}

// A buffer that no shader gives a type is an array of words.
std::optional<NamedBuffer> labelledInFrame(const HistorySource& source, const TreeSpot& here,
                                           const std::string& name) {
    static const Type words{.kind = Type::Kind::RuntimeArray, .element = &uintType(), .arrayStride = 4};
    static const Type floats{.kind = Type::Kind::RuntimeArray, .element = &floatType(), .arrayStride = 4};
    const Frame& frame = source.frame;
    ResourceId id = findResource(frame, name);
    const TreeNode* node = here.node;
    if (!id) {
        try {
            const TreeSpot spot = source.tree.resolve(here, name);
            id = spot.access ? spot.access->resource : id;
            node = spot.node;
        } catch (const Error&) {
            return std::nullopt;
        }
    }
    if (!id)
        return std::nullopt;
    if (frame[id].image)
        fail("type-error", "'{}' is an image; ask for one of its pixels with 'history NAME X Y'", name);
    const std::optional<BufferLayout> layout = layoutOf(
        frame, id, node->isCommand() ? std::optional(node->begin) : std::nullopt, source.replayer.emulator());
    return NamedBuffer{id, layout.value_or(BufferLayout{
                               .location = {.type = !layout && holdsFloats(source, id) ? &floats : &words,
                                            .space = Space::Storage,
                                            .explicitLayout = true},
                               .end = frame[id].size})};
}

// An index after a block's name is one into its array: its last member, or its only array.
Location arrayOfBlock(const Location& block) {
    const std::vector<Member>& members = block.type->members;
    const auto isArray = [](const Member& member) { return member.type->isArray(); };
    if (members.size() == 1 || (!members.empty() && members.back().type->kind == Type::Kind::RuntimeArray))
        return block.part(members.size() - 1);
    if (std::ranges::count_if(members, isArray) != 1)
        fail("type-error", "{} cannot be indexed; name one of its members", toString(*block.type));
    return block.part(std::ranges::find_if(members, isArray) - members.begin());
}

// In a block of plain numbers, an index counts the members.
Location elementByIndex(Location location, int64_t index, uint64_t end) {
    const auto hasParts = [](const Member& member) { return member.type->hasParts(); };
    while (std::ranges::any_of(location.type->members, hasParts))
        location = arrayOfBlock(location);
    const Type& type = *location.type;
    if (!type.hasParts())
        fail("type-error", "{} cannot be indexed", toString(type));
    const uint64_t count = type.isArray() ? elementCount(location, end) : type.partCount();
    if (index < 0 || static_cast<uint64_t>(index) >= std::min<uint64_t>(count, UINT32_MAX))
        fail("out-of-bounds", "there is no element {} among {}; they count from 0", index, count);
    return location.part(index);
}

Location elementByMember(const Location& location, std::string_view name) {
    const Type& type = *location.type;
    if (const std::optional<uint32_t> member = memberCalled(type, name))
        return location.part(*member);
    const size_t letter = std::string_view("xyzwrgbastpq").find(name);
    if (type.kind != Type::Kind::Vector || name.size() != 1 || letter == std::string_view::npos ||
        letter % 4 >= type.count)
        fail("unknown-name", "{} has no member '{}'", toString(type), name);
    return location.part(letter % 4);
}

Location followAccessors(const BufferLayout& layout, std::string_view rest, const IndexEvaluator& evaluate) {
    Location location = layout.location;
    while (!rest.empty()) {
        size_t end = 1;
        if (rest.front() == '.') {
            end = std::min(rest.find_first_of(".[", 1), rest.size());
            location = elementByMember(location, rest.substr(1, end - 1));
        } else {
            int depth = 1;
            for (; end < rest.size() && depth != 0; ++end)
                depth += static_cast<int>(rest[end] == '[') - static_cast<int>(rest[end] == ']');
            if (rest.front() != '[' || depth != 0)
                fail("syntax-error", "'{}' is neither a member nor an index", rest);
            const std::string text(rest.substr(1, end - 2));
            int64_t index = 0;
            const auto [stop, problem] = std::from_chars(text.data(), text.data() + text.size(), index);
            const bool isNumber = problem == std::errc() && stop == text.data() + text.size();
            location = elementByIndex(location, isNumber ? index : evaluate(text), layout.end);
        }
        rest.remove_prefix(end);
    }
    return location;
}

uint64_t endOfElement(const Location& location) {
    const Type& type = *location.type;
    if (type.kind == Type::Kind::RuntimeArray)
        return UINT64_MAX;
    if (type.kind != Type::Kind::Struct)
        return type.hasParts() ? endOfElement(location.part(std::max(type.count, 1U) - 1))
                               : location.offset + location.bytes();
    uint64_t end = location.offset;
    for (uint32_t index = 0; index < type.partCount(); ++index)
        end = std::max(end, endOfElement(location.part(index)));
    return end;
}

} // namespace

Value NamedElement::valueIn(std::span<const std::byte> bytes, std::string name) const {
    // The reader never writes.
    const Bindings bindings{{{.buffer = {const_cast<std::byte*>(bytes.data()), bytes.size()}}}};
    return readValue({.bindings = &bindings}, location, std::move(name), {});
}

NamedElement findElement(const HistorySource& source, const TreeSpot& here, const std::string& text,
                         const IndexEvaluator& evaluate) {
    // A label may have dots and brackets of its own, so the longest start that names a buffer is taken.
    for (size_t split = text.size(); split != 0 && split != std::string::npos;
         split = text.find_last_of(".[", split - 1)) {
        const std::string name = text.substr(0, split);
        std::optional<NamedBuffer> buffer = spelledByShader(source, *here.node, name);
        if (!buffer)
            buffer = labelledInFrame(source, here, name);
        if (!buffer)
            continue;
        Location location = followAccessors(buffer->layout, std::string_view(text).substr(split), evaluate);
        const uint64_t start = std::exchange(location.offset, 0);
        const uint64_t size = endOfElement(location);
        if (size > mostElementBytes)
            fail("type-error", "'{}' is too large to follow whole; name one element, as in {}[0]", text,
                 text);
        if (start + size > buffer->layout.end)
            fail("out-of-bounds", "'{}' lies past the end of its buffer", text);
        return {{buffer->id, start, size}, location, buffer->layout.owner};
    }
    fail("no-such-resource", "no buffer, block or member of a block is called '{}'",
         text.substr(0, text.find('[')));
}

} // namespace reticle
