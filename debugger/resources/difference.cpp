#include "debugger/resources/difference.h"

#include "base/overloaded.h"
#include "debugger/resources/rendering.h"
#include "debugger/resources/texel_value.h"
#include "debugger/variables/read_value.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace reticle {
namespace {

double numberOf(const Value::Scalar& scalar) {
    return std::visit(Overloaded{[](std::monostate) { return 0.0; }, [](const std::string&) { return 0.0; },
                                 [](auto number) { return static_cast<double>(number); }},
                      scalar);
}

// As it is stored, so that one unit means the same at any brightness.
double encodedSrgb(double linear) {
    return linear <= 0.0031308 ? linear * 12.92 : 1.055 * std::pow(linear, 1 / 2.4) - 0.055;
}

Value::Scalar scalarAt(const std::byte* bytes, const Type& type, uint64_t size) {
    uint64_t bits = 0;
    std::memcpy(&bits, bytes, size);
    return scalarFromBits(type, bits);
}

} // namespace

double floatError(double gpu, double emulator, double tolerance) {
    if (gpu == emulator || (std::isnan(gpu) && std::isnan(emulator)))
        return 0;
    if (!std::isfinite(gpu) || !std::isfinite(emulator))
        return INFINITY;
    const double error = std::abs(gpu - emulator) / std::max({1.0, std::abs(gpu), std::abs(emulator)});
    return error > tolerance ? error : 0;
}

double DifferenceCounter::texelError(const FormatInfo& format, const Texel& gpu,
                                     const Texel& emulator) const {
    double worst = 0;
    for (size_t channel = 0; channel < gpu.size(); ++channel) {
        if (gpu[channel] == emulator[channel])
            continue;
        std::array<double, 2> both{std::bit_cast<float>(gpu[channel]),
                                   std::bit_cast<float>(emulator[channel])};
        if (format.isInteger() || (format.hasStencil && channel == 1)) {
            worst = std::max(
                worst, std::abs(static_cast<double>(static_cast<int32_t>(gpu[channel] - emulator[channel]))));
        } else if (!format.hasDepth &&
                   (format.kind == NumericKind::Unorm || format.kind == NumericKind::Snorm ||
                    format.kind == NumericKind::Srgb)) {
            if (format.kind == NumericKind::Srgb && channel < 3)
                both = {encodedSrgb(both[0]), encodedSrgb(both[1])};
            const double units =
                std::exp2(format.bits[channel] - (format.kind == NumericKind::Snorm ? 1 : 0)) - 1;
            if (const double error = std::abs(both[0] - both[1]); error * units > 1.5)
                worst = std::max(worst, error);
        } else {
            worst = std::max(worst, floatError(both[0], both[1], tolerance_));
        }
    }
    return worst;
}

Value valueAtSpot(const Resource& resource, const Blob& contents, const DifferenceCounter::Spot& spot,
                  std::string name) {
    const std::byte* const bytes = &contents.bytes()[spot.offset];
    if (spot.type != nullptr)
        return {.name = std::move(name),
                .type = toString(*spot.type),
                .scalar = scalarAt(bytes, *spot.type, spot.size)};
    const FormatInfo& format = formatInfo(resource.image->format);
    return texelValue(std::move(name), format, decodeTexel(format, bytes));
}

bool DifferenceCounter::count(double error, uint64_t offset, const Spot& spot) {
    ++result_.compared;
    if (error == 0)
        return false;
    ++result_.different;
    offsets_.push_back(offset);
    if (error <= worstError_)
        return false;
    worstError_ = error;
    worstSpot_ = spot;
    return true;
}

