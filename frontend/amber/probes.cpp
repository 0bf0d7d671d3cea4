#include "frontend/amber/probes.h"

#include "base/texel/picture.h"

#include <cmath>
#include <cstring>

namespace reticle::amber {
namespace {

using Contents = std::map<ResourceId, Blob>;
using Complaint = std::optional<std::string>;
using Relation = ValueProbe::Relation;

constexpr Tolerance floatEquality{1e-6, true};
constexpr Tolerance pixelEquality{0.002, false};

// What a claim needs to know of a buffer. It outlives the script.
struct Subject {
    std::string name;
    DataType type;
    ImageShape shape;
    uint64_t size = 0;
    ResourceId resource;

    const std::byte* bytesIn(const Contents& contents) const { return contents.at(resource).bytes().data(); }
    uint64_t valueCount() const { return size / type.stride * type.scalars.size(); }
};

Subject subjectOf(BufferRef ref, const Script& script, Storage& storage) {
    const ScriptBuffer& buffer = script[ref];
    if (buffer.shape.samples > 1)
        fail("bad-input", "'{}' has several samples a texel; check what it is resolved to", buffer.name);
    return {buffer.name, buffer.type, buffer.shape, storage.size(ref), storage.latest(ref)};
}

bool isClose(Number expected, Number found, const Tolerance& tolerance) {
    if (!std::isfinite(expected) || !std::isfinite(found))
        return expected == found || (std::isnan(expected) && std::isnan(found));
    const Number scale = tolerance.isPercent ? std::max(std::abs(expected), std::abs(found)) / 100 : 1;
    return std::abs(expected - found) <= tolerance.amount * scale;
}

std::string spelled(const std::vector<Tolerance>& tolerances) {
    std::string text;
    for (const Tolerance& tolerance : tolerances)
        text += fmt::format("{} {}{}", text.empty() ? " within" : "", tolerance.amount,
                            tolerance.isPercent ? "%" : "");
    return text;
}

// As the scalar would hold it, so that -1 matches an unsigned integer's largest value.
Number asStored(Scalar scalar, Number value) {
    std::array<std::byte, sizeof(uint64_t)> stored{};
    scalar.offset = 0;
    storeScalar(scalar, value, stored.data());
    return loadScalar(scalar, stored.data());
}

bool holds(const ValueProbe& probe, const Scalar& scalar, Number written, Number found) {
    const Number expected = asStored(scalar, written);
    const Tolerance tolerance =
        probe.tolerance.value_or(scalar.kind == Scalar::Kind::Float ? floatEquality : Tolerance{});
    switch (probe.relation) {
    // Amber does not round what a 16-bit float is compared with.
    case Relation::Equal: return isClose(expected, found, tolerance) || isClose(written, found, tolerance);
    case Relation::NotEqual: return !isClose(expected, found, tolerance);
    case Relation::Less: return found < expected;
    case Relation::LessOrEqual: return found <= expected;
    case Relation::Greater: return found > expected;
    case Relation::GreaterOrEqual: return found >= expected;
    }
    return false;
}

Complaint checkValues(const ValueProbe& probe, const Subject& subject, const std::byte* bytes) {
    static constexpr std::array relations{"",         "anything but ", "less than ",
                                          "at most ", "more than ",    "at least "};
    std::string first;
    size_t wrong = 0;
    for (size_t index = 0; index < probe.values.size(); ++index) {
        Scalar scalar = subject.type.scalarAt(index);
        scalar.offset += probe.offset;
        if (scalar.offset + scalar.bytes > subject.size)
            return fmt::format("{} has {} bytes, so there is no value at byte {}", subject.name, subject.size,
                               scalar.offset);
        const Number found = loadScalar(scalar, bytes);
        if (!holds(probe, scalar, probe.values[index], found) && wrong++ == 0)
            first = fmt::format(
                "{} at byte {}: expected {}{}{}, found {}", subject.name, scalar.offset,
                relations[static_cast<size_t>(probe.relation)], spellScalar(scalar, probe.values[index]),
                probe.tolerance ? spelled({*probe.tolerance}) : "", spellScalar(scalar, found));
    }
    if (wrong == 0)
        return std::nullopt;
    return fmt::format("{} ({} of {} values wrong)", first, wrong, probe.values.size());
}

bool matches(const PixelProbe& probe, const std::array<double, 4>& pixel, size_t channels) {
    for (size_t channel = 0; channel < channels; ++channel) {
        const Tolerance tolerance = probe.tolerances.empty()
                                        ? pixelEquality
                                        : probe.tolerances[probe.tolerances.size() == 4 ? channel : 0];
        if (!isClose(probe.color[channel] / probe.colorUnit, pixel[channel], tolerance))
            return false;
    }
    return true;
}

Complaint checkPixels(const PixelProbe& probe, const Subject& subject, const Blob& bytes) {
    const Picture picture{subject.shape.width, subject.shape.height, subject.type.format, bytes};
    const auto [left, top, width, height] = probe.area;
    if (uint64_t{left} + width > picture.width || uint64_t{top} + height > picture.height)
        return fmt::format("{} is {}x{}, so the {}x{} pixels from {},{} do not lie within it", subject.name,
                           picture.width, picture.height, width, height, left, top);
    const size_t channels = std::min<size_t>(probe.color.size(), formatInfo(picture.format).channels);
    std::string first;
    size_t wrong = 0;
    for (uint32_t y = top; y < top + height; ++y) {
        for (uint32_t x = left; x < left + width; ++x) {
            std::array<double, 4> pixel = pixelAt(picture, x, y);
            if (matches(probe, pixel, channels) || wrong++ != 0)
                continue;
            for (double& channel : pixel)
                channel *= probe.colorUnit;
            first = fmt::format("{} at pixel {},{}: expected {}{}, found {:.6g}", subject.name, x, y,
                                fmt::join(probe.color, " "), spelled(probe.tolerances),
                                fmt::join(pixel.begin(), pixel.begin() + channels, " "));
        }
    }
    if (wrong == 0)
        return std::nullopt;
    return fmt::format("{} ({} of {} pixels wrong)", first, wrong, uint64_t{width} * height);
}

std::string placeOf(const Subject& subject, uint64_t offset) {
    const uint64_t element = offset / subject.type.stride;
    if (subject.shape.width == 0 || subject.shape.depth > 1)
        return fmt::format("byte {}", offset);
    return fmt::format("pixel {},{}", element % subject.shape.width, element / subject.shape.width);
}

Complaint checkEquality(const std::array<Subject, 2>& pair, const Contents& contents) {
    const std::byte* found = pair[0].bytesIn(contents);
    const std::byte* expected = pair[1].bytesIn(contents);
    std::string first;
    size_t wrong = 0;
    for (uint64_t index = 0; index < pair[0].valueCount(); ++index) {
        const Scalar scalar = pair[0].type.scalarAt(index);
        if (std::memcmp(found + scalar.offset, expected + scalar.offset, scalar.bytes) != 0 && wrong++ == 0)
            first = fmt::format("{} at {}: expected {} as in {}, found {}", pair[0].name,
                                placeOf(pair[0], scalar.offset),
                                spellScalar(scalar, loadScalar(scalar, expected)), pair[1].name,
                                spellScalar(scalar, loadScalar(scalar, found)));
    }
    if (wrong == 0)
        return std::nullopt;
    return fmt::format("{} ({} of {} values differ)", first, wrong, pair[0].valueCount());
}

double rootMeanSquare(const Subject& subject, const std::byte* one, const std::byte* other) {
    Number sum = 0;
    for (uint64_t index = 0; index < subject.valueCount(); ++index) {
        const Scalar scalar = subject.type.scalarAt(index);
        const Number difference = loadScalar(scalar, one) - loadScalar(scalar, other);
        sum += difference * difference;
    }
    return std::sqrt(static_cast<double>(sum / subject.valueCount()));
}

// The earth mover's distance between two histograms on a line is the area between their running sums.
double histogramDistance(const Subject& subject, const std::byte* one, const std::byte* other) {
    constexpr size_t bins = 256;
    const uint64_t texels = subject.size / subject.type.stride;
    double greatest = 0;
    for (const Scalar& channel : subject.type.scalars) {
        std::array<int64_t, bins> surplus{};
        for (uint64_t offset = channel.offset; offset < subject.size; offset += subject.type.stride) {
            ++surplus[std::to_integer<size_t>(one[offset])];
            --surplus[std::to_integer<size_t>(other[offset])];
        }
        int64_t carried = 0;
        double work = 0;
        for (const int64_t count : surplus)
            work += std::abs(carried += count);
        greatest = std::max(greatest, work / texels / bins);
    }
    return greatest;
}

Complaint checkPair(const BufferComparison& comparison, const std::array<Subject, 2>& pair,
                    const Contents& contents) {
    if (comparison.measure == BufferComparison::Measure::Equality)
        return checkEquality(pair, contents);
    const bool isMean = comparison.measure == BufferComparison::Measure::RootMeanSquare;
    const double distance = (isMean ? rootMeanSquare : histogramDistance)(pair[0], pair[0].bytesIn(contents),
                                                                          pair[1].bytesIn(contents));
    if (distance <= comparison.tolerance)
        return std::nullopt;
    return fmt::format("{} and {}: expected a {} of at most {}, found {:.6g}", pair[0].name, pair[1].name,
                       isMean ? "root mean square error" : "distance between histograms",
                       comparison.tolerance, distance);
}

} // namespace

Expectation expectationOf(const ValueProbe& probe, const Script& script, Storage& storage) {
    Subject subject = subjectOf(probe.buffer, script, storage);
    subject.type = probe.type.value_or(subject.type);
    return {.resources = {subject.resource}, .check = [probe, subject](const Contents& contents) {
                return checkValues(probe, subject, subject.bytesIn(contents));
            }};
}

Expectation expectationOf(const PixelProbe& probe, const Script& script, Storage& storage) {
    Subject subject = subjectOf(probe.buffer, script, storage);
    if (subject.type.format == VK_FORMAT_UNDEFINED ||
        formatInfo(subject.type.format).blockBytes != subject.type.stride)
        fail("bad-input", "the elements of '{}' are not pixels", subject.name);
    if (subject.shape.width == 0)
        subject.shape.width = subject.size / subject.type.stride;
    return {.resources = {subject.resource}, .check = [probe, subject](const Contents& contents) {
                return checkPixels(probe, subject, contents.at(subject.resource));
            }};
}

Expectation expectationOf(const BufferComparison& comparison, const Script& script, Storage& storage) {
    const std::array pair{subjectOf(comparison.buffers[0], script, storage),
                          subjectOf(comparison.buffers[1], script, storage)};
    const auto& [one, other] = pair;
    if (one.type.scalars != other.type.scalars || one.type.stride != other.type.stride)
        fail("bad-input", "'{}' and '{}' hold different types", one.name, other.name);
    if (one.size != other.size)
        fail("bad-input", "'{}' has {} bytes, but '{}' has {}", one.name, one.size, other.name, other.size);
    if (comparison.measure == BufferComparison::Measure::HistogramDistance &&
        one.type.scalars != texelType(VK_FORMAT_R8G8B8A8_UNORM).scalars)
        fail("bad-input", "only the histograms of four unsigned 8-bit channels can be compared");
    return {.resources = {one.resource, other.resource},
            .check = [comparison, pair](const Contents& contents) {
                return checkPair(comparison, pair, contents);
            }};
}

} // namespace reticle::amber
