#include "debugger/statistics/scan_targets.h"

#include "frame/extents.h"

#include <algorithm>

namespace reticle {
namespace {

// Depth is left out, since Vulkan keeps it within a range.
bool holdsAnyFloat(const FormatInfo& format) {
    return (format.kind == NumericKind::Sfloat || format.kind == NumericKind::Ufloat) && !format.hasDepth &&
           !format.isCompressed() && format.bits[0] < 64 && format.format != VK_FORMAT_E5B9G9R9_UFLOAT_PACK32;
}

class TargetFinder {
public:
    TargetFinder(const Frame& frame, EmulatedReplay& emulator, const Progress& progress)
        : frame_(frame), emulator_(emulator) {
        for (size_t command = 0; command < frame.commands.size(); ++command) {
            progress.throwIfCancelled();
            for (TypedRange& range : typedRangesOf(frame, command, emulator)) {
                std::erase_if(range.series, [](const NumberSeries& series) { return !series.isFloat(); });
                views_[range.buffer].emplace(command, std::move(range));
            }
        }
    }

    void add(size_t command) {
        std::set<ResourceId> buffers;
        std::set<std::pair<ResourceId, uint32_t>> levels;
        for (const Access& access : actualAccesses(frame_, command, emulator_)) {
            if (!access.writes)
                continue;
            if (frame_[access.resource].image)
                addImage(command, access, levels);
            else if (shaderInputsOf(frame_.commands[command].action) == nullptr)
                addTransferred(command, access);
            else if (buffers.insert(access.resource).second)
                addStored(command, access.resource);
        }
    }

    ScanTargets take() { return std::move(targets_); }

private:
    void addImage(size_t command, const Access& access, std::set<std::pair<ResourceId, uint32_t>>& added) {
        const ImageView view = spelledOut(frame_, access.view.value_or(ImageView{access.resource}));
        const uint32_t levels = access.isAttachment ? 1 : view.levels;
        for (uint32_t level = view.baseLevel; level < view.baseLevel + levels; ++level)
            if (holdsAnyFloat(formatInfo(view.format)) && added.emplace(access.resource, level).second)
                targets_.all.push_back({command, access.resource, level, view.format});
    }

    void addRange(size_t command, const TypedRange& range) {
        if (!range.series.empty())
            targets_.all.push_back({.command = command, .resource = range.buffer, .range = range});
    }

    void addStored(size_t command, ResourceId buffer) {
        const auto [first, last] = views_[buffer].equal_range(command);
        for (auto view = first; view != last; ++view)
            if (view->second.isWritten)
                addRange(command, view->second);
        // It is reached by address, or by a shader that the emulator cannot read.
        if (first == last)
            addAsOthersSee(command, {buffer, 0, frame_[buffer].size});
    }

    void addTransferred(size_t command, const Access& access) {
        const BufferRange range = access.range.value_or(BufferRange{access.resource});
        TypedRange written{access.resource, range.offset, range.offset + sizeOf(frame_, range)};
        if (const auto* copy = std::get_if<CopyBuffer>(&frame_.commands[command].action)) {
            std::swap(written.start, written.end);
            for (const VkBufferCopy& region : copy->regions) {
                written.start = std::min(written.start, region.dstOffset);
                written.end = std::max(written.end, region.dstOffset + region.size);
            }
        }
        addAsOthersSee(command, written);
    }

    // By the types of the next commands that use those bytes, or else of the last.
    void addAsOthersSee(size_t command, const TypedRange& written) {
        const std::multimap<size_t, TypedRange>& views = views_[written.buffer];
        std::vector<const TypedRange*> chosen;
        uint64_t covered = 0;
        const auto choose = [&](const TypedRange& view) {
            if (!view.overlaps(written) ||
                std::ranges::any_of(chosen, [&](const TypedRange* other) { return other->overlaps(view); }))
                return;
            chosen.push_back(&view);
            covered += std::min(view.end, written.end) - std::max(view.start, written.start);
            addRange(command, view);
        };
        const auto next = views.lower_bound(command);
        const auto isDone = [&] { return written.start + covered >= written.end; };
        for (auto view = next; view != views.end() && !isDone(); ++view)
            choose(view->second);
        for (auto view = std::reverse_iterator(next); view != views.rend() && !isDone(); ++view)
            choose(view->second);
        if (chosen.empty() && shaderInputsOf(frame_.commands[command].action) != nullptr)
            targets_.untyped.insert(written.buffer);
    }

    const Frame& frame_;
    EmulatedReplay& emulator_;
    std::map<ResourceId, std::multimap<size_t, TypedRange>> views_; // By buffer, then command.
    ScanTargets targets_;
};

} // namespace

ScanTargets scanTargetsOf(const Frame& frame, EmulatedReplay& emulator, const Progress& progress) {
    TargetFinder finder(frame, emulator, progress);
    for (size_t command = 0; command < frame.commands.size(); ++command) {
        progress.throwIfCancelled();
        finder.add(command);
    }
    return finder.take();
}

} // namespace reticle
