// Checks that a frame makes sense, so that no back end can be led outside its memory by one that came from a
// file. What only a run can tell, such as indices and indirect arguments, is for the back ends to bound.
#pragma once

#include "frame/frame.h"

namespace reticle {

// Fails with "invalid-frame", naming the place, or with "unsupported" for a format or a kind of stage or
// descriptor that Reticle does not know. It loads no blob.
void validateFrame(const Frame& frame);

} // namespace reticle
