#include "replay/emulated/stages/tessellator.h"

#include "replay/emulated/stages/stitching.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <span>

namespace reticle::emulated {
namespace {

using Places = std::vector<uint32_t>;
// The sides of a ring, clockwise from the one where u is least. Each ends with the next one's first point.
using Ring = std::vector<PointRow>;

class Tessellator {
public:
    Tessellator(const TessMode& mode, const TessLevels& levels) : mode_(mode), levels_(levels) {}

    TessellatedPatch run() {
        const size_t sides = mode_.domain == TessDomain::Quads       ? 4
                             : mode_.domain == TessDomain::Triangles ? 3
                                                                     : 2;
        const auto outer = std::span(levels_.outer).first(sides);
        if (!std::ranges::all_of(outer, [](float level) { return level > 0; }))
            return {};
        const auto isOne = [&](float level) { return clampedLevel(level, mode_.spacing) == wholeEdge; };
        if (mode_.domain == TessDomain::Isolines)
            addIsolines();
        else if (std::ranges::all_of(outer, isOne) &&
                 std::ranges::all_of(std::span(levels_.inner).first(sides - 2), isOne))
            addUndivided();
        else if (mode_.domain == TessDomain::Triangles)
            addTriangles();
        else
            addQuads();

        std::vector<uint32_t>& primitives = patch_.primitives;
        if (mode_.makesPoints) {
            primitives.resize(patch_.points.size());
            std::iota(primitives.begin(), primitives.end(), 0);
        }
        for (size_t first = 0; mode_.corners() == 3 && !mode_.isClockwise && first < primitives.size();
             first += 3)
            std::swap(primitives[first + 1], primitives[first + 2]);
        return std::move(patch_);
    }

private:
    uint32_t addPoint(uint32_t u, uint32_t v) {
        const auto real = [](int64_t place) { return static_cast<float>(place) / wholeEdge; };
        patch_.points.push_back(
            {real(u), real(v), mode_.domain == TessDomain::Triangles ? real(int64_t{wholeEdge} - u - v) : 0});
        return patch_.points.size() - 1;
    }

    Places outerPlaces(size_t side) const {
        return subdivide(clampedLevel(levels_.outer[side], mode_.spacing), mode_.spacing);
    }

    // In a patch that is divided at all, a level of 1 counts as a little more.
    Places innerPlaces(size_t axis) const {
        const uint32_t least = mode_.spacing == Spacing::FractionalOdd ? wholeEdge + 1 : 2 * wholeEdge;
        return subdivide(std::max(clampedLevel(levels_.inner[axis], mode_.spacing), least), mode_.spacing);
    }

    void addIsolines() {
        const Places lines = subdivide(clampedLevel(levels_.outer[0], Spacing::Equal), Spacing::Equal);
        const Places along = outerPlaces(1);
        for (size_t line = 0; line + 1 < lines.size(); ++line) {
            for (size_t point = 0; point < along.size(); ++point) {
                const uint32_t number = addPoint(along[point], lines[line]);
                if (point != 0)
                    patch_.primitives.insert(patch_.primitives.end(), {number - 1, number});
            }
        }
    }

    void addUndivided() {
        if (mode_.domain == TessDomain::Triangles) {
            patch_.primitives = {addPoint(0, wholeEdge), addPoint(0, 0), addPoint(wholeEdge, 0)};
            return;
        }
        const std::array corners{addPoint(0, 0), addPoint(wholeEdge, 0), addPoint(wholeEdge, wholeEdge),
                                 addPoint(0, wholeEdge)};
        patch_.primitives = {corners[0], corners[1], corners[3], corners[1], corners[2], corners[3]};
    }

    static void close(Ring& ring) {
        for (size_t side = 0; side < ring.size(); ++side)
            ring[side].push_back(ring[(side + 1) % ring.size()].front());
    }

    void stitch(const Ring& outer, const Ring& inner, bool isBorder) {
        for (size_t side = 0; side < outer.size(); ++side)
            (isBorder ? stitchBorder : stitchRing)(outer[side], inner[side], patch_.primitives);
    }

