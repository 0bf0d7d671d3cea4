#include "frontend/project/expectations.h"

#include "base/texel/picture.h"

#include <fmt/format.h>

#include <cmath>

namespace reticle::project {
namespace {

using Complaint = std::optional<std::string>;

constexpr Number floatTolerance = 0.001;

// With no tolerance given, a float may be off by a thousandth, or by a thousandth of itself.
bool agrees(Number expected, Number found, std::optional<Number> tolerance) {
    if (!std::isfinite(expected) || !std::isfinite(found))
        return expected == found || (std::isnan(expected) && std::isnan(found));
    return std::abs(expected - found) <=
           tolerance.value_or(floatTolerance * std::max<Number>(1, std::abs(expected)));
}

std::optional<Number> toleranceFor(const ExpectSpec& spec, const FormatInfo& format) {
    if (spec.tolerance)
        return spec.tolerance;
    if (format.kind == NumericKind::Sfloat || format.kind == NumericKind::Ufloat)
        return std::nullopt;
    // One unit, and a little for its rounding.
    return format.isInteger() ? 0 : std::max(floatTolerance, 1.01 / (std::ldexp(1.0L, format.bits[0]) - 1));
}

Complaint checkArea(const ExpectSpec& spec, const Resource& image, const Blob& bytes) {
    const Picture picture{image.image->width, image.image->height, image.image->format, bytes};
    const auto [left, top, width, height] =
        spec.area.value_or(std::array{0U, 0U, picture.width, picture.height});
    if (left + width > picture.width || top + height > picture.height)
        return fmt::format("{} is {}x{}, so the {}x{} pixels from {},{} do not lie within it", image.label,
                           picture.width, picture.height, width, height, left, top);
    const std::optional<Number> tolerance = toleranceFor(spec, formatInfo(picture.format));
    std::string first;
    size_t wrong = 0;
    for (uint32_t y = top; y < top + height; ++y) {
        for (uint32_t x = left; x < left + width; ++x) {
            const std::array<double, 4> pixel =
                pixelAt(picture, x, image.bottomUp ? picture.height - 1 - y : y);
            const std::span found = std::span(pixel).first(spec.values.size());
            if (!std::ranges::equal(
                    spec.values, found,
                    [&](Number one, Number other) { return agrees(one, other, tolerance); }) &&
                wrong++ == 0)
                first = fmt::format("{} at pixel {},{}: expected {:.6g}, found {:.6g}", image.label, x, y,
                                    fmt::join(spec.values, " "), fmt::join(found, " "));
        }
    }
    return wrong == 0 ? Complaint() : fmt::format("{} ({} of {} pixels wrong)", first, wrong, width * height);
}

Complaint checkNumbers(const ExpectSpec& spec, const Scalar& type, const std::string& label,
                       const Blob& bytes) {
    const size_t count = bytes.size() / type.bytes;
    if (spec.index + spec.values.size() > count)
        return fmt::format("{} has {} values, so there is none at index {}", label, count,
                           spec.index + spec.values.size() - 1);
    const std::optional<Number> tolerance =
        spec.tolerance || type.kind == Scalar::Kind::Float ? std::optional<Number>(spec.tolerance) : 0;
    std::string first;
    size_t wrong = 0;
    for (size_t i = 0; i < spec.values.size(); ++i) {
        const Number found = loadScalar(type, &bytes.bytes()[(spec.index + i) * type.bytes]);
        if (!agrees(spec.values[i], found, tolerance) && wrong++ == 0)
            first = fmt::format("{} at index {}: expected {}, found {}", label, spec.index + i,
                                spellScalar(type, spec.values[i]), spellScalar(type, found));
    }
    return wrong == 0 ? Complaint()
                      : fmt::format("{} ({} of {} values wrong)", first, wrong, spec.values.size());
}

} // namespace

Expectation expectationOf(const Description& project, const ExpectSpec& spec, const Frame& frame,
                          ResourceId id) {
    const Resource& resource = frame[id];
    Expectation expectation{project.file.name, spec.line, frame.commands.size(), {id}};
    if (!resource.image) {
        if (spec.area)
            project.fail(spec.line, "'{}' is a buffer, so it takes an 'index' and has no pixels",
                         resource.label);
        const Scalar type = spec.type.value_or(
            project.buffers.at(resource.label).type.value_or(Scalar{Scalar::Kind::Float, 4}));
        expectation.check = [spec, type, id, label = resource.label](const auto& contents) {
            return checkNumbers(spec, type, label, contents.at(id));
        };
        return expectation;
    }
    if (spec.values.size() > 4 || spec.type || spec.index != 0)
        project.fail(spec.line,
                     "'{}' is an image, so it takes a 'pixel' or an 'area', and up to four numbers",
                     resource.label);
    if (resource.image->samples > 1)
        project.fail(spec.line, "'{}' has several samples a pixel, and cannot be checked", resource.label);
    expectation.check = [spec, resource, id](const auto& contents) {
        return checkArea(spec, resource, contents.at(id));
    };
    return expectation;
}

} // namespace reticle::project
