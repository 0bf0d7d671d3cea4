// Reads a buffer's contents from a file: NumPy's .npy, .csv or .tsv, or for any other extension the bytes as
// they are.
#pragma once

#include "base/blob.h"
#include "base/error.h"
#include "frontend/data/scalar.h"

namespace reticle {

// The numbers are stored as `type`, one after another. With none, a NumPy array keeps its own type, and
// CSV holds 32-bit floats. Guesses about the file are added to `notices`.
Bytes readBufferFile(const std::string& path, std::optional<Scalar> type = std::nullopt,
                     std::vector<Diagnostic>* notices = nullptr);

} // namespace reticle