    // A ring's corner lies on the perpendiculars through the `inset`th points of the edges beside it, which
    // puts each of its sides two thirds as far from the edge.
    PointRow triangleSide(size_t side, const Places& places, size_t inset) {
        const uint32_t depth = (places[inset] * uint64_t{0xaaaa} + wholeEdge / 2) / wholeEdge;
        const size_t last = places.size() - 1;
        PointRow row;
        for (size_t step = inset; step < last - inset; ++step) {
            const uint32_t along = places[side == 1 ? step : last - step] - (depth + 1) / 2;
            row.push_back(side == 0 ? addPoint(depth, along)
                                    : addPoint(along, side == 1 ? depth : wholeEdge - along - depth));
        }
        return row;
    }

    void addTriangles() {
        Ring outer;
        for (size_t side = 0; side < 3; ++side)
            outer.push_back(triangleSide(side, outerPlaces(side), 0));
        close(outer);
        const Places places = innerPlaces(0);
        const size_t segments = places.size() - 1;
        for (size_t inset = 1; 2 * inset <= segments; ++inset) {
            Ring inner;
            if (2 * inset == segments) {
                inner.assign(3, {addPoint(wholeEdge / 3, wholeEdge / 3)});
            } else {
                for (size_t side = 0; side < 3; ++side)
                    inner.push_back(triangleSide(side, places, inset));
                close(inner);
            }
            stitch(outer, inner, inset == 1);
            outer = std::move(inner);
        }
        if (segments % 2 != 0)
            patch_.primitives.insert(patch_.primitives.end(), {outer[0][0], outer[1][0], outer[2][0]});
    }

    Ring quadBorder() {
        Ring ring(4);
        for (size_t side = 0; side < 4; ++side) {
            const Places places = outerPlaces(side);
            const uint32_t edge = side < 2 ? 0 : wholeEdge;
            for (size_t step = 0; step + 1 < places.size(); ++step) {
                const uint32_t along = side == 1 || side == 2 ? places[step] : wholeEdge - places[step];
                ring[side].push_back(side % 2 == 0 ? addPoint(edge, along) : addPoint(along, edge));
            }
        }
        close(ring);
        return ring;
    }

    // The innermost may be a line or a point, whose sides share their points.
    Ring quadRing(const Places& us, const Places& vs, size_t inset) {
        std::map<std::pair<size_t, size_t>, uint32_t> numbers;
        const auto pointAt = [&](size_t column, size_t row) {
            const auto [entry, isNew] = numbers.try_emplace({column, row});
            return isNew ? entry->second = addPoint(us[column], vs[row]) : entry->second;
        };
        const size_t right = us.size() - 1 - inset;
        const size_t bottom = vs.size() - 1 - inset;
        Ring ring(4);
        for (size_t row = bottom; row >= inset; --row)
            ring[0].push_back(pointAt(inset, row));
        for (size_t column = inset; column <= right; ++column)
            ring[1].push_back(pointAt(column, inset));
        for (size_t row = inset; row <= bottom; ++row)
            ring[2].push_back(pointAt(right, row));
        for (size_t column = right; column >= inset; --column)
            ring[3].push_back(pointAt(column, bottom));
        return ring;
    }

    void addQuads() {
        Ring outer = quadBorder();
        const Places us = innerPlaces(0);
        const Places vs = innerPlaces(1);
        const size_t segments = std::min(us.size(), vs.size()) - 1;
        for (size_t inset = 1; 2 * inset <= segments; ++inset) {
            Ring inner = quadRing(us, vs, inset);
            stitch(outer, inner, inset == 1);
            outer = std::move(inner);
        }
        if (segments % 2 == 0)
            return;
        // One row of cells is left, between the last ring's long sides.
        const size_t side = us.size() > vs.size() ? 1 : 0;
        std::ranges::reverse(outer[side + 2]);
        stitchCore(outer[side], outer[side + 2], side == 0 && vs.size() % 2 == 0, patch_.primitives);
    }

    const TessMode& mode_;
    const TessLevels& levels_;
    TessellatedPatch patch_;
};

} // namespace

TessellatedPatch tessellate(const TessMode& mode, const TessLevels& levels) {
    return Tessellator(mode, levels).run();
}

} // namespace reticle::emulated
