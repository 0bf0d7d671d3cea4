#include "debugger/statistics/ranges.h"

#include "base/texel/half.h"
#include "debugger/resources/rendering.h"
#include "frame/extents.h"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace reticle {
namespace {

enum class Finiteness : uint8_t { Finite, Nan, Infinite };

// It keeps the type of the numbers, so that the ends of a range are exact.
class RangeTally {
public:
    template <class Number>
    Finiteness add(Number number) {
        ++range_.count;
        if constexpr (std::is_floating_point_v<Number>) {
            if (!std::isfinite(number)) {
                ++(std::isnan(number) ? range_.nans : range_.infinities);
                return std::isnan(number) ? Finiteness::Nan : Finiteness::Infinite;
            }
        }
        sum_ += static_cast<double>(number);
        if (Number* const least = std::get_if<Number>(&range_.least.scalar)) {
            Number& most = std::get<Number>(range_.most.scalar);
            *least = std::min(*least, number);
            most = std::max(most, number);
        } else {
            range_.least.scalar = range_.most.scalar = number;
        }
        return Finiteness::Finite;
    }

    Finiteness addBits(Type::Kind kind, uint32_t width, uint64_t bits) {
        const auto low = static_cast<uint32_t>(bits);
        if (kind == Type::Kind::Float)
            return width == 64 ? add(std::bit_cast<double>(bits))
                               : add(width == 16 ? halfToFloat(low) : std::bit_cast<float>(low));
        if (kind != Type::Kind::Signed)
            return width == 64 ? add(bits) : add(low);
        return width == 64 ? add(static_cast<int64_t>(bits))
                           : add(static_cast<int32_t>(low << (32 - width)) >> (32 - width));
    }

    Finiteness addChannel(const FormatInfo& format, const Texel& texel, size_t channel) {
        const bool isStencil = format.hasStencil && channel == (format.hasDepth ? 1 : 0);
        const Type::Kind kind = isStencil || format.kind == NumericKind::Uint ? Type::Kind::Unsigned
                                : format.kind == NumericKind::Sint            ? Type::Kind::Signed
                                                                              : Type::Kind::Float;
        return format.bits[0] == 64
                   ? addBits(kind, 64, texel[2 * channel] | uint64_t{texel[2 * channel + 1]} << 32)
                   : addBits(kind, 32, texel[channel]);
    }

    NumberRange take(std::string name, std::string type) {
        range_.name = std::move(name);
        range_.type = std::move(type);
        range_.mean =
            sum_ / static_cast<double>(std::max<uint64_t>(range_.count - range_.nans - range_.infinities, 1));
        return std::move(range_);
    }

private:
    NumberRange range_;
    double sum_ = 0;
};

size_t channelsIn(const FormatInfo& format) {
    return std::min(format.channels, format.bits[0] == 64 ? 2U : 4U);
}

class ImageTally {
public:
    ImageTally(const Resource& resource, size_t limit)
        : resource_(resource), format_(formatInfo(resource.image->format)), limit_(limit),
          channels_(channelsIn(format_)) {}

    void add(const Picture& picture, const ImagePart& part, const Progress& progress) {
        const FormatInfo& format = formatInfo(picture.format);
        const std::byte* bytes = picture.bytes.bytes().data();
        for (uint32_t y = 0; y < picture.height; ++y) {
            progress.throwIfCancelled();
            for (uint32_t x = 0; x < picture.width; ++x, bytes += format.blockBytes) {
                const Texel texel = decodeTexel(format, bytes);
                std::array<bool, 3> has{};
                for (size_t channel = 0; channel < channels_.size(); ++channel)
                    has[static_cast<size_t>(channels_[channel].addChannel(format, texel, channel))] = true;
                if (has[static_cast<size_t>(Finiteness::Nan)])
                    note(stats_.nans, x, y, part);
                if (has[static_cast<size_t>(Finiteness::Infinite)])
                    note(stats_.infinities, x, y, part);
            }
        }
    }

    ResourceStats take() {
        stats_.resource = resource_.label;
        for (size_t channel = 0; channel < channels_.size(); ++channel) {
            const std::string name = format_.hasDepth && channel == 0 ? "depth"
                                     : format_.hasStencil             ? "stencil"
                                                                      : std::string(1, "rgba"[channel]);
            stats_.ranges.push_back(channels_[channel].take(name, std::string(format_.name)));
        }
        return std::move(stats_);
    }

private:
    void note(NonFinitePlaces& found, uint32_t x, uint32_t y, const ImagePart& part) const {
        if (found.count++ < limit_)
            found.first.push_back({std::array{x, y}, part});
    }

