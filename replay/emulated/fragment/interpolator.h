// Computes a fragment shader's inputs. A lane's inputs depend on its shape, pixel and coverage alone, so
// they have the same bits in whatever batch it runs. Helper lanes get extrapolated values.
#pragma once

#include "base/texel/float4.h"
#include "interpreter/run/group.h"
#include "replay/emulated/fragment/quad.h"

namespace reticle::emulated {

// Who asks for an invocation for each sample. When the pipeline does, every input moves to the sample.
enum class SampleShading : uint8_t { None, ByShader, ByPipeline };
SampleShading sampleShadingOf(const ShaderInterface& shader, const MultisampleState& state, uint32_t samples);

class Interpolator {
public:
    Interpolator(const ShaderInterface& shader, const VertexLayout& layout, SamplePattern pattern,
                 SampleShading shading);

    // Gives each four lanes the inputs of one quad, and starts the batch.
    void start(Batch& batch, std::span<const Quad> quads) const;

private:
    struct Varying {
        Slot slot;
        uint32_t word; // In a shaded vertex.
        // For a flat one, the vertex that it is read from, if not the provoking one. For a smooth one, it is
        // that vertex's barycentric weight.
        std::optional<uint32_t> vertex;
    };
    // In pixels from the corner of the shape's bounds, for each lane of a quad.
    struct Points {
        Float4 x;
        Float4 y;
    };
    // Varyings that share their weights.
    struct Kind {
        bool isPerspective;
        Sampling sampling;
        bool operator<(const Kind& other) const {
            return std::pair(isPerspective, sampling) < std::pair(other.isPerspective, other.sampling);
        }
    };

    std::array<float, 2> pointInPixel(const Quad& quad, Sampling sampling) const;
    Points pointsOf(const Quad& quad, Sampling sampling) const;
    void interpolate(Batch& batch, std::span<const Quad> quads, Kind kind,
                     std::span<const Varying> varyings) const;
    void fillFragCoord(uint32_t* row, std::span<const Quad> quads, const StageWord& input) const;
    void fillBuiltIn(uint32_t* row, std::span<const Quad> quads, const StageWord& input) const;

    SamplePattern pattern_;
    Sampling ownSampling_; // Where the invocation itself lies.
    bool showsCoverageAfterTests_;
    std::map<Kind, std::vector<Varying>> smooth_;
    std::vector<Varying> flat_;
    std::vector<StageWord> builtIns_;
};

} // namespace reticle::emulated
