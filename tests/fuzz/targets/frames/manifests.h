// Manifests for the trace target. All of them share one table of blobs, so a manifest alone is an input.
#pragma once

#include "tests/fuzz/harness/target.h"

namespace reticle::fuzz {

std::vector<Bytes> seedManifests();
// A trace file with that table and the right checksums.
Bytes traceAround(Input manifest);
// Keeps it JSON, and often a frame that is nearly valid.
void changeManifest(Bytes& manifest, Random& random);

} // namespace reticle::fuzz