    const Resource& resource_;
    const FormatInfo& format_;
    size_t limit_;
    std::vector<RangeTally> channels_;
    ResourceStats stats_;
};

ResourceStats statsOfImage(const StatsSubject& subject, size_t limit, const Progress& progress) {
    const Resource& resource = subject.frame[subject.access.resource];
    const ImageShape& shape = *resource.image;
    const std::optional<ImageView> view = subject.access.isAttachment
                                              ? std::optional(spelledOut(subject.frame, *subject.access.view))
                                              : std::nullopt;
    ImageTally tally(resource, limit);
    for (uint32_t level = 0; level < shape.levels; ++level)
        for (uint32_t layer = 0; layer < shape.layers * levelLayout(shape, level).depth; ++layer) {
            if (view && (level != view->baseLevel || layer - view->baseLayer >= view->layers))
                continue;
            for (uint32_t sample = 0; sample < shape.samples; ++sample)
                tally.add(pictureOf(resource, subject.contents, {level, layer, sample}),
                          {level, layer, sample}, progress);
        }
    return tally.take();
}

template <class Visit>
void forEachOffset(std::span<const NumberSeries::Axis> axes, uint64_t offset, const Visit& visit) {
    if (axes.empty()) {
        visit(offset);
        return;
    }
    for (uint64_t index = 0; index < axes[0].count; ++index, offset += axes[0].stride) {
        if (axes.size() == 1)
            visit(offset);
        else
            forEachOffset(axes.subspan(1), offset, visit);
    }
}

// The command's own view, or else those of the nearest commands: first the ones that wrote the buffer, the
// latest first, then the ones that read it. Many arrays may lie side by side in it.
std::vector<TypedRange> rangesToRead(const StatsSubject& subject, EmulatedReplay& emulator) {
    const Frame& frame = subject.frame;
    const ResourceId buffer = subject.access.resource;
    const BufferRange bound = subject.access.range.value_or(BufferRange{buffer});
    const TypedRange whole{buffer, bound.offset, bound.offset + sizeOf(frame, bound)};
    std::vector<TypedRange> chosen;
    const auto choose = [&](size_t command, bool wantsWritten) {
        if (std::ranges::count(accessesOf(frame, command), buffer, &Access::resource) == 0)
            return;
        for (TypedRange& range : typedRangesOf(frame, command, emulator))
            if (range.overlaps(whole) && (range.isWritten || !wantsWritten) &&
                std::ranges::none_of(chosen, [&](const TypedRange& other) { return other.overlaps(range); }))
                chosen.push_back(std::move(range));
    };
    for (const bool wantsWritten : {true, false})
        if (subject.command)
            choose(*subject.command, wantsWritten);
    if (!chosen.empty())
        return chosen;
    for (const bool wantsWritten : {true, false})
        for (size_t command = subject.end; command-- > 0;)
            choose(command, wantsWritten);
    for (size_t command = subject.end; command < frame.commands.size(); ++command)
        choose(command, false);
    if (chosen.empty() && whole.end - whole.start >= 4)
        chosen.emplace_back(whole).series.push_back(
            {"words[]", "uint", whole.start, {{(whole.end - whole.start) / 4, 4}}, &uintType()});
    std::ranges::sort(chosen, {}, &TypedRange::start);
    return chosen;
}

ResourceStats statsOfBuffer(const StatsSubject& subject, size_t limit, EmulatedReplay& emulator,
                            const Progress& progress) {
    ResourceStats stats{subject.frame[subject.access.resource].label};
    const std::byte* const bytes = subject.contents.bytes().data();
    std::array<std::map<uint64_t, std::string>, 3> places; // By Finiteness, then offset.
    const std::vector<TypedRange> ranges = rangesToRead(subject, emulator);
    for (const TypedRange& range : ranges)
        for (const NumberSeries& series : range.series) {
            const std::string suffix = ranges.size() > 1 ? fmt::format(" from byte {}", range.start) : "";
            RangeTally tally;
            uint64_t visited = 0;
            std::array<size_t, 3> named{};
            const auto note = [&](Finiteness finiteness, uint64_t offset) {
                const auto kind = static_cast<size_t>(finiteness);
                if (finiteness != Finiteness::Finite && named[kind]++ < limit)
                    places[kind].emplace(offset, series.nameAt(offset).value_or(series.name) + suffix);
            };
            forEachOffset(series.axes, series.offset, [&](uint64_t offset) {
                if (++visited % 65536 == 0)
                    progress.throwIfCancelled();
                if (series.packed != nullptr) {
                    const Texel texel = decodeTexel(*series.packed, bytes + offset);
                    for (size_t channel = 0; channel < channelsIn(*series.packed); ++channel)
                        note(tally.addChannel(*series.packed, texel, channel), offset);
                    return;
                }
                uint64_t bits = 0;
                std::memcpy(&bits, bytes + offset, series.scalar->bits / 8);
                note(tally.addBits(series.scalar->kind, series.scalar->bits, bits), offset);
            });
            const NumberRange& added =
                stats.ranges.emplace_back(tally.take(series.name + suffix, series.type));
            stats.nans.count += added.nans;
            stats.infinities.count += added.infinities;
        }
    for (const Finiteness kind : {Finiteness::Nan, Finiteness::Infinite}) {
        NonFinitePlaces& found = kind == Finiteness::Nan ? stats.nans : stats.infinities;
        for (const auto& [offset, name] : places[static_cast<size_t>(kind)])
            if (found.first.size() < limit)
                found.first.push_back({.element = name});
    }
    return stats;
}

} // namespace

ResourceStats statsOf(const StatsSubject& subject, size_t limit, EmulatedReplay& emulator,
                      Progress& progress) {
    const size_t most = limit == 0 ? SIZE_MAX : limit;
    return subject.frame[subject.access.resource].image ? statsOfImage(subject, most, progress)
                                                        : statsOfBuffer(subject, most, emulator, progress);
}

} // namespace reticle
