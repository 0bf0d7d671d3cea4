// Counts where the GPU's and the emulator's results differ.
#pragma once

#include "debugger/resources/usage.h"
#include "debugger/results.h"

namespace reticle {

// A float differs by more than tolerance * max(1, its size), a normalized value by more than one unit, and
// an integer at all. NaN equals NaN.
class DifferenceCounter {
public:
    explicit DifferenceCounter(double tolerance) : tolerance_(tolerance) {}

    void addImage(const Resource& resource, const Blob& gpu, const Blob& emulator);
    // With no layout, the buffer counts as 32-bit integers.
    void addBuffer(const Resource& resource, const std::optional<BufferLayout>& layout, const Blob& gpu,
                   const Blob& emulator);

    const Comparison& result() const { return result_; }

private:
    // These give 0 for values that agree, and more for a greater difference.
    double floatError(double gpu, double emulator) const;
    double texelError(const FormatInfo& format, const Texel& gpu, const Texel& emulator) const;
    // Gives whether it is the worst so far.
    bool count(double error);

    double tolerance_;
    double worstError_ = 0;
    Comparison result_;
};

} // namespace reticle
