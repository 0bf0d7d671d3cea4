#include "base/error.h"
#include "debugger/expression/glsl_rules.h"
#include "interpreter/semantics/arithmetic.h"
#include "interpreter/semantics/images.h"

#include <algorithm>

namespace reticle {
namespace {

// The kernels would work on any components, and give a number where GLSL has none.
bool accepts(const BuiltInFunction& function, const Type& type) {
    const auto isOneOf = [&](std::initializer_list<std::string_view> names) {
        return std::ranges::find(names, function.name) != names.end();
    };
    if (!type.isNumeric())
        return false;
    if (type.kind == Type::Kind::Matrix)
        return isOneOf({"determinant", "inverse", "matrixCompMult", "transpose"});
    if (type.scalar().kind == Type::Kind::Bool)
        return isOneOf({"all", "any", "not", "equal", "notEqual", "mix"});
    return !isOneOf({"all", "any", "not"}) &&
           (function.takes != BuiltInFunction::Takes::Integers || type.scalar().isInteger());
}

void convertArguments(const BuiltInFunction& function, std::vector<Rvalue>& arguments) {
    using enum BuiltInFunction::Takes;
    for (const Rvalue& argument : arguments)
        if (!accepts(function, *argument.type))
            fail("type-error", "{} does not take {}", function.name, toString(*argument.type));
    if (function.takes == Floats || function.takes == AlikeNumbers)
        unifyKinds(arguments);
    for (Rvalue& argument : arguments)
        if (function.takes == Floats && argument.scalar().isInteger())
            argument = convert(argument, floatType());
}

// The arguments after the coordinate follow from the name: "textureLodOffset" takes a level, then an offset.
Rvalue callTextureFunction(const std::string& name, Arguments arguments) {
    size_t next = 0;
    const auto take = [&] {
        if (next == arguments.size())
            fail("type-error", "{} needs more arguments", name);
        return arguments[next++];
    };
    const auto takeIf = [&](bool wanted) { return wanted ? std::optional(take()) : std::nullopt; };
    const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };

    ImageAccess access{.image = take()};
    const ImageTraits& traits = access.image.type->image;
    if (name.ends_with("Size"))
        return imageSize(access.image, takeIf(next < arguments.size()));
    if (name == "textureQueryLevels")
        return imageFact(access.image, ImageLevels);
    access.coordinate = take();
    if (name == "textureQueryLod") {
        access.implicitLod = LodSource::Quad;
        return slice(filterImage(Opcode::QueryLod, access), 0, 2);
    }
    if (name == "texelFetch" || name == "imageLoad") {
        if (!access.coordinate.scalar().isInteger())
            fail("type-error", "{} takes integer coordinates, not {}", name,
                 toString(*access.coordinate.type));
        (traits.multisampled ? access.sample : access.lod) = takeIf(next < arguments.size());
        return readTexel(access);
    }
    const uint32_t given = access.coordinate.components();
    if (traits.depth)
        access.reference = has("Gather") ? take() : access.coordinate[has("Proj") ? 2 : given - 1];
    access.projective = has("Proj");
    if (access.projective)
        access.coordinate = generateVector(traits.coordinates() + 1, [&](uint32_t index) {
            return access.coordinate[index == traits.coordinates() ? given - 1 : index];
        });
    access.lod = takeIf(has("Lod"));
    access.dx = takeIf(has("Grad"));
    access.dy = takeIf(has("Grad"));
    access.offset = takeIf(has("Offset"));
    (has("Gather") ? access.component : access.bias) = takeIf(next < arguments.size());
    if (next < arguments.size())
        fail("type-error", "{} has too many arguments", name);
    if (has("Gather"))
        return filterImage(Opcode::Gather, access);
    access.implicitLod = access.lod || access.dx ? LodSource::None : LodSource::Quad;
    const Rvalue texel = filterImage(Opcode::Sample, access);
    return traits.depth ? texel[0] : texel;
}

} // namespace

std::optional<Rvalue> callFunction(const std::string& name, std::vector<Rvalue> arguments) {
    for (const char* const known :
         {"texture", "textureLod", "textureGrad", "textureOffset", "textureLodOffset", "textureGradOffset",
          "textureProj", "textureProjLod", "textureGather", "textureGatherOffset", "texelFetch",
          "textureSize", "textureQueryLevels", "textureQueryLod", "imageLoad", "imageSize"})
        if (name == known)
            return callTextureFunction(name, arguments);
    bool isKnown = false;
    for (const BuiltInFunction& function : builtInFunctions()) {
        isKnown |= function.name == name;
        if (function.name == name && function.arity == arguments.size()) {
            convertArguments(function, arguments);
            return function.call(arguments);
        }
    }
    if (isKnown)
        fail("type-error", "{} does not take {} argument{}", name, arguments.size(),
             arguments.size() == 1 ? "" : "s");
    return std::nullopt;
}

} // namespace reticle
