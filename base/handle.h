// An index into a table of T, which cannot be passed where another table's index is meant.
#pragma once

#include <cstdint>

namespace reticle {

template <class T>
struct Handle {
    static constexpr uint32_t none = UINT32_MAX;
    uint32_t index = none;

    explicit operator bool() const { return index != none; }
    bool operator==(const Handle&) const = default;
    bool operator<(const Handle& other) const { return index < other.index; }
};

} // namespace reticle
