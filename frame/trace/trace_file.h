// A Frame in one .rtrace file, with its sources, to be opened on any machine. docs/trace-format.md describes
// it.
#pragma once

#include "frame/frame.h"

namespace reticle {

// The file holds either its old or its new contents, whatever happens meanwhile.
void saveTrace(const Frame& frame, const std::string& path);

// The frame is validated, and its sources have no paths. Its blobs are read on first use, and may fail then.
// Fails with "cannot-open", "corrupt", or "unsupported" for a file from a later Reticle.
Frame loadTrace(const std::string& path);

} // namespace reticle
