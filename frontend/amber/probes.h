// Checks a script's claims by the rules of Amber's own runner, and words what is wrong.
#pragma once

#include "frontend/amber/storage.h"
#include "frontend/expectation.h"

namespace reticle::amber {

// Each fills in `resources` and `check`. A claim that cannot be made fails at once, naming no line.
Expectation expectationOf(const ValueProbe& probe, const Script& script, Storage& storage);
Expectation expectationOf(const PixelProbe& probe, const Script& script, Storage& storage);
Expectation expectationOf(const BufferComparison& comparison, const Script& script, Storage& storage);

} // namespace reticle::amber
