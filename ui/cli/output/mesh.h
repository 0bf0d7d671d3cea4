// A draw's mesh as JSON, as text and as files. Vertices are numbered by their place in the draw.
#pragma once

#include "debugger/frame_views.h"
#include "ui/cli/json/json.h"
#include "ui/cli/output/table.h"

namespace reticle {

Json jsonOfVertex(const DrawMesh& mesh, size_t vertex);
TextRow headingsOfVertices(const DrawMesh& mesh);
TextRow textOfVertex(const DrawMesh& mesh, size_t vertex);

// "degenerate", "nan" and "off-screen", as far as they apply.
std::vector<std::string_view> flagsOf(const MeshPrimitive& primitive);
std::span<const uint32_t> verticesOf(const DrawMesh& mesh, const MeshPrimitive& primitive);

// A header, and a row for each vertex with a column for each component.
std::string csvOfMesh(const DrawMesh& mesh);
// The positions after the shader, divided by w. A primitive that has no such position is left out.
std::string objOfMesh(const DrawMesh& mesh);

} // namespace reticle
