// Transfers that move bytes unchanged.
#pragma once

#include "replay/emulated/machine/resource_memory.h"

namespace reticle::emulated {

void fillBuffer(ResourceMemory& memory, const FillBuffer& fill);
void writeBuffer(ResourceMemory& memory, const WriteBuffer& write);
void copyBuffer(ResourceMemory& memory, const CopyBuffer& copy);
void copyImage(ResourceMemory& memory, const CopyImage& copy);
void copyBufferImage(ResourceMemory& memory, const CopyBufferImage& copy, bool toImage);

} // namespace reticle::emulated
