// Tells before a run whether some variables are sure to have values, so that the run need not track that.
#pragma once

#include "interpreter/code/code.h"

namespace reticle {

// Just before an instruction.
struct CodePoint {
    uint32_t block = 0;
    uint32_t index = 0;
};

struct CellRead {
    CodePoint point;
    uint32_t first = 0;
    uint32_t count = 1;
};

// False only if Definedness would never mark those cells there, as long as every index is in bounds and
// shared memory is written before it is read. With `readsShared`, the same goes for all that is stored there.
bool mayBeUnset(Code& code, std::span<const CellRead> reads, bool readsShared);

} // namespace reticle
