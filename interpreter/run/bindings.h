// All the memory that a shader can reach. Every access is checked against it: outside, a read gives zero
// and a write does nothing. The bytes belong to the caller, and must outlive the run.
#pragma once

#include "base/texel/sampler.h"
#include "interpreter/texture/texture.h"

#include <span>
#include <vector>

namespace reticle {

struct BoundDescriptor {
    std::span<std::byte> buffer;
    Texture texture; // An image, or a texel buffer.
    Sampler sampler;
};

struct AddressedBuffer {
    uint64_t address = 0;
    std::span<std::byte> bytes;
};

// Hears of each write to a buffer or an image just before it happens.
class WriteListener {
public:
    virtual ~WriteListener() = default;
    virtual void willWrite(std::span<std::byte> bytes) = 0;
};

class PrintLog;

struct Bindings {
    std::vector<BoundDescriptor> descriptors; // As ShaderInterface::descriptors lays them out.
    std::vector<std::byte> pushConstants;
    std::vector<AddressedBuffer> addressed;
    WriteListener* listener = nullptr;
    PrintLog* printLog = nullptr;
};

} // namespace reticle