void DifferenceCounter::addImage(const Resource& resource, const Blob& gpu, const Blob& emulator,
                                 uint32_t level) {
    const ImageShape& shape = *resource.image;
    const FormatInfo& format = formatInfo(shape.format);
    const LevelLayout layout = levelLayout(shape, level);
    const uint64_t pixelBytes = uint64_t{format.blockBytes} * shape.samples;
    const Sides sides{gpu.bytes().data(), emulator.bytes().data()};
    std::optional<uint64_t> worstPixel;
    for (uint64_t pixel = 0; pixel < layout.layerPitch * shape.layers / pixelBytes; ++pixel) {
        const uint64_t first = layout.offset + pixel * pixelBytes;
        double error = 0;
        Spot spot{first, format.blockBytes};
        for (uint64_t at = first; at < first + pixelBytes; at += format.blockBytes) {
            if (std::memcmp(sides[0] + at, sides[1] + at, format.blockBytes) == 0)
                continue;
            const double own =
                texelError(format, decodeTexel(format, sides[0] + at), decodeTexel(format, sides[1] + at));
            spot.offset = own > error ? at : spot.offset;
            error = std::max(error, own);
        }
        if (count(error, first, spot))
            worstPixel = pixel;
    }
    if (!worstPixel)
        return;
    const uint64_t row = *worstPixel / layout.width;
    result_.worst = {.resource = resource.label,
                     .pixel = std::array{static_cast<uint32_t>(*worstPixel % layout.width),
                                         flippedRow(resource, layout.height, row % layout.height)},
                     .level = level,
                     .layer = static_cast<uint32_t>(row / layout.height),
                     .gpu = valueAtSpot(resource, gpu, worstSpot_, resource.label),
                     .emulator = valueAtSpot(resource, emulator, worstSpot_, resource.label)};
}

bool DifferenceCounter::addNumber(const Location& location, Sides sides) {
    const Spot spot{location.offset, location.bytes(), location.type};
    if (std::memcmp(sides[0] + spot.offset, sides[1] + spot.offset, spot.size) == 0)
        return count(0, spot.offset, spot);
    const double gpu = numberOf(scalarAt(sides[0] + spot.offset, *spot.type, spot.size));
    const double emulator = numberOf(scalarAt(sides[1] + spot.offset, *spot.type, spot.size));
    return count(spot.type->kind == Type::Kind::Float ? floatError(gpu, emulator, tolerance_)
                                                      : std::max(1.0, std::abs(gpu - emulator)),
                 spot.offset, spot);
}

void DifferenceCounter::addBuffer(const Resource& resource, const BufferLayout& layout, const Blob& gpu,
                                  const Blob& emulator) {
    const Sides sides{gpu.bytes().data(), emulator.bytes().data()};
    uint64_t element = 0;
    std::optional<uint64_t> worstElement;
    forEachNumber(layout, [&](const Location& location) {
        if (addNumber(location, sides))
            worstElement = element;
        ++element;
    });
    if (!worstElement)
        return;
    const std::string name = pathAt(layout, worstSpot_.offset);
    result_.worst = {.resource = resource.label,
                     .element = worstElement,
                     .gpu = valueAtSpot(resource, gpu, worstSpot_, name),
                     .emulator = valueAtSpot(resource, emulator, worstSpot_, name)};
}

void DifferenceCounter::addWords(const Resource& resource, const std::vector<bool>& isFloat, const Blob& gpu,
                                 const Blob& emulator) {
    const Sides sides{gpu.bytes().data(), emulator.bytes().data()};
    if (std::memcmp(sides[0], sides[1], resource.size) == 0) {
        result_.compared += resource.size / 4;
        return;
    }
    const std::array types{&uintType(), &floatType()};
    std::optional<uint64_t> worstWord;
    for (uint64_t word = 0; word < resource.size / 4; ++word)
        if (addNumber({.type = types[word < isFloat.size() && isFloat[word] ? 1 : 0], .offset = 4 * word},
                      sides))
            worstWord = word;
    if (!worstWord)
        return;
    const std::string name = fmt::format("{}[{}]", resource.label, *worstWord);
    result_.worst = {.resource = resource.label,
                     .element = worstWord,
                     .gpu = valueAtSpot(resource, gpu, worstSpot_, name),
                     .emulator = valueAtSpot(resource, emulator, worstSpot_, name)};
}

} // namespace reticle
