#include "debugger/compare/compared_results.h"

#include "debugger/resources/written_layouts.h"

#include <algorithm>

namespace reticle {
namespace {

std::vector<uint32_t> levelsWritten(const Action& action, const Access& access) {
    const auto* const blit = std::get_if<BlitImage>(&action);
    if (blit == nullptr)
        return {access.view ? access.view->baseLevel : 0};
    std::vector<uint32_t> levels;
    levels.reserve(blit->regions.size());
    for (const VkImageBlit& region : blit->regions)
        levels.push_back(region.dstSubresource.mipLevel);
    return levels;
}

} // namespace

std::pair<uint64_t, uint64_t> ComparedResult::rangeIn(const Frame& frame) const {
    if (const std::optional<ImageShape>& shape = frame[resource].image) {
        const LevelLayout own = levelLayout(*shape, level);
        return {own.offset, own.offset + own.layerPitch * shape->layers};
    }
    return layout ? std::pair(layout->location.offset, layout->end)
                  : std::pair(uint64_t{0}, frame[resource].size);
}

DifferenceCounter ComparedResult::count(const Frame& frame, double tolerance, const Blob& gpu,
                                        const Blob& emulator) const {
    DifferenceCounter counter(tolerance);
    if (frame[resource].image)
        counter.addImage(frame[resource], gpu, emulator, level);
    else if (layout)
        counter.addBuffer(frame[resource], *layout, gpu, emulator);
    else
        counter.addWords(frame[resource], isFloat, gpu, emulator);
    return counter;
}

bool computesResults(const Action& action) {
    return shaderWorkOf(action) || std::holds_alternative<BlitImage>(action) ||
           std::holds_alternative<ResolveImage>(action);
}

ResultChooser::ResultChooser(const Frame& whole, EmulatedReplay& emulator, bool withCopies)
    : whole_(whole), emulator_(emulator), withCopies_(withCopies) {
    ListedArrays listed;
    for (size_t command = 0; command < whole.commands.size(); ++command)
        for (const Access& access : newAccessesOf(whole, command, listed))
            if (access.reads && !access.isAttachment)
                read_.insert(access.resource);
}

bool ResultChooser::onlyServesPass(const Frame& part, size_t command, const Access& access) const {
    if (!access.isAttachment || read_.contains(access.resource))
        return false;
    const auto& pass = std::get<BeginPass>(part.commands[enclosingPass(part, command).value()].action);
    if (access.resource == pass.depthStencil.view.image)
        return !pass.colors.empty();
    return std::ranges::any_of(pass.colors, [&](const Attachment& color) {
        return color.view.image == access.resource && color.resolve.image;
    });
}

std::vector<ComparedResult> ResultChooser::resultsOf(const Frame& part) const {
    std::set<std::pair<ResourceId, uint32_t>> written;
    for (size_t command = 0; command < part.commands.size(); ++command) {
        const Action& action = part.commands[command].action;
        if (!withCopies_ && !computesResults(action) && !std::holds_alternative<EndPass>(action))
            continue;
        for (const Access& access : actualAccesses(part, command, emulator_))
            if (access.writes && !onlyServesPass(part, command, access))
                for (const uint32_t level : levelsWritten(action, access))
                    written.emplace(access.resource, level);
    }
    std::vector<ComparedResult> results;
    for (const auto& [id, level] : written) {
        if (const std::optional<ImageShape>& shape = part[id].image) {
            if (!formatInfo(shape->format).isCompressed())
                results.push_back({id, level});
            continue;
        }
        const std::vector<BufferLayout> layouts = writtenLayouts(part, id, emulator_);
        for (const BufferLayout& layout : layouts)
            results.push_back({id, 0, layout});
        if (layouts.empty() && part[id].size != 0)
            results.push_back({id, 0, layoutOf(withCopies_ ? whole_ : part, id, {}, emulator_)});
    }
    return results;
}

} // namespace reticle
