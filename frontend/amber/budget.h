// The memory that loading a script takes. A few lines can ask for any amount, by FILL, REPEAT or nested
// structures, so whatever is not in proportion to the text is counted here before it is made.
#pragma once

#include <cstdint>
#include <string>

namespace reticle::amber {

struct Budget {
    std::string file;
    uint64_t spent = 0;

    // Fails with "too-large" or "out-of-memory". Without a line, the failure names no place.
    void spend(uint64_t bytes, int line = 0);
};

} // namespace reticle::amber
