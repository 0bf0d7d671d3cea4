// What a fragment's outputs do to the attachments, and what blending makes of them.
#include "debugger/checks/value_tracker.h"
#include "replay/emulated/fragment/fragment_pipeline.h"

#include <fmt/core.h>

#include <cmath>
#include <cstring>

namespace reticle {
namespace {

using emulated::ColorTarget;
using emulated::FragmentPipeline;
using emulated::Quad;

const ColorTarget* targetAt(const FragmentPipeline& pipeline, uint32_t location) {
    const auto& colors = pipeline.framebuffer().colors;
    return location < colors.size() && colors[location] ? &*colors[location] : nullptr;
}

bool blendsFloats(const ColorTarget* target) {
    return target != nullptr && target->blends() && holdsFloats(*target->surface().format);
}

// Its first sample stands for a fragment. Null for a helper.
std::byte* texelOfLane(const ColorTarget& target, std::span<const Quad> quads, uint32_t lane) {
    const Quad& quad = quads[lane / 4];
    const uint32_t samples = emulated::samplesOfLane(quad.offered, lane % 4);
    const emulated::Pixel pixel = emulated::pixelOfLane(quad.corner, lane % 4);
    return samples == 0 ? nullptr
                        : target.surface().at(pixel.x, pixel.y, quad.shape->layer, std::countr_zero(samples));
}

LaneMask lanesAlive(std::span<const Quad> quads) {
    LaneMask alive = 0;
    for (size_t index = 0; index < quads.size(); ++index)
        alive |= LaneMask{emulated::lanesOf(quads[index].alive)} << (4 * index);
    return alive;
}

// The components of a colour, or of the second source, that have a say in what is stored.
uint32_t componentsThatMatter(const Pipeline& pipeline, uint32_t location, const ColorTarget& target,
                              bool isSecond) {
    const auto& states = pipeline.blend.attachments;
    uint32_t written = location < states.size() ? states[location].colorWriteMask : 0xf;
    for (uint32_t channel = 0; channel < 4; ++channel)
        written &= target.surface().format->bits[channel] != 0 ? ~0U : ~(1U << channel);
    if (!target.blends())
        return isSecond ? 0 : written;
    const VkPipelineColorBlendAttachmentState& state = states[location];
    const auto through = [&](uint32_t channels, VkBlendOp operation, VkBlendFactor source,
                             VkBlendFactor stored) {
        if (operation == VK_BLEND_OP_MIN || operation == VK_BLEND_OP_MAX)
            return isSecond ? 0 : channels;
        const auto uses = [&](VkBlendFactor factor) {
            return source == factor || source == factor + 1 || stored == factor || stored == factor + 1;
        };
        const bool usesAlpha =
            isSecond ? uses(VK_BLEND_FACTOR_SRC1_ALPHA)
                     : uses(VK_BLEND_FACTOR_SRC_ALPHA) || source == VK_BLEND_FACTOR_SRC_ALPHA_SATURATE;
        const bool usesColor = isSecond ? uses(VK_BLEND_FACTOR_SRC1_COLOR)
                                        : uses(VK_BLEND_FACTOR_SRC_COLOR) || source != VK_BLEND_FACTOR_ZERO;
        return (usesColor ? channels : 0) | (usesAlpha && channels != 0 ? 8 : 0);
    };
    return through(written & 7, state.colorBlendOp, state.srcColorBlendFactor, state.dstColorBlendFactor) |
           through(written & 8, state.alphaBlendOp, state.srcAlphaBlendFactor, state.dstAlphaBlendFactor);
}

// The emulator stores the largest number where a GPU may store an infinity.
enum class Extremity { None, Largest, Infinite, Nan };

Extremity extremityOf(const FormatInfo& format, const Texel& texel, uint32_t channel) {
    const auto number = std::bit_cast<float>(texel[channel]);
    if (std::abs(number) < 64000)
        return Extremity::None;
    if (!std::isfinite(number))
        return std::isnan(number) ? Extremity::Nan : Extremity::Infinite;
    return std::abs(number) >= largestIn(format, channel) ? Extremity::Largest : Extremity::None;
}

ResourceId attachedAt(const CommandMemory& command, uint32_t location) {
    return command.pass != nullptr && location < command.pass->colors.size()
               ? command.pass->colors[location].view.image
               : ResourceId{};
}

} // namespace

void ValueTracker::keepBlendedTexels(const FragmentPipeline& pipeline, std::span<const Quad> quads) {
    for (const auto& [location, slots] : pipeline.outputs().colors) {
        const ColorTarget* const target = targetAt(pipeline, location);
        if (!blendsFloats(target))
            continue;
        std::array<Texel, maxLanes>& kept = blendedTexels_[location];
        for (uint32_t lane = 0; lane < 4 * quads.size(); ++lane)
            if (const std::byte* const texel = texelOfLane(*target, quads, lane))
                std::memcpy(kept[lane].data(), texel, target->surface().format->blockBytes);
    }
}

// Several of a batch's fragments may share a pixel, so those that end badly are blended again one by one.
void ValueTracker::checkBlending(const Batch& batch, const FragmentPipeline& pipeline,
                                 std::span<const Quad> quads, uint32_t location) {
    const ColorTarget& target = *targetAt(pipeline, location);
    const FormatInfo& format = *target.surface().format;
    const emulated::ColorRows::Slots& slots = pipeline.outputs().colors.at(location);
    std::map<const std::byte*, Texel> again;
    forEachLane(lanesAlive(quads), [&](uint32_t lane) {
        const std::byte* const texel = texelOfLane(target, quads, lane);
        const Texel last = decodeTexel(format, texel);
        if (std::ranges::all_of(std::array{0U, 1U, 2U, 3U}, [&](uint32_t channel) {
                return extremityOf(format, last, channel) == Extremity::None;
            }))
            return;
        auto* const bytes = reinterpret_cast<std::byte*>(
            again.try_emplace(texel, blendedTexels_[location][lane]).first->second.data());
        const Texel before = decodeTexel(format, bytes);
        const Texel color = emulated::ColorRows(batch, slots)[lane];
        target.write(bytes, color, emulated::ColorRows(batch, pipeline.outputs().secondColor)[lane]);
        const Texel after = decodeTexel(format, bytes);
        for (uint32_t channel = 0; channel < 4; ++channel) {
            const Extremity outcome = extremityOf(format, after, channel);
            const bool isShadersDoing = (slots[3] && (marks_->strong(*slots[3]) & laneBit(lane)) != 0) ||
                                        extremityOf(format, color, channel) >= outcome;
            if (outcome <= extremityOf(format, before, channel) || isShadersDoing)
                continue;
            const bool isNan = outcome == Extremity::Nan;
            stain(attachedAt(command_, location), isNan ? StainAny : StainInfinite);
            faults_.report(
                {isNan ? Finding::Kind::Nan : Finding::Kind::Infinity, group_.placeAt(noOrigin, lane)}, [&] {
                    return fmt::format("blending {} with the {} in color{} {}",
                                       std::bit_cast<float>(color[channel]),
                                       std::bit_cast<float>(before[channel]), location,
                                       isNan ? "gives NaN" : fmt::format("overflows {}", format.name));
                });
        }
    });
}

void ValueTracker::checkFragments(const Batch& batch, const FragmentPipeline& pipeline,
                                  std::span<const Quad> quads) {
    const emulated::FragmentOutputs& outputs = pipeline.outputs();
    for (const auto& [location, slots] : outputs.colors)
        if (blendsFloats(targetAt(pipeline, location)))
            checkBlending(batch, pipeline, quads, location);
    if (!marks_->any())
        return;

    // These decide whether a fragment passes, so they count even if it does not.
    const LaneMask finished = firstLanes(4 * quads.size()) & ~batch.helpers();
    const bool hasDepth = pipeline.framebuffer().depthStencil.has_value();
    const bool coversByAlpha = command_.pipeline.multisample.alphaToCoverage && outputs.colors.contains(0);
    for (const std::optional<Slot>& slot :
         {hasDepth ? outputs.depth : std::nullopt, hasDepth ? outputs.stencilReference : std::nullopt,
          outputs.sampleMask, coversByAlpha ? outputs.colors.at(0)[3] : std::nullopt})
        if (slot)
            reachWhereStrong(*slot, finished);

    const LaneMask alive = lanesAlive(quads);
    const auto check = [&](uint32_t location, const emulated::ColorRows::Slots& slots, bool isSecond) {
        const ColorTarget* const target = targetAt(pipeline, location);
        forEachLane(target == nullptr ? 0
                                      : componentsThatMatter(command_.pipeline, location, *target, isSecond),
                    [&](uint32_t channel) {
                        const Slot slot = slots[channel].value_or(activeSlot);
                        forEachLane(marks_->marked(slot) & alive, [&](uint32_t lane) {
                            stain(attachedAt(command_, location),
                                  reachTexel(marks_->at(slot, lane), batch.row(slot)[lane],
                                             *target->surface().format, channel));
                        });
                    });
    };
    for (const auto& [location, slots] : outputs.colors)
        check(location, slots, false);
    check(0, outputs.secondColor, true);
}

} // namespace reticle
