// How far each branch decides what runs: up to its block's immediate post-dominator.
#pragma once

#include "interpreter/program/program.h"

namespace reticle {

// By block. It is the number of blocks where the ways meet only at the end, or never.
std::vector<uint32_t> branchEndsOf(const Program& program);

} // namespace reticle
