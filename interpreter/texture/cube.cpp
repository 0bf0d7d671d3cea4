#include "interpreter/texture/cube.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

struct SignedAxis {
    uint8_t axis;
    int8_t sign;
};

// The axes that give sc, tc and the major coordinate of +X, -X, +Y, -Y, +Z and -Z.
constexpr SignedAxis faceAxes[6][3] = {
    {{2, -1}, {1, -1}, {0, 1}}, {{2, 1}, {1, -1}, {0, -1}}, {{0, 1}, {2, 1}, {1, 1}},
    {{0, 1}, {2, -1}, {1, -1}}, {{0, 1}, {1, -1}, {2, 1}},  {{0, -1}, {1, -1}, {2, -1}},
};

template <class Vector>
auto inFaceAxes(uint32_t face, const Vector& vector) {
    const auto along = [&](SignedAxis axis) { return vector[axis.axis] * axis.sign; };
    return std::array{along(faceAxes[face][0]), along(faceAxes[face][1]), along(faceAxes[face][2])};
}

template <class Vector>
uint32_t majorFace(const Vector& vector) {
    const auto x = std::abs(vector[0]);
    const auto y = std::abs(vector[1]);
    const auto z = std::abs(vector[2]);
    const uint32_t axis = z >= x && z >= y ? 2 : y >= x ? 1 : 0;
    return axis * 2 + (vector[axis] < 0 ? 1 : 0);
}

} // namespace

uint32_t cubeFaceOf(Direction direction) {
    return majorFace(direction);
}

Direction cubeFaceCoordinates(uint32_t face, Direction direction) {
    const auto [sc, tc, major] = inFaceAxes(face, direction);
    return Direction{0.5F * (sc / major) + 0.5F, 0.5F * (tc / major) + 0.5F, 0};
}

Direction cubeFaceDerivative(uint32_t face, Direction direction, Direction change) {
    const auto [sc, tc, major] = inFaceAxes(face, direction);
    const auto [scChange, tcChange, majorChange] = inFaceAxes(face, change);
    return Direction{0.5F * (scChange - sc / major * majorChange) / major,
                     0.5F * (tcChange - tc / major * majorChange) / major, 0};
}

CubeTexel acrossCubeEdge(const CubeTexel& texel, int32_t size) {
    // The texel's centre, in half texels from the cube's centre, points at the adjacent face.
    const std::array<int32_t, 3> onFace{2 * texel.x + 1 - size, 2 * texel.y + 1 - size, size};
    std::array<int32_t, 3> direction{};
    for (size_t part = 0; part < 3; ++part)
        direction[faceAxes[texel.face][part].axis] = onFace[part] * faceAxes[texel.face][part].sign;

    const uint32_t face = majorFace(direction);
    const auto onNeighbour = inFaceAxes(face, direction);
    const auto index = [&](int32_t centre) { return std::clamp((centre + size - 1) / 2, 0, size - 1); };
    return {face, index(onNeighbour[0]), index(onNeighbour[1])};
}

} // namespace reticle
