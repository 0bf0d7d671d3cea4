// A pointer while lowering: a Place, and what else some instructions must know of it.
#pragma once

#include "interpreter/semantics/place.h"

namespace reticle {

struct Pointer {
    Place place;
    // As the source would write it, with "[]" for each of `indexes`. Absent for a compiler's temporary, and
    // empty for a block with no instance name.
    std::optional<std::string> name;
    std::vector<Word> indexes;
    std::vector<Word> texel;   // What OpImageTexelPointer names.
    uint32_t planeBytes = 0;   // Of a fragment's input: the distance between its InputPlanes.
    bool isVariable = false;   // It comes from a pointer that was held as a value.
    bool isHelperFlag = false; // The HelperInvocation built-in, which a demotion changes.
};

} // namespace reticle
