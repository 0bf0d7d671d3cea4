// The most that a frame may hold: well beyond any device or application, and small enough that no sum or
// product of sizes overflows. docs/limits.md lists them.
#pragma once

#include <cstddef>
#include <cstdint>

namespace reticle::limits {

constexpr uint32_t texelsAcross = 1U << 16;
constexpr uint64_t resourceBytes = uint64_t{64} << 30;
constexpr uint64_t frameBytes = uint64_t{512} << 30;
constexpr uint64_t moduleBytes = uint64_t{256} << 20;
constexpr uint64_t allModuleBytes = uint64_t{16} << 30;

// Of commands, resources, shaders or pipelines.
constexpr size_t items = size_t{1} << 22;

// Each of these is copied or gone through again for every command, so a small file could square its cost.
constexpr size_t nameBytes = size_t{16} << 10;
constexpr size_t openGroups = 1024;
constexpr size_t colorAttachments = 64;
constexpr size_t inputAttachments = 1024;
constexpr size_t vertexAttributes = 1024;
constexpr uint32_t patchVertices = 256;

} // namespace reticle::limits
