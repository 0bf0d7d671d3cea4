// Fills the band between two rows of a patch's points with triangles. Vulkan leaves the pattern to the
// device; this is Direct3D's, which is symmetric and changes little from one level to the next.
#pragma once

#include <cstdint>
#include <vector>

namespace reticle::emulated {

// The numbers of points. Both rows of a band run the same way, clockwise around the patch.
using PointRow = std::vector<uint32_t>;

// Each appends three points for every triangle, clockwise.

// The outer row has any number of points.
void stitchBorder(const PointRow& outer, const PointRow& inner, std::vector<uint32_t>& triangles);
// The outer row has one more point at each end.
void stitchRing(const PointRow& outer, const PointRow& inner, std::vector<uint32_t>& triangles);
// The rows are equally long. Every diagonal leans the same way, but for the middle one if that is asked.
void stitchCore(const PointRow& outer, const PointRow& inner, bool turnsMiddle,
                std::vector<uint32_t>& triangles);

} // namespace reticle::emulated
