// Probes of indexes, and of the floats that enter or leave a shader.
#include "interpreter/probing/probing.h"
#include "interpreter/semantics/arithmetic.h"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

namespace reticle {
namespace {

// The largest number that every float format holds.
constexpr double largestEverywhere = 64512;

bool isUsersName(const std::string& name) {
    return !name.empty() && name.find("reticle_") == std::string::npos;
}

// Its name with "{}" for each index, which are added to `details`.
std::string spelling(const Pointer& pointer, std::vector<Rvalue>& details) {
    if (!pointer.name || !isUsersName(*pointer.name))
        return {};
    std::string name = *pointer.name;
    size_t at = 0;
    for (const Word index : pointer.indexes) {
        if ((at = name.find("[]", at)) == std::string::npos)
            break;
        name.insert(at + 1, "{}");
        details.push_back({pointer.place.builder, &intType(), {index}});
    }
    return name;
}

Rvalue exceeds(const Rvalue& number, double limit) {
    const uint32_t bits = number.type->bits;
    const double largest = bits == 16   ? 65504
                           : bits == 32 ? std::numeric_limits<float>::max()
                                        : std::numeric_limits<double>::max();
    return ~lessOrEqual(absolute(number), numberLike(number, std::min(limit, largest)));
}

Rvalue isNotFinite(const Rvalue& number) {
    return exceeds(number, std::numeric_limits<double>::infinity());
}

// Replaces each float in a value by what `map` makes of it, its location and the rest of its name.
template <class Map>
void mapFloats(Builder& builder, std::span<Word> words, const Location& location, const std::string& path,
               const Map& map) {
    const Type& type = *location.type;
    if (type.kind == Type::Kind::Float) {
        const Rvalue number{&builder, &type, {words.begin(), words.begin() + type.words}};
        std::ranges::copy(map(number, location, path).words, words.begin());
    }
    for (uint32_t index = 0; type.hasParts() && type.words != 0 && index < type.partCount(); ++index) {
        const std::string step = type.kind == Type::Kind::Struct ? "." + type.members[index].name
                                 : type.kind == Type::Kind::Vector && index < 4
                                     ? std::string{'.', "xyzw"[index]}
                                     : fmt::format("[{}]", index);
        mapFloats(builder, words.subspan(type.firstWordOf(index)), location.part(index), path + step, map);
    }
}

Rvalue probeLeaving(Rvalue value, double limit) {
    mapFloats(*value.builder, value.words, {.type = value.type}, {},
              [&](const Rvalue& number, const Location&, const std::string&) {
                  return probed(number, exceeds(number, limit), {Probe::Kind::Stored});
              });
    return value;
}

bool isAmong(const Location& location, const std::vector<StageWord>& words) {
    return location.space == Space::Registers && std::ranges::any_of(words, [&](const StageWord& word) {
               return word.slot == location.offset / 4;
           });
}

bool mustBeSet(const StageWord& output) {
    return !output.builtIn || output.builtIn == spv::BuiltInPosition ||
           output.builtIn == spv::BuiltInFragDepth || output.builtIn == spv::BuiltInSampleMask ||
           output.builtIn == spv::BuiltInFragStencilRefEXT;
}

} // namespace

void nameVariable(Lowering& lowering, const Pointer& variable) {
    const Location& location = variable.place.location;
    if (lowering.builder.probes() && location.space == Space::Registers &&
        isUsersName(variable.name.value_or("")))
        lowering.builder.probes()->variables[location.offset / 4] = {*variable.name, location.type};
}

Rvalue probeIndex(Lowering& lowering, const Pointer& array, const Rvalue& index) {
    const Location& location = array.place.location;
    const Type& type = *location.type;
    if (!isProbing(lowering) || type.kind == Type::Kind::Struct || !index.type->isInteger())
        return index;
    // How far a buffer's last array goes is known only when it is accessed. Before runtime arrays, that was
    // declared with one element.
    const bool isInBuffer = location.space == Space::Storage || location.space == Space::Uniform ||
                            location.space == Space::Address;
    const bool isOpen =
        type.kind == Type::Kind::RuntimeArray || (isInBuffer && type.isArray() && type.count == 1);
    if (isOpen && location.space == Space::Address)
        return index;
    const Rvalue number = withSign(widen(withSign(index, Type::Kind::Signed)), Type::Kind::Unsigned);
    const Rvalue fault = lessOrEqual(
        numberLike(number, isOpen ? outOfBounds / std::max(location.stride(), 1U) : type.count), number);
    std::vector<Rvalue> details{index};
    const std::string name = spelling(array, details);
    const char* const unit = type.isArray()                    ? "element"
                             : type.kind == Type::Kind::Matrix ? "column"
                                                               : "component";
    const std::string size =
        isOpen ? "" : fmt::format(", which has {} {}{}", type.count, unit, type.count == 1 ? "" : "s");
    const std::string subject = !name.empty()    ? fmt::format("'{}'", name)
                                : type.isArray() ? "the array"
                                                 : "the " + toString(type);
    return probed(index, fault,
                  {Probe::Kind::OutOfBounds, fmt::format("index {{}} is outside {}{}", subject, size)},
                  details);
}

Rvalue probeLoaded(Lowering& lowering, const Pointer& source, Rvalue value) {
    const Location& location = source.place.location;
    if (!isProbing(lowering) || location.space == Space::Shared || location.space == Space::Descriptors)
        return value;
    const bool isAttribute = lowering.options.stage == spv::ExecutionModelVertex &&
                             isAmong(location, lowering.program.interface.inputs);
    if (location.space == Space::Registers && !isAttribute)
        return value;
    std::vector<Rvalue> details;
    const std::string name = spelling(source, details);
    mapFloats(lowering.builder, value.words, location, name,
              [&](const Rvalue& number, const Location& where, const std::string& path) {
                  Probe probe{.kind = isAttribute ? Probe::Kind::Attribute : Probe::Kind::Loaded,
                              .text = name.empty() ? "" : path,
                              .space = location.space};
                  if (isAttribute)
                      return probed(number, isNotFinite(number), std::move(probe), details);
                  Place place = source.place;
                  place.location = where;
                  return probed(number, isNotFinite(number), std::move(probe), details, addressOf(place));
              });
    return value;
}

Rvalue probeStored(Lowering& lowering, const Pointer& target, Rvalue value) {
    const Location& location = target.place.location;
    if (!isProbing(lowering))
        return value;
    const spv::ExecutionModel stage = lowering.options.stage;
    const bool isOutput = stage != spv::ExecutionModelTessellationControl &&
                          isAmong(location, lowering.program.interface.outputs);
    if (!isOutput && location.space != Space::Storage && location.space != Space::Address)
        return value;
    const bool isColor = isOutput && stage == spv::ExecutionModelFragment;
    return probeLeaving(std::move(value),
                        isColor ? largestEverywhere : std::numeric_limits<double>::infinity());
}

Rvalue probeTexelRead(Lowering& lowering, const Rvalue& image, Rvalue texel) {
    if (!isProbing(lowering))
        return texel;
    const std::array where{image.words.at(0), lowering.builder.constant(0)};
    mapFloats(lowering.builder, texel.words, {.type = texel.type}, {},
              [&](const Rvalue& number, const Location&, const std::string&) {
                  return probed(number, isNotFinite(number),
                                {.kind = Probe::Kind::Loaded, .space = Space::Texel}, {}, where);
              });
    return texel;
}

Rvalue probeTexelWritten(Lowering& lowering, Rvalue texel) {
    return isProbing(lowering) ? probeLeaving(std::move(texel), largestEverywhere) : texel;
}

void probeOutputs(Lowering& lowering) {
    if (!lowering.builder.probes() || lowering.options.stage == spv::ExecutionModelTessellationControl)
        return;
    const std::vector<StageWord>& outputs = lowering.program.interface.outputs;
    for (const StageWord& output : outputs) {
        if (!mustBeSet(output))
            continue;
        const bool isVector = std::ranges::any_of(outputs, [&](const StageWord& other) {
            return other.builtIn == output.builtIn && other.name == output.name &&
                   other.component != output.component;
        });
        const std::string component = isVector ? std::string{'.', "xyzw"[output.component % 4]} : "";
        const std::string name = isUsersName(output.name)                 ? output.name
                                 : output.builtIn == spv::BuiltInPosition ? "position"
                                                                          : "color";
        const Place place =
            placeAt(lowering.builder, {.type = &uintType(), .offset = uint64_t{output.slot} * 4});
        store(place, probed(load(place), fromBits(lowering.builder, boolType(), 0),
                            {Probe::Kind::UnsetOutput,
                             fmt::format("the output '{}{}' is never set", name, component)}));
    }
}

} // namespace reticle
