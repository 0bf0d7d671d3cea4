// The scripts from which both of this folder's targets start.
#pragma once

#include "frontend/source.h"
#include "tests/fuzz/harness/target.h"

namespace reticle::fuzz {

std::vector<Bytes> seedScripts();
// As if it lay beside the seeds. Their shaders are in files of their own, so each is compiled only once.
LoadedSource loadScript(Input text);

} // namespace reticle::fuzz
