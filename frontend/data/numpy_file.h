// Reads NumPy's .npy files of integers, floats and truth values.
#pragma once

#include "base/blob.h"
#include "base/error.h"
#include "frontend/data/scalar.h"

namespace reticle {

// With no type, the array keeps its own. A number that the type cannot hold gets a notice.
Bytes readNumpy(const std::string& path, const std::optional<Scalar>& type, std::vector<Diagnostic>& notices);

} // namespace reticle
