// Where a fragment shader leaves its results.
#pragma once

#include "base/texel/float4.h"
#include "base/texel/format.h"
#include "interpreter/run/group.h"

namespace reticle::emulated {

// The four rows of one colour. A component that the shader lacks reads as zero.
class ColorRows {
public:
    using Slots = std::array<std::optional<Slot>, 4>;
    ColorRows(const Batch& batch, const Slots& slots);

    Texel operator[](size_t lane) const {
        return {rows_[0][lane], rows_[1][lane], rows_[2][lane], rows_[3][lane]};
    }

    // By channel.
    std::array<Float4, 4> ofQuad(size_t quad) const {
        const auto load = [&](size_t component) { return loadFloat4(rows_[component] + 4 * quad); };
        return {load(0), load(1), load(2), load(3)};
    }

private:
    std::array<const uint32_t*, 4> rows_{};
};

struct FragmentOutputs {
    FragmentOutputs() = default;
    explicit FragmentOutputs(const ShaderInterface& shader);

    std::map<uint32_t, ColorRows::Slots> colors; // By location.
    ColorRows::Slots secondColor;
    std::optional<Slot> depth;
    std::optional<Slot> sampleMask;
    std::optional<Slot> stencilReference;
};

} // namespace reticle::emulated
