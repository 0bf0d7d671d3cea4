// What the meshes of all stages share: the columns of their tables, and the flaws of their primitives.
#pragma once

#include "replay/emulated/inspection.h"
#include "replay/emulated/raster/clipper.h"

namespace reticle::emulated {

// It has no rows yet.
MeshTable tableOfWords(std::span<const StageWord> words);
// Compilers declare all of gl_PerVertex, whichever members a shader writes.
void dropBlankBuiltIns(MeshTable& outputs, size_t vertices);

std::array<float, 4> positionOf(VertexWords vertex, const VertexLayout& layout);
// Its vertices are left for the caller to number.
MeshPrimitive flawsOf(const Primitive& primitive, const VertexLayout& layout, Clipper& clipper);

} // namespace reticle::emulated
