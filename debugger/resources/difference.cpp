#include "debugger/resources/difference.h"

#include "base/overloaded.h"
#include "debugger/resources/rendering.h"
#include "debugger/resources/texel_value.h"
#include "debugger/variables/read_value.h"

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

} // namespace

double DifferenceCounter::floatError(double gpu, double emulator) const {
    if (gpu == emulator || (std::isnan(gpu) && std::isnan(emulator)))
        return 0;
    if (!std::isfinite(gpu) || !std::isfinite(emulator))
        return INFINITY;
    const double error = std::abs(gpu - emulator) / std::max({1.0, std::abs(gpu), std::abs(emulator)});
    return error > tolerance_ ? error : 0;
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
        } else if (format.kind == NumericKind::Unorm || format.kind == NumericKind::Snorm ||
                   format.kind == NumericKind::Srgb) {
            if (format.kind == NumericKind::Srgb && channel < 3)
                both = {encodedSrgb(both[0]), encodedSrgb(both[1])};
            const double units =
                std::exp2(format.bits[channel] - (format.kind == NumericKind::Snorm ? 1 : 0)) - 1;
            if (const double error = std::abs(both[0] - both[1]); error * units > 1.5)
                worst = std::max(worst, error);
        } else {
            worst = std::max(worst, floatError(both[0], both[1]));
        }
    }
    return worst;
}

bool DifferenceCounter::count(double error) {
    ++result_.compared;
    result_.different += error > 0 ? 1 : 0;
    const bool isWorst = error > worstError_;
    worstError_ = std::max(worstError_, error);
    return isWorst;
}

void DifferenceCounter::addImage(const Resource& resource, const Blob& gpu, const Blob& emulator) {
    for (uint32_t layer = 0; layer < resource.image->layers * resource.image->depth; ++layer) {
        const Picture fromGpu = pictureOf(resource, gpu, {.layer = layer});
        const Picture fromEmulator = pictureOf(resource, emulator, {.layer = layer});
        const FormatInfo& format = formatInfo(fromGpu.format);
        const std::array bytes{fromGpu.bytes.bytes(), fromEmulator.bytes.bytes()};
        for (uint32_t pixel = 0; pixel < fromGpu.width * fromGpu.height; ++pixel) {
            const Texel a = decodeTexel(format, &bytes[0][size_t{pixel} * format.blockBytes]);
            const Texel b = decodeTexel(format, &bytes[1][size_t{pixel} * format.blockBytes]);
            if (count(texelError(format, a, b)))
                result_.worst = {.resource = resource.label,
                                 .pixel = std::array{pixel % fromGpu.width, pixel / fromGpu.width},
                                 .gpu = wordsValue(resource.label, format.kind, a),
                                 .emulator = wordsValue(resource.label, format.kind, b)};
        }
    }
}

void DifferenceCounter::addBuffer(const Resource& resource, const std::optional<BufferLayout>& layout,
                                  const Blob& gpu, const Blob& emulator) {
    const std::array bytes{gpu.bytes(), emulator.bytes()};
    uint64_t element = 0;
    std::optional<uint64_t> worstOffset;
    const auto compareNumber = [&](const Location& location) {
        std::array<uint64_t, 2> bits{};
        for (size_t side = 0; side < bits.size(); ++side)
            std::memcpy(&bits[side], &bytes[side][location.offset], location.bytes());
        const Value::Scalar a = scalarFromBits(*location.type, bits[0]);
        const Value::Scalar b = scalarFromBits(*location.type, bits[1]);
        const double integerError =
            bits[0] == bits[1] ? 0 : std::max(1.0, std::abs(numberOf(a) - numberOf(b)));
        if (count(location.type->kind == Type::Kind::Float ? floatError(numberOf(a), numberOf(b))
                                                           : integerError)) {
            const std::string type = toString(*location.type);
            result_.worst = {.resource = resource.label,
                             .element = element,
                             .gpu = {.type = type, .scalar = a},
                             .emulator = {.type = type, .scalar = b}};
            worstOffset = location.offset;
        }
        ++element;
    };
    if (layout)
        forEachNumber(*layout, compareNumber);
    for (uint64_t offset = 0; !layout && offset + 4 <= resource.size; offset += 4)
        compareNumber({.type = &uintType(), .offset = offset});
    if (worstOffset)
        result_.worst->gpu.name = result_.worst->emulator.name =
            layout ? pathAt(*layout, *worstOffset) : fmt::format("{}[{}]", resource.label, *worstOffset / 4);
}

} // namespace reticle
