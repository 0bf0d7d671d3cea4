// What `info` shows of a node or a leaf.
#pragma once

#include "debugger/tree/frame_tree.h"

namespace reticle {

Value propertiesOf(const Frame& frame, const TreeSpot& spot);
// With the viewports and scissors of the command that uses it.
Value pipelineProperties(const Frame& frame, const Pipeline& pipeline, size_t command);
Value stageProperties(const Frame& frame, const PipelineStage& stage);

} // namespace reticle
