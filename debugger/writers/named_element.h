// Finds a buffer's element by the name that a shader or the frame gives it.
#pragma once

#include "debugger/resources/usage.h"
#include "debugger/tree/history.h"
#include "debugger/writers/element.h"

namespace reticle {

struct NamedElement {
    StoredElement element;
    Location location;                    // Its offset counts from the element's start.
    std::shared_ptr<const Program> owner; // Of the type.

    // `bytes` are the element's own.
    Value valueIn(std::span<const std::byte> bytes, std::string name) const;
};

// Gives the number that an index stands for, when it is not written as one.
using IndexEvaluator = std::function<int64_t(const std::string&)>;

// Such as "values[3]", "Particles.all[3].position.x", or a label, a binding or a path with an index after it.
// A name means what it does in `here`, or else in the last command that has it. Fails with
// "no-such-resource", "unknown-name", "type-error" or "out-of-bounds".
NamedElement findElement(const HistorySource& source, const TreeSpot& here, const std::string& text,
                         const IndexEvaluator& evaluate);

} // namespace reticle
