// What the frame's resources hold at first, and what the host writes to them afterwards.
#include "capture/layer/contents/captured_resources.h"
#include "capture/layer/shielded.h"
#include "frame/encoding/planes.h"

#include <cstring>
#include <utility>

namespace reticle::layer {
namespace {

// The first place from `at` on where they differ, or their size.
size_t nextDifference(std::span<const std::byte> a, std::span<const std::byte> b, size_t at) {
    constexpr size_t block = 256;
    while (at + block <= a.size() && std::memcmp(&a[at], &b[at], block) == 0)
        at += block;
    while (at < a.size() && a[at] == b[at])
        ++at;
    return at;
}

// The first place after `at` where they agree, or their size.
size_t nextMatch(std::span<const std::byte> a, std::span<const std::byte> b, size_t at) {
    return std::mismatch(a.begin() + at + 1, a.end(), b.begin() + at + 1, std::not_equal_to()).first -
           a.begin();
}

} // namespace

template <class Work>
void CapturedResources::reading(const Entry& entry, const Work& work) {
    try {
        work();
    } catch (const std::exception& error) {
        if (entry.needsContents && !device_.isLost)
            noteUnsupported(frame_,
                            fmt::format("{} could not be read: {}", entry.object().name(), error.what()));
    }
}

std::span<const std::byte> CapturedResources::heldBytes(const Entry& entry) const {
    return entry.shadow.empty() ? frame_[entry.id].contents.bytes() : entry.shadow;
}

Bytes& CapturedResources::shadowOf(Entry& entry) {
    if (entry.shadow.empty()) {
        const std::span<const std::byte> first = heldBytes(entry);
        entry.shadow.assign(first.begin(), first.end());
        entry.shadow.resize(frame_[entry.id].size);
    }
    return entry.shadow;
}

// Reading an image changes its layout and back, which on some GPUs rewrites its memory. That must not happen
// while the memory belongs to another resource.
bool CapturedResources::isSafeToRead(const ImageObject& image, bool isDiscarded) {
    const MemoryIndex::Overlaps& others = index_.overlapsOf(image);
    if (isDiscarded)
        return !image.isOfSwapchain && others.buffers.empty() && others.images.empty();
    return (image.flags & VK_IMAGE_CREATE_ALIAS_BIT) != 0 ||
           std::ranges::none_of(others.images, [&](const auto& other) {
               return !other->isDestroyed && other->initializedAt > image.initializedAt;
           });
}

void CapturedResources::readFirstContents(Entry& entry) {
    entry.isRead = true;
    Blob contents;
    if (auto ahead = readAhead_.extract({entry.object().id, entry.plane})) {
        contents = ahead.mapped();
    } else if (entry.buffer) {
        contents = Blob(reader_.read(*entry.buffer, 0, entry.buffer->size));
    } else {
        const ImageObject& image = *entry.image;
        entry.hostCopies = image.hostCopies;
        entry.isLate = image.isInTransit && entry.needsContents;
        const bool isWorthReading = entry.needsContents || image.shape.samples == 1;
        if (!image.isInTransit && isWorthReading && isSafeToRead(image, entry.isDiscarded))
            contents = Blob(reader_.read(image, entry.plane));
    }
    frame_.resources[entry.id.index].contents = contents;
}

void CapturedResources::findBufferWrites(Entry& entry, std::vector<Command>& writes) {
    if (!entry.buffer->memory || !entry.buffer->memory->hostMayWrite() || entry.used.begin >= entry.used.end)
        return;
    // Near changes make one write. Bytes between them that the device wrote would hide an edit of its shader.
    const size_t longestGap = entry.wasEverWritten ? 16 : 4096;
    const uint64_t base = entry.used.begin;
    if (heldBytes(entry).size() < entry.used.end)
        shadowOf(entry);
    reader_.look(*entry.buffer, base, entry.used.end - base, [&](std::span<const std::byte> now) {
        const auto next = [&](size_t at) { return nextDifference(now, heldBytes(entry).subspan(base), at); };
        for (size_t begin = next(0); begin < now.size();) {
            size_t end = begin + 1;
            size_t following = next(end);
            for (const auto held = heldBytes(entry).subspan(base);
                 following < now.size() && following - end <= longestGap;
                 following = nextDifference(now, held, end))
                end = nextMatch(now, held, following);
            // Whole words, as the application wrote them.
            begin -= std::min(begin, (base + begin) % 4);
            end = std::min(now.size(), end + (4 - (base + end) % 4) % 4);
            const Blob bytes = Blob::copyOf(now.subspan(begin, end - begin));
            std::ranges::copy(bytes.bytes(), &shadowOf(entry)[base + begin]);
            writes.push_back({WriteBuffer{entry.id, base + begin, bytes, true}});
            begin = following;
        }
    });
}

// The frame has no command by which the host writes an image, so all of it is uploaded from a buffer.
void CapturedResources::findImageWrites(Entry& entry, std::vector<Command>& writes) {
    const ImageObject& image = *entry.image;
    const bool wasCopiedTo = std::exchange(entry.hostCopies, image.hostCopies) != image.hostCopies;
    if (!wasCopiedTo && !(isReadByHost(image) && image.memory->hostMayWrite()))
        return;
    Bytes texels = reader_.read(image, entry.plane);
    if (!wasCopiedTo && std::ranges::equal(texels, heldBytes(entry)))
        return;
    const ImageShape shape = frame_[entry.id].image.value();
    const StagedImage layout = stagingOf(shape);
    Bytes staged = texels;
    staged.resize(layout.size);
    if (layout.isSplit)
        splitPlanes(shape, texels, staged);
    entry.shadow = std::move(texels);
    const ResourceId source =
        frame_.add(Resource{.label = fmt::format("{}_from_host{}", image.name(), frame_.resources.size()),
                            .size = layout.size,
                            .contents = Blob(std::move(staged))});
    writes.push_back({CopyBufferImage{source, entry.id, layout.regions}, "written by the host"});
}

std::vector<Command> CapturedResources::prepare() {
    std::vector<Command> writes;
    for (Entry* entry : std::exchange(used_, {})) {
        entry->needsContents |= entry->isRead;
        reading(*entry, [&] {
            if (!entry->isRead)
                readFirstContents(*entry);
            else if (entry->buffer)
                findBufferWrites(*entry, writes);
            else
                findImageWrites(*entry, writes);
        });
        entry->used = {};
        if (entry->isLate && entry->written.empty())
            unabsorbed_.push_back(entry);
    }
    addressUsage_.reset();
    return writes;
}

void CapturedResources::absorb(Entry& entry) {
    if (std::exchange(entry.isLate, false)) {
        if (!entry.written.empty())
            fail("unsupported", "one submission acquires it from another queue family and writes it");
        frame_.resources[entry.id.index].contents = Blob(reader_.read(*entry.image, entry.plane));
    } else if (entry.image) {
        if (isReadByHost(*entry.image))
            entry.shadow = reader_.read(*entry.image, entry.plane);
    } else if (entry.buffer->memory && entry.buffer->memory->isHostVisible()) {
        const uint64_t first = entry.written.begin()->begin;
        const uint64_t last = std::ranges::max(entry.written, {}, &ByteRange::end).end;
        // Only what the device may have written: another thread may be writing the rest.
        reader_.look(*entry.buffer, first, last - first, [&](std::span<const std::byte> now) {
            uint64_t done = first;
            for (const ByteRange& range : entry.written) {
                const uint64_t begin = std::max(done, range.begin);
                done = std::max(done, range.end);
                std::ranges::copy(now.subspan(begin - first, done - begin), shadowOf(entry).begin() + begin);
            }
        });
    }
}

void CapturedResources::absorbDeviceWrites() {
    for (Entry* entry : std::exchange(unabsorbed_, {})) {
        reading(*entry, [&] { absorb(*entry); });
        entry->written.clear();
    }
}

void CapturedResources::readAhead() {
    uint64_t room = uint64_t{2} << 30;
    const auto keep = [&](PlaneKey key, uint64_t size, const auto& read) {
        if (entries_.contains(key) || size > room)
            return;
        room -= size;
        // What cannot be read now is tried again, and named, if the frame comes to need it.
        if (!readAhead_.contains(key))
            shielded([&] { readAhead_.emplace(key, Blob(read())); });
    };
    for (const auto& buffer : device_.buffers.all())
        if (buffer->isBacked() && !(buffer->memory && buffer->memory->isHostVisible()))
            keep({buffer->id, 0}, buffer->size, [&] { return reader_.read(*buffer, 0, buffer->size); });
    for (const auto& image : device_.images.all())
        if (image->isBacked() && !image->isOfSwapchain && !isReadByHost(*image) && isSafeToRead(*image, true))
            for (uint32_t plane = 0; plane < planeCount(image->shape.format); ++plane)
                keep({image->id, plane}, image->size, [&] { return reader_.read(*image, plane); });
}

Bytes CapturedResources::bytesOf(const BufferRange& range) {
    for (const auto& [key, entry] : entries_)
        if (entry.id == range.buffer)
            return reader_.read(*entry.buffer, range.offset, range.size);
    return {};
}

} // namespace reticle::layer
