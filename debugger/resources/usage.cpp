#include "debugger/resources/usage.h"

#include "debugger/resources/written_layouts.h"
#include "debugger/variables/read_value.h"
#include "frame/extents.h"

#include <algorithm>

namespace reticle {
namespace {

struct BoundUse {
    std::shared_ptr<const Program> program;
    const DescriptorUse* use = nullptr;
    const Descriptor* descriptor = nullptr;

    ResourceId resource() const {
        return descriptor->buffer.buffer ? descriptor->buffer.buffer : descriptor->image.image;
    }
};

template <class Work>
std::vector<BoundUse> usesIn(const Frame& frame, const Work& work, EmulatedReplay& emulator) {
    std::vector<BoundUse> uses;
    for (const PipelineStage& stage : frame[work.pipeline].stages) {
        const std::shared_ptr<const Program> program =
            emulator.program(frame, frame[work.pipeline], stage, work.inputs);
        for (const DescriptorUse& use : program->interface.descriptors)
            for (const DescriptorBinding& binding : work.inputs.descriptors)
                if (binding.set == use.set && binding.binding == use.binding)
                    for (const Descriptor& descriptor : binding.elements)
                        uses.push_back({program, &use, &descriptor});
    }
    return uses;
}

// Absent when the command has no shaders, or one that the emulator cannot read.
std::optional<std::vector<BoundUse>> boundUses(const Frame& frame, size_t command, EmulatedReplay& emulator) {
    try {
        if (const auto* draw = std::get_if<Draw>(&frame.commands[command].action))
            return usesIn(frame, *draw, emulator);
        if (const auto* dispatch = std::get_if<Dispatch>(&frame.commands[command].action))
            return usesIn(frame, *dispatch, emulator);
    } catch (const Error&) {
        return std::nullopt;
    }
    return std::nullopt;
}

enum class WhichRanges : uint8_t { All, Written };

std::vector<BufferLayout> layoutsAt(const Frame& frame, ResourceId buffer, size_t command, WhichRanges wanted,
                                    EmulatedReplay& emulator) {
    std::vector<BufferLayout> layouts;
    if (std::ranges::count(accessesOf(frame, command), buffer, &Access::resource) == 0)
        return layouts;
    for (BoundLayout& bound : boundLayouts(frame, command, emulator))
        if (bound.buffer == buffer && (wanted == WhichRanges::All || bound.isWritten))
            layouts.push_back(std::move(bound.layout));
    return layouts;
}

std::optional<BufferLayout> layoutAt(const Frame& frame, ResourceId buffer, size_t command,
                                     EmulatedReplay& emulator) {
    const std::vector<BufferLayout> layouts = layoutsAt(frame, buffer, command, WhichRanges::All, emulator);
    return layouts.empty() ? std::nullopt : std::optional(layouts.front());
}

uint64_t partsWithin(const Location& location, uint64_t end) {
    return location.type->isArray() ? elementCount(location, end) : location.type->partCount();
}

void visitNumbers(const Location& location, uint64_t end, const std::function<void(const Location&)>& visit) {
    if (!location.type->hasParts() && location.offset + location.bytes() <= end)
        visit(location);
    for (uint64_t index = 0, count = partsWithin(location, end); index < count && location.offset < end;
         ++index)
        visitNumbers(location.part(index), end, visit);
}

std::optional<std::string> findPath(const Location& location, uint64_t end, uint64_t offset) {
    const Type& type = *location.type;
    if (!type.hasParts() || location.offset > offset)
        return location.offset == offset ? std::optional("") : std::nullopt;
    const uint64_t first = type.isArray() ? (offset - location.offset) / std::max(location.stride(), 1U) : 0;
    for (uint64_t index = first;
         index < std::min(partsWithin(location, end), type.isArray() ? first + 1 : UINT64_MAX); ++index)
        if (const std::optional<std::string> rest = findPath(location.part(index), end, offset))
            return (type.kind == Type::Kind::Struct ? "." + type.members[index].name
                                                    : fmt::format("[{}]", index)) +
                   *rest;
    return std::nullopt;
}

} // namespace

std::vector<BoundLayout> boundLayouts(const Frame& frame, size_t command, EmulatedReplay& emulator) {
    std::vector<BoundLayout> layouts;
    for (const BoundUse& bound : boundUses(frame, command, emulator).value_or(std::vector<BoundUse>())) {
        const BufferRange& range = bound.descriptor->buffer;
        if (!range.buffer || bound.use->type->kind != Type::Kind::Struct)
            continue;
        const Location block{
            .type = bound.use->type, .space = Space::Storage, .offset = range.offset, .explicitLayout = true};
        layouts.push_back({range.buffer,
                           {bound.program, bound.use->name, block, range.offset + sizeOf(frame, range)},
                           bound.use->lastWrite != 0});
    }
    return layouts;
}

std::optional<std::string> pathWithin(const Location& location, uint64_t end, uint64_t offset) {
    return findPath(location, end, offset);
}

std::vector<Access> actualAccesses(const Frame& frame, size_t command, EmulatedReplay& emulator) {
    std::vector<Access> accesses = accessesOf(frame, command);
    const auto isStorage = [](const Access& access) {
        return access.writes && !access.isAttachment && access.role != "address";
    };
    const auto uses =
        std::ranges::any_of(accesses, isStorage) ? boundUses(frame, command, emulator) : std::nullopt;
    if (!uses)
        return accesses;
    std::map<ResourceId, uint32_t> lastWrites;
    for (const BoundUse& bound : *uses)
        lastWrites[bound.resource()] = std::max(lastWrites[bound.resource()], bound.use->lastWrite);
    for (Access& access : accesses)
        if (isStorage(access))
            access.writes = lastWrites[access.resource] != 0;
    std::ranges::stable_sort(accesses, {}, [&](const Access& access) { return lastWrites[access.resource]; });
    return accesses;
}

std::optional<BufferLayout> layoutOf(const Frame& frame, ResourceId buffer, std::optional<size_t> command,
                                     EmulatedReplay& emulator) {
    std::optional<BufferLayout> layout = command ? layoutAt(frame, buffer, *command, emulator) : std::nullopt;
    for (size_t other = frame.commands.size(); !layout && other-- > 0;)
        layout = layoutAt(frame, buffer, other, emulator);
    return layout;
}

std::vector<BufferLayout> writtenLayouts(const Frame& frame, ResourceId buffer, EmulatedReplay& emulator) {
    std::vector<BufferLayout> written;
    for (size_t command = frame.commands.size(); command-- > 0;)
        for (BufferLayout& layout : layoutsAt(frame, buffer, command, WhichRanges::Written, emulator))
            if (std::ranges::none_of(written, [&](const BufferLayout& later) {
                    return later.location.offset <= layout.location.offset && layout.end <= later.end;
                }))
                written.push_back(std::move(layout));
    return written;
}

void forEachNumber(const BufferLayout& layout, const std::function<void(const Location&)>& visit) {
    visitNumbers(layout.location, layout.end, visit);
}

std::string pathAt(const BufferLayout& layout, uint64_t offset) {
    const std::optional<std::string> path = findPath(layout.location, layout.end, offset);
    return path ? path->substr(1) : fmt::format("byte {}", offset);
}

} // namespace reticle
