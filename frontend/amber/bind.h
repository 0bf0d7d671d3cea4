// What a script's pipeline hands to a draw or a dispatch. Failures name no line.
#pragma once

#include "frontend/amber/storage.h"

namespace reticle::amber {

ShaderInputs bindInputs(const Script& script, const ScriptPipeline& pipeline, const BindingNames& names,
                        Storage& storage);

// With no clear values, the pass loads its targets.
BeginPass bindTargets(const Script& script, const Framebuffer& framebuffer,
                      const std::optional<ClearValues>& clear, Storage& storage);

// Fills in the draw's buffers and counts, and gives the layout of its vertices.
VertexInputState bindArrays(const Script& script, const RunArrays& arrays, Storage& storage, Draw& draw);

// The corners in normalized device coordinates: a strip of four, or for a grid a list of six a cell.
std::vector<float> rectangleVertices(const RunRectangle& rectangle, VkExtent2D framebufferSize);

} // namespace reticle::amber
