// The latest accesses to each cell of the memory that a shader writes. Cells go by the host's addresses, so
// two bindings of one buffer meet. A page has a plane for each kind of access, and a second for an earlier
// invocation's, each made on first use: memory that is only written costs four bytes a cell.
#pragma once

#include "debugger/races/access_log.h"

#include <atomic>

namespace reticle {

struct ShadowPage {
    static constexpr uint32_t cells = 4096;
    using Plane = std::unique_ptr<std::array<AccessMark, cells>>;

    std::mutex mutex;
    std::array<Plane, accessKindCount> latest;
    std::array<Plane, accessKindCount> earlier;

    static AccessMark* use(Plane& plane) {
        if (!plane)
            plane = std::make_unique<Plane::element_type>();
        return plane->data();
    }
};

class ShadowRegion {
public:
    ShadowRegion(uintptr_t start, uintptr_t end, uint32_t cellBytes);
    ~ShadowRegion() { erase(); }

    uintptr_t start() const { return start_; }
    uintptr_t end() const { return end_; }
    uint32_t cellShift() const { return cellShift_; }
    // Any thread may call it.
    ShadowPage& page(size_t index);
    void erase();

private:
    uintptr_t start_;
    uintptr_t end_;
    uint32_t cellShift_;
    std::vector<std::atomic<ShadowPage*>> pages_;
};

// The buffers and images that one stage of a command can write.
class ResourceShadow {
public:
    ResourceShadow(const Program& program, const Bindings& bindings);

    bool empty() const { return regions_.empty(); }
    ShadowRegion* regionAt(uintptr_t address) const;
    // Whether any of a descriptor's bytes can be written, through it or through another.
    bool covers(uint32_t descriptor) const { return descriptor < covered_.size() && covered_[descriptor]; }

private:
    std::vector<std::unique_ptr<ShadowRegion>> regions_; // In order, and apart.
    std::vector<bool> covered_;
};

// The size of the narrowest access to one of those spaces, up to a word.
uint32_t narrowestAccess(const Program& program, std::initializer_list<Space> spaces);

} // namespace reticle
