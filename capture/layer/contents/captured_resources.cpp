// Which resources the frame has, and how each submission uses them.
#include "capture/layer/contents/captured_resources.h"

#include "frame/validate/checks.h"

#include <utility>

namespace reticle::layer {

void noteUnsupported(Frame& frame, const std::string& what) {
    constexpr size_t mostNamed = 64;
    std::vector<std::string>& named = frame.capture.value().unsupported;
    if (named.size() <= mostNamed && std::ranges::count(named, what) == 0)
        named.push_back(named.size() < mostNamed ? what : "and more");
}

CapturedResources::Entry& CapturedResources::enter(Entry entry, Resource resource) {
    const ResourceObject& object = entry.object();
    resource.label = object.name();
    if (object.memory)
        resource.memory = {object.memory->number, object.offset, object.size};
    validation::checkResource(resource);
    if (object.isSparse)
        noteUnsupported(frame_,
                        fmt::format("{} is sparse, and is replayed as wholly resident", object.name()));
    if (object.memory && object.memory->isShared)
        noteUnsupported(frame_, fmt::format("{} is imported, and what its other owner writes is not recorded",
                                            object.name()));
    entry.id = frame_.add(std::move(resource));
    return entries_[{object.id, entry.plane}] = std::move(entry);
}

void CapturedResources::mark(Entry& entry, ByteRange range, Usage usage) {
    if (entry.used == ByteRange{})
        used_.push_back(&entry);
    entry.used = {std::min(entry.used.begin, range.begin), std::max(entry.used.end, range.end)};
    if (usage == Usage::Read)
        return;
    if (entry.written.empty())
        unabsorbed_.push_back(&entry);
    entry.written.insert(range);
    entry.wasEverWritten = true;
}

CapturedResources::Entry& CapturedResources::touch(const std::shared_ptr<BufferObject>& buffer,
                                                   ByteRange range, Usage usage) {
    if (!buffer->isBacked())
        fail("unsupported", "{} has no memory", buffer->name());
    const auto found = entries_.find({buffer->id, 0});
    Entry& entry =
        found != entries_.end() ? found->second : enter({.buffer = buffer}, {.size = buffer->size});
    mark(entry, range, usage);
    return entry;
}

BufferRange CapturedResources::use(const std::shared_ptr<BufferObject>& buffer, uint64_t offset,
                                   uint64_t size, Usage usage) {
    offset = std::min(offset, buffer->size);
    size = std::min(size, buffer->size - offset);
    Entry& entry = touch(buffer, {offset, offset + size}, usage);
    if (usage != Usage::Read && !index_.overlapsOf(*buffer).buffers.empty())
        aliasedWrites_.emplace_back(&entry, ByteRange{offset, offset + size});
    return {entry.id, offset, size};
}

ResourceId CapturedResources::use(const std::shared_ptr<ImageObject>& image, uint32_t plane, Usage usage) {
    if (const auto found = entries_.find({image->id, plane}); found != entries_.end()) {
        mark(found->second, {0, 1}, usage);
        return found->second.id;
    }
    if (!image->isBacked())
        fail("unsupported", "{} has no memory", image->name());
    const ImageShape shape = planeShape(image->shape, plane);
    const bool isDiscarded = discarded_.contains(image->id);
    Entry& entry = enter({.image = image,
                          .plane = plane,
                          .needsContents = usage != Usage::Overwrite && !isDiscarded,
                          .isDiscarded = isDiscarded},
                         {.size = byteSize(shape), .image = shape, .opaque = image->isOpaque});
    mark(entry, {0, 1}, usage);
    // Other images that lie over one another leave each other undefined, which any contents satisfy.
    const auto& others = index_.overlapsOf(*image).images;
    if ((image->flags & VK_IMAGE_CREATE_ALIAS_BIT) != 0 &&
        std::ranges::any_of(others, [&](const auto& other) {
            return other->offset == image->offset && other->shape == image->shape &&
                   entries_.contains({other->id, 0});
        }))
        noteUnsupported(frame_, fmt::format("{} shares its texels with another image, and is replayed apart",
                                            image->name()));
    return entry.id;
}

ImageView CapturedResources::use(const ImageViewObject& object, Usage usage) {
    ImageView view = object.view;
    formatInfo(view.format);
    view.image = use(object.image, planeOfAspect(view.aspect), usage);
    view.aspect = aspectWithinPlane(view.aspect);
    validation::checkView(frame_, view);
    return view;
}

// A pointer may lead to any buffer whose address the application knows.
void CapturedResources::useAddressable(Usage usage) {
    hasUsedAddresses_ = true;
    if (addressUsage_ && *addressUsage_ >= usage)
        return;
    addressUsage_ = usage;
    for (const auto& buffer : device_.buffers.all()) {
        if (buffer->address == 0 || !buffer->isBacked())
            continue;
        touch(buffer, {0, buffer->size}, usage);
        if (usage != Usage::Read && !index_.overlapsOf(*buffer).buffers.empty())
            noteUnsupported(frame_,
                            "a store through a pointer reaches only one of the buffers that alias there");
    }
}

ResourceId CapturedResources::addConstants(const std::string& label, Bytes bytes) {
    const auto [entry, isNew] = constants_.try_emplace({label, bytes});
    if (isNew)
        entry->second = frame_.add(Resource{.label = fmt::format("{}_inline{}", label, constants_.size() - 1),
                                            .size = bytes.size(),
                                            .contents = Blob(std::move(bytes))});
    return entry->second;
}

std::vector<Command> CapturedResources::takeAliasCopies() {
    std::vector<Command> copies;
    std::ranges::sort(aliasedWrites_, {},
                      [](const auto& write) { return std::pair(write.first->id, write.second); });
    aliasedWrites_.erase(std::unique(aliasedWrites_.begin(), aliasedWrites_.end()), aliasedWrites_.end());
    const auto writes = std::exchange(aliasedWrites_, {});
    for (const auto& [entry, range] : writes) {
        const BufferObject& from = *entry->buffer;
        for (const auto& to : index_.overlapsOf(from).buffers) {
            const uint64_t begin = std::max(from.offset + range.begin, to->offset);
            const uint64_t end = std::min(from.offset + range.end, to->offset + to->size);
            if (begin >= end || !to->isBacked())
                continue;
            if (std::ranges::any_of(writes, [&](const auto& other) {
                    return other.first->buffer == to && to->offset + other.second.begin < end &&
                           begin < to->offset + other.second.end;
                }))
                noteUnsupported(
                    frame_, fmt::format("{} and {} alias and are written together", from.name(), to->name()));
            const Entry& target = touch(to, {begin - to->offset, end - to->offset}, Usage::Write);
            copies.push_back(
                {CopyBuffer{entry->id, target.id, {{begin - from.offset, begin - to->offset, end - begin}}},
                 "aliased memory"});
        }
    }
    return copies;
}

std::vector<ResourceId> CapturedResources::resourcesOf(uint64_t objectId) const {
    std::vector<ResourceId> ids;
    for (auto each = entries_.lower_bound({objectId, 0});
         each != entries_.end() && each->first.first == objectId; ++each)
        ids.push_back(each->second.id);
    return ids;
}

void CapturedResources::finish() {
    for (const auto& [key, entry] : entries_) {
        Resource& resource = frame_.resources[entry.id.index];
        resource.label = entry.object().name();
        if (entry.image && planeCount(entry.image->shape.format) > 1)
            resource.label += fmt::format("_plane{}", entry.plane);
        // An address keeps a frame from replaying on the GPU, so it is given only where a shader may use it.
        if (entry.buffer && hasUsedAddresses_)
            resource.deviceAddress = entry.buffer->address;
    }
}

} // namespace reticle::layer
