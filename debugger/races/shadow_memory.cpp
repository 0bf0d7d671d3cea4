#include "debugger/races/shadow_memory.h"

#include <algorithm>

namespace reticle {
namespace {

struct HostRange {
    uintptr_t start = 0;
    uintptr_t end = 0;
    uintptr_t grain = 0; // Its lowest bit divides the size and the offset of every access.
};

HostRange hostRangeOf(std::span<const std::byte> bytes, uint32_t grain) {
    const auto start = reinterpret_cast<uintptr_t>(bytes.data());
    return {start, start + bytes.size(), grain};
}

HostRange hostRangeOf(const BoundDescriptor& descriptor, uint32_t bufferGrain) {
    const Texture& texture = descriptor.texture;
    if (texture.format == nullptr || texture.levels.empty())
        return hostRangeOf(descriptor.buffer, bufferGrain);
    const LevelLayout& last = texture.levels.back();
    // A texel buffer has no pitches.
    const uint64_t lastBytes = last.layerPitch != 0 ? last.layerPitch * texture.layers
                                                    : uint64_t{last.width} * texture.format->blockBytes;
    return hostRangeOf(
        {texture.bytes + texture.levels.front().offset, texture.bytes + last.offset + lastBytes},
        texture.format->blockBytes);
}

bool writesByAddress(const Op& op) {
    const Operation& operation = op.operation;
    return operation.space == Space::Address &&
           (operation.opcode == Opcode::StoreMemory || operation.opcode == Opcode::Atomic);
}

std::vector<HostRange> writableRanges(const Program& program, const Bindings& bindings, uint32_t grain) {
    std::vector<HostRange> ranges;
    for (const DescriptorUse& use : program.interface.descriptors)
        for (uint32_t element = 0; use.lastWrite != 0 && element < use.count; ++element)
            ranges.push_back(hostRangeOf(bindings.descriptors[use.first + element], grain));
    if (std::ranges::any_of(program.ops, writesByAddress))
        for (const AddressedBuffer& buffer : bindings.addressed)
            ranges.push_back(hostRangeOf(buffer.bytes, grain));
    std::ranges::sort(ranges, {}, &HostRange::start);
    std::vector<HostRange> merged;
    for (const HostRange& range : ranges) {
        if (!merged.empty() && range.start < merged.back().end)
            merged.back().end = std::max(merged.back().end, range.end);
        else if (range.start != range.end)
            merged.push_back(range);
    }
    return merged;
}

} // namespace

ShadowRegion::ShadowRegion(uintptr_t start, uintptr_t end, uint32_t cellBytes)
    : start_(start), end_(end), cellShift_(std::countr_zero(cellBytes)),
      pages_(((end - start) >> cellShift_) / ShadowPage::cells + 1) {}

ShadowPage& ShadowRegion::page(size_t index) {
    ShadowPage* existing = pages_[index].load(std::memory_order_acquire);
    if (existing != nullptr)
        return *existing;
    auto made = std::make_unique<ShadowPage>();
    return pages_[index].compare_exchange_strong(existing, made.get()) ? *made.release() : *existing;
}

void ShadowRegion::erase() {
    for (std::atomic<ShadowPage*>& page : pages_)
        delete page.exchange(nullptr);
}

ResourceShadow::ResourceShadow(const Program& program, const Bindings& bindings) {
    const uint32_t grain = narrowestAccess(program, {Space::Storage, Space::Address});
    std::vector<HostRange> ranges = writableRanges(program, bindings, grain);
    if (ranges.empty())
        return;
    const auto overlay = [&](const HostRange& view) {
        auto range = std::ranges::upper_bound(ranges, view.start, {}, &HostRange::end);
        const auto first = range;
        for (; range != ranges.end() && range->start < view.end; ++range)
            range->grain |= view.grain | (view.start - range->start);
        return range != first;
    };
    for (const BoundDescriptor& descriptor : bindings.descriptors)
        covered_.push_back(overlay(hostRangeOf(descriptor, grain)));
    for (const AddressedBuffer& buffer : bindings.addressed)
        overlay(hostRangeOf(buffer.bytes, grain));
    for (const HostRange& range : ranges)
        regions_.push_back(
            std::make_unique<ShadowRegion>(range.start, range.end, 1U << std::countr_zero(range.grain)));
}

ShadowRegion* ResourceShadow::regionAt(uintptr_t address) const {
    const auto region = std::ranges::upper_bound(regions_, address, {}, &ShadowRegion::end);
    return region != regions_.end() && (*region)->start() <= address ? region->get() : nullptr;
}

uint32_t narrowestAccess(const Program& program, std::initializer_list<Space> spaces) {
    uint32_t bytes = 4;
    for (const Op& op : program.ops)
        if (std::ranges::find(spaces, op.operation.space) != spaces.end())
            bytes = std::min<uint32_t>(bytes, op.operation.bytes);
    return bytes;
}

} // namespace reticle
