// A Frame as versioned JSON, in which numbers stand for the blobs. Trace files and the GPU worker both use
// it. docs/trace-format.md describes it.
#pragma once

#include "frame/frame.h"

#include <string_view>

namespace reticle {

// Raised only by a change that an older reader would get wrong. A new field needs none.
constexpr uint32_t manifestVersion = 1;
std::string laterVersionMessage(uint64_t version);

// `numberOf` is not asked about empty blobs. SourceFile::path is left out: it means nothing elsewhere.
std::string writeManifest(const Frame& frame, const std::function<uint64_t(const Blob&)>& numberOf);

// Missing fields take their defaults. Fails with "corrupt", naming the field, or with "unsupported" for a
// later version. The frame is not validated.
Frame readManifest(std::string_view json, const std::function<Blob(uint64_t)>& blobNumbered);

} // namespace reticle
