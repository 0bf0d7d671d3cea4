// Image instructions. Each read gives four components of the image's own kind, 32 or 64 bits wide.
#pragma once

#include "interpreter/semantics/rvalue.h"

namespace reticle {

enum class LodSource { None, Quad };

struct ImageAccess {
    Rvalue image;      // An image, or an image with its sampler.
    Rvalue coordinate; // Then the layer, then the divisor of a projection.
    bool projective = false;
    LodSource implicitLod = LodSource::None;
    std::optional<Rvalue> reference;
    std::optional<Rvalue> bias;
    std::optional<Rvalue> lod;
    std::optional<Rvalue> dx;
    std::optional<Rvalue> dy;
    std::optional<Rvalue> offset;
    std::optional<Rvalue> minLod;
    std::optional<Rvalue> sample;
    std::optional<Rvalue> component;
};

Rvalue derivative(const Rvalue& value, DerivativeKind kind);
Rvalue derivativeWidth(const Rvalue& value, DerivativeKind x, DerivativeKind y);

// The opcode is Sample, Gather or QueryLod.
Rvalue filterImage(Opcode opcode, const ImageAccess& access);
Rvalue readTexel(const ImageAccess& access);
void writeTexel(const ImageAccess& access, const Rvalue& texel);
// The first operands of a texel operation.
std::vector<Word> texelAddress(const ImageAccess& access);

// As textureSize gives it.
Rvalue imageSize(const Rvalue& image, const std::optional<Rvalue>& level);
Rvalue imageFact(const Rvalue& image, ImageFact fact);

} // namespace reticle
