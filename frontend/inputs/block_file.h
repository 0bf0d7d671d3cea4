// A file as the contents of one of a shader's blocks.
#pragma once

#include "base/error.h"
#include "frontend/inputs/field.h"

namespace reticle {

// As readBufferFile, in the type of the block's numbers. Where those are floats and integers of 32 bits,
// each number of a CSV file takes the type of the word that it lands on.
Bytes readBlockFile(const std::string& path, const Field& block, std::vector<Diagnostic>& notices);

} // namespace reticle
