// Counts where two versions of a resource differ.
#pragma once

#include "debugger/comparison.h"
#include "debugger/resources/usage.h"

namespace reticle {

// By more than tolerance * max(1, their size). NaN equals NaN. Gives 0 if they agree, and more for a greater
// difference.
double floatError(double gpu, double emulator, double tolerance);

// A float or a depth differs as above, a normalized value by more than one unit, and an integer at all.
class DifferenceCounter {
public:
    // A texel or a number, by its bytes in the resource.
    struct Spot {
        uint64_t offset = 0;
        uint64_t size = 0;
        const Type* type = nullptr; // Of a number.
    };

    explicit DifferenceCounter(double tolerance) : tolerance_(tolerance) {}

    // A pixel differs if any of its samples does.
    void addImage(const Resource& resource, const Blob& gpu, const Blob& emulator, uint32_t level = 0);
    void addBuffer(const Resource& resource, const BufferLayout& layout, const Blob& gpu,
                   const Blob& emulator);
    // As 32-bit integers, but for the words that `isFloat` marks.
    void addWords(const Resource& resource, const std::vector<bool>& isFloat, const Blob& gpu,
                  const Blob& emulator);

    const DifferenceCount& result() const { return result_; }
    // Of the pixels and the numbers that differ.
    const std::vector<uint64_t>& offsets() const { return offsets_; }
    double worstError() const { return worstError_; }
    const Spot& worstSpot() const { return worstSpot_; }

private:
    using Sides = std::array<const std::byte*, 2>;

    double texelError(const FormatInfo& format, const Texel& gpu, const Texel& emulator) const;
    // These give whether it is the worst so far.
    bool addNumber(const Location& location, Sides sides);
    bool count(double error, uint64_t offset, const Spot& spot);

    double tolerance_;
    double worstError_ = 0;
    Spot worstSpot_;
    DifferenceCount result_;
    std::vector<uint64_t> offsets_;
};

Value valueAtSpot(const Resource& resource, const Blob& contents, const DifferenceCounter::Spot& spot,
                  std::string name);

} // namespace reticle
