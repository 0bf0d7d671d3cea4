// A frame's pointers hold the addresses of the device that it was captured on, and may lie anywhere in its
// data. So they are left as they are, and a shader is rewritten to translate one whenever it follows it.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace reticle {

// `size` of the frame's addresses from `first` on, and where they lie on this device.
struct AddressSpan {
    uint64_t first = UINT64_MAX;
    uint64_t size = 0;
    uint64_t moved = 0;
};

// Where a shader finds the spans, which ascend and do not overlap. The first starts at 0.
struct AddressTable {
    uint64_t address = 0;
    uint64_t spans = 0;   // A power of two.
    uint64_t nowhere = 0; // Stands in for an address that is in no span.
};

// Empty if the module follows no such pointer.
std::vector<uint32_t> withTranslatedPointers(std::span<const uint32_t> module, const AddressTable& table);

} // namespace reticle
