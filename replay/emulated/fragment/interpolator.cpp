#include "replay/emulated/fragment/interpolator.h"

#include "replay/emulated/machine/bound_stage.h"

namespace reticle::emulated {
namespace {

constexpr Float4 laneColumns{0, 1, 0, 1};
constexpr Float4 laneRows{0, 0, 1, 1};

template <class FloatsOf>
void fillFloats(uint32_t* row, std::span<const Quad> quads, FloatsOf floatsOf) {
    for (size_t index = 0; index < quads.size(); ++index)
        storeFloat4(row + 4 * index, floatsOf(quads[index]));
}

template <class WordOf>
void fillUniformWords(uint32_t* row, std::span<const Quad> quads, WordOf wordOf) {
    for (size_t index = 0; index < quads.size(); ++index)
        std::fill_n(row + 4 * index, 4, wordOf(quads[index]));
}

} // namespace

SampleShading sampleShadingOf(const ShaderInterface& shader, const MultisampleState& state,
                              uint32_t samples) {
    const auto variesBySample = [](const StageWord& input) {
        return input.sampling == Sampling::Sample || input.builtIn == spv::BuiltInSampleId ||
               input.builtIn == spv::BuiltInSamplePosition;
    };
    if (state.minSampleShading.value_or(0) * static_cast<float>(samples) > 1)
        return SampleShading::ByPipeline;
    return samples > 1 && std::ranges::any_of(shader.inputs, variesBySample) ? SampleShading::ByShader
                                                                             : SampleShading::None;
}

Interpolator::Interpolator(const ShaderInterface& shader, const VertexLayout& layout, SamplePattern pattern,
                           SampleShading shading)
    : pattern_(pattern), ownSampling_(shading != SampleShading::None ? Sampling::Sample : Sampling::Center),
      showsCoverageAfterTests_(shader.modes.contains(spv::ExecutionModePostDepthCoverage)) {
    for (const StageWord& input : shader.inputs) {
        const spv::BuiltIn builtIn = input.builtIn.value_or(spv::BuiltInMax);
        const bool isWeight =
            builtIn == spv::BuiltInBaryCoordKHR || builtIn == spv::BuiltInBaryCoordNoPerspKHR;
        Varying varying{input.slot, layout.wordFor(input)};
        if (isWeight || input.vertex)
            varying.vertex = std::min(input.vertex.value_or(input.component), 2U);
        Sampling sampling =
            shading == SampleShading::ByPipeline && !input.isPinned ? Sampling::Sample : input.sampling;
        if (pattern.count() == 1)
            sampling = Sampling::Center;
        if (input.builtIn && !isWeight && !input.vertex && input.builtIn != spv::BuiltInClipDistance &&
            input.builtIn != spv::BuiltInCullDistance)
            builtIns_.push_back(input);
        else if (input.interpolation == Interpolation::Flat || !input.isFloat || input.vertex)
            flat_.push_back(varying);
        else
            smooth_[{input.interpolation == Interpolation::Perspective, sampling}].push_back(varying);
    }
    // One that is lacking must be refused before the draw has changed anything.
    for (const StageWord& input : builtIns_)
        fillBuiltIn(nullptr, {}, input);
}

inline std::array<float, 2> Interpolator::pointInPixel(const Quad& quad, Sampling sampling) const {
    if (sampling == Sampling::Sample)
        return {pattern_.x(quad.sample), pattern_.y(quad.sample)};
    return {0.5F, 0.5F};
}

inline Interpolator::Points Interpolator::pointsOf(const Quad& quad, Sampling sampling) const {
    const auto [x, y] = pointInPixel(quad, sampling);
    Points points{laneColumns + (static_cast<float>(quad.corner.x - quad.shape->bounds.left) + x),
                  laneRows + (static_cast<float>(quad.corner.y - quad.shape->bounds.top) + y)};
    if (sampling != Sampling::Centroid)
        return points;
    // The centroid of a partly covered pixel is its first covered sample.
    for (uint32_t lane = 0; lane < 4; ++lane) {
        const uint32_t samples = samplesOfLane(quad.rasterized, lane);
        if (samples == 0 || samples == pattern_.all())
            continue;
        points.x[lane] += pattern_.x(std::countr_zero(samples)) - 0.5F;
        points.y[lane] += pattern_.y(std::countr_zero(samples)) - 0.5F;
    }
    return points;
}

void Interpolator::interpolate(Batch& batch, std::span<const Quad> quads, Kind kind,
                               std::span<const Varying> varyings) const {
    std::array<std::array<Float4, 2>, quadsPerTile> weights;
    for (size_t index = 0; index < quads.size(); ++index) {
        const Shape& shape = *quads[index].shape;
        const auto [x, y] = pointsOf(quads[index], kind.sampling);
        if (kind.isPerspective) {
            const Float4 w = 1 / shape.inverseW.at(x, y);
            weights[index] = {shape.perspective[0].at(x, y) * w, shape.perspective[1].at(x, y) * w};
        } else {
            weights[index] = {shape.linear[0].at(x, y), shape.linear[1].at(x, y)};
        }
    }
    for (const Varying& varying : varyings) {
        uint32_t* row = batch.row(varying.slot);
        if (varying.vertex) {
            for (size_t index = 0; index < quads.size(); ++index) {
                const auto& [second, third] = weights[index];
                storeFloat4(row + 4 * index, std::array{1 - second - third, second, third}[*varying.vertex]);
            }
            continue;
        }
        for (size_t index = 0; index < quads.size();) {
            const Shape* const shape = quads[index].shape;
            const auto& vertices = shape->primitive.vertices;
            const float first = floatAt(vertices[0], varying.word);
            const float toSecond = floatAt(vertices[1], varying.word) - first;
            const float toThird = floatAt(vertices[2], varying.word) - first;
            for (; index < quads.size() && quads[index].shape == shape; ++index)
                storeFloat4(row + 4 * index,
                            first + weights[index][0] * toSecond + weights[index][1] * toThird);
        }
    }
}

void Interpolator::fillFragCoord(uint32_t* row, std::span<const Quad> quads, const StageWord& input) const {
    switch (input.component) {
    case 0:
        return fillFloats(row, quads, [&](const Quad& quad) {
            return laneColumns + (static_cast<float>(quad.corner.x) + pointInPixel(quad, ownSampling_)[0]);
        });
    case 1:
        return fillFloats(row, quads, [&](const Quad& quad) {
            return laneRows + (static_cast<float>(quad.corner.y) + pointInPixel(quad, ownSampling_)[1]);
        });
    case 2:
        return fillFloats(row, quads, [&](const Quad& quad) {
            const auto [x, y] = pointInPixel(quad, ownSampling_);
            return Float4{quad.depthAt(0, x, y), quad.depthAt(1, x, y), quad.depthAt(2, x, y),
                          quad.depthAt(3, x, y)};
        });
    default:
        return fillFloats(row, quads, [&](const Quad& quad) {
            const auto [x, y] = pointsOf(quad, input.isPinned ? Sampling::Center : ownSampling_);
            return quad.shape->inverseW.at(x, y);
        });
    }
}

void Interpolator::fillBuiltIn(uint32_t* row, std::span<const Quad> quads, const StageWord& input) const {
    const uint32_t axis = input.component % 2;
    switch (*input.builtIn) {
    case spv::BuiltInFragCoord: return fillFragCoord(row, quads, input);
    case spv::BuiltInPointCoord:
        return fillFloats(row, quads, [&](const Quad& quad) {
            const auto [x, y] = pointsOf(quad, ownSampling_);
            return quad.shape->pointCoord[axis].at(x, y);
        });
    case spv::BuiltInSamplePosition:
        return fillFloats(row, quads,
                          [&](const Quad& quad) { return splat(pointInPixel(quad, ownSampling_)[axis]); });
    case spv::BuiltInSampleMask:
        for (uint32_t lane = 0; lane < 4 * quads.size(); ++lane) {
            const Quad& quad = quads[lane / 4];
            row[lane] = input.component != 0
                            ? 0
                            : samplesOfLane(showsCoverageAfterTests_ ? quad.alive : quad.offered, lane % 4);
        }
        return;
    case spv::BuiltInFrontFacing:
        return fillUniformWords(row, quads,
                                [](const Quad& quad) { return quad.shape->frontFacing ? ~0U : 0U; });
    case spv::BuiltInPrimitiveId:
        return fillUniformWords(row, quads, [](const Quad& quad) { return quad.shape->primitiveId; });
    case spv::BuiltInSampleId:
        return fillUniformWords(row, quads, [](const Quad& quad) { return quad.sample; });
    case spv::BuiltInLayer:
        return fillUniformWords(row, quads, [](const Quad& quad) { return quad.shape->layer; });
    case spv::BuiltInViewportIndex:
        return fillUniformWords(row, quads, [](const Quad& quad) { return quad.shape->viewport; });
    case spv::BuiltInViewIndex:
        return fillUniformWords(row, quads,
                                [](const Quad& quad) { return quad.shape->primitive.lineage.view; });
    case spv::BuiltInDeviceIndex: return fillUniformWords(row, quads, [](const Quad&) { return 0U; });
    default: refuseBuiltIn(*input.builtIn, "fragment");
    }
}

void Interpolator::start(Batch& batch, std::span<const Quad> quads) const {
    for (const auto& [kind, varyings] : smooth_)
        interpolate(batch, quads, kind, varyings);
    for (const Varying& varying : flat_)
        fillUniformWords(batch.row(varying.slot), quads, [&](const Quad& quad) {
            return quad.shape->primitive
                .vertices[varying.vertex.value_or(quad.shape->provoking)][varying.word];
        });
    for (const StageWord& input : builtIns_)
        fillBuiltIn(batch.row(input.slot), quads, input);

    LaneMask running = 0;
    LaneMask covered = 0;
    for (size_t index = 0; index < quads.size(); ++index) {
        running |= LaneMask{quads[index].lanes != 0 ? 0xfU : 0U} << (4 * index);
        covered |= LaneMask{quads[index].lanes} << (4 * index);
    }
    batch.start(running, running & ~covered);
}

} // namespace reticle::emulated
