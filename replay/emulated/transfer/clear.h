// Clears, and what a pass does to its attachments when it begins and ends.
#pragma once

#include "replay/emulated/machine/resource_memory.h"

namespace reticle::emulated {

void beginPass(ResourceMemory& memory, const BeginPass& pass);
void endPass(ResourceMemory& memory, const BeginPass& pass);
void clearAttachment(ResourceMemory& memory, const BeginPass& pass, const ClearAttachment& clear);
void clearImage(ResourceMemory& memory, const ClearImage& clear);

} // namespace reticle::emulated
