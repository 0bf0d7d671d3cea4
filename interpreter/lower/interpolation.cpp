// GLSL's interpolateAt functions. An input divided by w, and 1/w, are linear on the screen, so their
// differences across the quad give the input anywhere near the pixel.
#include "base/error.h"
#include "interpreter/lower/stage_io.h"
#include "interpreter/semantics/arithmetic.h"
#include "interpreter/semantics/images.h"

namespace reticle {
namespace {

Place planeOf(Place place, uint32_t planeBytes, InputPlane from, InputPlane to) {
    place.location.offset += uint64_t{planeBytes} * (static_cast<uint32_t>(to) - static_cast<uint32_t>(from));
    return place;
}

// Vulkan's standard sample locations, in sixteenths of a pixel: a hexadecimal digit for x, then one for y.
std::vector<uint8_t> standardSampleLocations(uint32_t samples) {
    switch (samples) {
    case 1: return {0x88};
    case 2: return {0xcc, 0x44};
    case 4: return {0x62, 0xe6, 0x2a, 0xae};
    case 8: return {0x95, 0x7b, 0xd9, 0x53, 0x3d, 0x17, 0xbf, 0xf1};
    case 16:
        return {0x99, 0x75, 0x5a, 0xc7, 0x36, 0xad, 0xdb, 0xb3,
                0x6e, 0x81, 0x42, 0x2c, 0x08, 0xf4, 0xef, 0x10};
    default: fail("unsupported", "interpolateAtSample is not supported with {} samples", samples);
    }
}

// gl_FragCoord.w would move to the sample under sample shading.
Rvalue inverseWAtCentre(Lowering& lowering) {
    const Place place = newVariable(lowering.builder, floatType(), Variable::Role::Input);
    lowering.program.interface.inputs.push_back({.builtIn = spv::BuiltInFragCoord,
                                                 .component = 3,
                                                 .slot = static_cast<Slot>(place.location.offset / 4),
                                                 .isPinned = true});
    return load(place);
}

} // namespace

void computeSlopes(Lowering& lowering, const Place& centre, uint32_t planeBytes,
                   Interpolation interpolation) {
    const Rvalue value = load(centre);
    const Rvalue inverseW = interpolation == Interpolation::Perspective
                                ? convert(inverseWAtCentre(lowering), value.scalar())
                                : numberLike(value, 1);
    const auto fill = [&](DerivativeKind axis, InputPlane slope, InputPlane depthSlope) {
        const Rvalue relative = derivative(inverseW, axis) / inverseW;
        const Rvalue projected = derivative(value * inverseW, axis) / inverseW;
        store(planeOf(centre, planeBytes, InputPlane::Centre, slope), projected - value * relative);
        store(planeOf(centre, planeBytes, InputPlane::Centre, depthSlope), splat(relative, centre.type()));
    };
    fill(DerivativeKind::FineX, InputPlane::SlopeX, InputPlane::DepthSlopeX);
    fill(DerivativeKind::FineY, InputPlane::SlopeY, InputPlane::DepthSlopeY);
}

Rvalue loadPlane(const Pointer& input, InputPlane plane) {
    return load(planeOf(input.place, input.planeBytes, InputPlane::AsDeclared, plane));
}

Rvalue interpolateAtOffset(const Pointer& input, const Rvalue& offset) {
    const Rvalue centre = loadPlane(input, InputPlane::Centre);
    const Rvalue shift = convert(offset, centre.scalar());
    const auto along = [&](InputPlane x, InputPlane y) {
        const Rvalue across = loadPlane(input, x) * shift[0];
        return across + loadPlane(input, y) * shift[1];
    };
    const Rvalue change = along(InputPlane::SlopeX, InputPlane::SlopeY);
    return centre +
           change / (numberLike(centre, 1) + along(InputPlane::DepthSlopeX, InputPlane::DepthSlopeY));
}

Rvalue interpolateAtSample(const Pointer& input, const Rvalue& sample, uint32_t samples) {
    const Rvalue zero = fromBits(*sample.builder, floatType(), 0);
    Rvalue offset = splat(zero, vectorType(floatType(), 2));
    uint32_t index = 0;
    for (const uint8_t location : standardSampleLocations(samples)) {
        const Rvalue here = generateVector(2, [&](uint32_t axis) {
            return numberLike(zero, (axis == 0 ? location >> 4 : location & 15) / 16.0 - 0.5);
        });
        offset = select(equal(sample, numberLike(sample, index++)), here, offset);
    }
    return interpolateAtOffset(input, offset);
}

} // namespace reticle
