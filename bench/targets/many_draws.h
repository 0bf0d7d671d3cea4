// A large frame, made up for measuring.
#pragma once

#include "tests/support/scratch.h"

namespace reticle::bench {

// Saves a trace of one pass at 1280x720 in which each draw is a small square with one of the textures, of
// 4 MiB each. Every hundredth square lies over the middle of the picture.
std::string saveManyDraws(const Scratch& scratch, uint32_t draws, uint32_t textures);

} // namespace reticle::bench
