#include "base/error.h"
#include "debugger/expression/glsl_rules.h"
#include "debugger/expression/hlsl_rules.h"
#include "interpreter/semantics/images.h"
#include "interpreter/semantics/linear_algebra.h"

#include <algorithm>
#include <numbers>

namespace reticle {
namespace {

Rvalue asFloats(const Rvalue& value) {
    return value.scalar().kind == Type::Kind::Float ? value : convert(value, floatType());
}

Rvalue callGlsl(const char* name, std::vector<Rvalue> arguments) {
    return *callFunction(name, std::move(arguments));
}

Rvalue sameBitsAs(const Rvalue& value, const Type& scalar) {
    if (value.scalar().bits != 32 || value.scalar().kind == Type::Kind::Bool)
        fail("type-error", "a 32-bit number is needed, not {}", toString(*value.type));
    return value.as(reshaped(*value.type, scalar));
}

Rvalue multiply(Arguments given) {
    std::array factors{given[0], given[1]};
    unifyKinds(factors);
    const auto isVector = [](const Rvalue& value) { return value.type->kind == Type::Kind::Vector; };
    if (isVector(factors[0]) && isVector(factors[1]))
        return dot(factors[0], factors[1]);
    // Both are held transposed.
    return product(factors[1], factors[0]);
}

struct Intrinsic {
    std::string_view name;
    size_t arity = 1;
    Rvalue (*call)(Arguments) = nullptr;
};

// Those that GLSL has under no name, or with another meaning. Their arguments have been made alike.
const std::vector<Intrinsic>& ownIntrinsics() {
    using In = Arguments;
    static const std::vector<Intrinsic> all{
        {"saturate", 1,
         [](In a) {
             const Rvalue x = asFloats(a[0]);
             return callGlsl("clamp", {x, numberLike(x, 0), numberLike(x, 1)});
         }},
        {"rcp", 1,
         [](In a) { return splat(numberLike(asFloats(a[0]), 1), *asFloats(a[0]).type) / asFloats(a[0]); }},
        {"fmod", 2, [](In a) { return truncatedRemainder(asFloats(a[0]), asFloats(a[1])); }},
        {"mad", 3,
         [](In a) { return a[0].scalar().isInteger() ? a[0] * a[1] + a[2] : callBuiltIn("fma", a); }},
        {"log10", 1, [](In a) { return std::numbers::ln2 / std::numbers::ln10 * callGlsl("log2", {a[0]}); }},
        {"ldexp", 2, [](In a) { return asFloats(a[0]) * callGlsl("exp2", {a[1]}); }},
        {"sign", 1, [](In a) { return convert(callGlsl("sign", {a[0]}), intType()); }},
        {"isfinite", 1, [](In a) { return ~(callGlsl("isnan", {a[0]}) | callGlsl("isinf", {a[0]})); }},
        {"any", 1, [](In a) { return reduce(Opcode::Or, hlslTruth(a[0])); }},
        {"all", 1, [](In a) { return reduce(Opcode::And, hlslTruth(a[0])); }},
        {"and", 2, [](In a) { return hlslBinary("&&", a[0], a[1]); }},
        {"or", 2, [](In a) { return hlslBinary("||", a[0], a[1]); }},
        {"dot", 2,
         [](In a) {
             return a[0].scalar().isInteger() ? reduce(Opcode::Add, a[0] * a[1])
                                              : callGlsl("dot", {a[0], a[1]});
         }},
        {"asuint", 1, [](In a) { return sameBitsAs(a[0], uintType()); }},
        {"asint", 1, [](In a) { return sameBitsAs(a[0], intType()); }},
        {"asfloat", 1, [](In a) { return sameBitsAs(a[0], floatType()); }},
        {"countbits", 1, [](In a) { return convert(callGlsl("bitCount", {a[0]}), uintType()); }},
        {"firstbitlow", 1, [](In a) { return convert(callGlsl("findLSB", {a[0]}), a[0].scalar()); }},
        {"firstbithigh", 1, [](In a) { return convert(callGlsl("findMSB", {a[0]}), a[0].scalar()); }},
        {"f16tof32", 1,
         [](In a) {
             return generateVector(a[0].components(), [&](uint32_t i) {
                 return callGlsl("unpackHalf2x16", {convert(a[0][i], uintType())})[0];
             });
         }},
        {"f32tof16", 1,
         [](In a) {
             return generateVector(a[0].components(), [&](uint32_t i) {
                 const Rvalue x = convert(a[0][i], floatType());
                 return callGlsl("packHalf2x16",
                                 {compose(vectorType(floatType(), 2), std::array{x, numberLike(x, 0)})});
             });
         }},
    };
    return all;
}

std::string glslNameOf(const std::string& name) {
    static const std::map<std::string, std::string> names{{"lerp", "mix"},
                                                          {"frac", "fract"},
                                                          {"rsqrt", "inversesqrt"},
                                                          {"atan2", "atan"},
                                                          {"round", "roundEven"},
                                                          {"reversebits", "bitfieldReverse"},
                                                          {"ddx", "dFdx"},
                                                          {"ddy", "dFdy"},
                                                          {"ddx_fine", "dFdxFine"},
                                                          {"ddy_fine", "dFdyFine"},
                                                          {"ddx_coarse", "dFdxCoarse"},
                                                          {"ddy_coarse", "dFdyCoarse"}};
    const auto found = names.find(name);
    return found == names.end() ? name : found->second;
}

Rvalue loadTexel(ImageAccess access, Arguments rest) {
    const ImageTraits& traits = access.image.type->image;
    const uint32_t count = traits.coordinates() + (traits.arrayed ? 1 : 0);
    const Rvalue place = convert(rest[0], intType());
    if (place.components() < count)
        fail("type-error", "{} needs {} coordinates", toString(*access.image.type), count);
    access.coordinate = slice(place, 0, count);
    // A level follows the coordinates.
    if (place.components() > count && !traits.storage && !traits.multisampled)
        access.lod = place[count];
    if (rest.size() > 1)
        (traits.multisampled ? access.sample : access.offset) = convert(rest[1], intType());
    return readTexel(access);
}

} // namespace

std::optional<Rvalue> callHlslFunction(const std::string& name, std::vector<Rvalue> arguments) {
    const auto own = std::ranges::find(ownIntrinsics(), name, &Intrinsic::name);
    const size_t arity = own != ownIntrinsics().end() ? own->arity
                         : name == "mul"              ? 2
                         : name == "select"           ? 3
                                                      : 0;
    if (arity != 0 && arguments.size() != arity)
        fail("type-error", "{} takes {} argument{}", name, arity, arity == 1 ? "" : "s");
    if (name == "mul")
        return multiply(arguments);
    if (name == "select")
        return hlslConditional(arguments[0], arguments[1], arguments[2]);
    constexpr std::array alike{"lerp", "clamp",      "min",   "max",     "pow",
                               "step", "smoothstep", "atan2", "distance"};
    if (arity != 0 || std::ranges::find(alike, name) != alike.end())
        makeAlike(arguments);
    return arity != 0 ? own->call(arguments) : callFunction(glslNameOf(name), std::move(arguments));
}

Rvalue callTextureMethod(const std::string& name, Arguments arguments) {
    constexpr std::array known{"Load",       "Sample",    "SampleLevel", "SampleBias",
                               "SampleGrad", "SampleCmp", "Gather",      "SampleCmpLevelZero"};
    const Type& texture = *arguments[0].type;
    const bool isTexture = texture.kind == Type::Kind::Image || texture.kind == Type::Kind::SampledImage;
    if (!isTexture || std::ranges::find(known, name) == known.end())
        fail("unsupported", "an expression cannot call '{}' on {}", name, toString(texture));
    size_t next = 1;
    const auto take = [&] {
        if (next == arguments.size())
            fail("type-error", "{} needs more arguments", name);
        return arguments[next++];
    };
    ImageAccess access{.image = arguments[0]};
    if (name == "Load") {
        take();
        return loadTexel(access, arguments.subspan(1));
    }
    // It lives as long as `access`.
    const Type combined{
        .kind = Type::Kind::SampledImage, .element = texture.element, .words = 2, .image = texture.image};
    if (texture.kind == Type::Kind::Image) {
        const Rvalue sampler = take();
        if (sampler.type->kind != Type::Kind::Sampler)
            fail("type-error", "{} takes a sampler first, not {}", name, toString(*sampler.type));
        access.image = compose(combined, std::array{arguments[0], sampler});
    }
    const uint32_t count = texture.image.coordinates() + (texture.image.arrayed ? 1 : 0);
    access.coordinate = hlslCast(take(), vectorType(floatType(), count));
    const auto takeIf = [&](bool wanted, uint32_t components = 1) {
        return wanted ? std::optional(hlslCast(take(), vectorType(floatType(), components))) : std::nullopt;
    };
    access.reference = takeIf(name.starts_with("SampleCmp"));
    access.lod = name.ends_with("Zero") ? numberLike(access.coordinate, 0) : takeIf(name == "SampleLevel");
    access.bias = takeIf(name == "SampleBias");
    access.dx = takeIf(name == "SampleGrad", texture.image.coordinates());
    access.dy = takeIf(name == "SampleGrad", texture.image.coordinates());
    if (next < arguments.size())
        access.offset = hlslCast(take(), vectorType(intType(), texture.image.coordinates()));
    if (next < arguments.size())
        fail("type-error", "{} has too many arguments", name);
    if (name == "Gather")
        return filterImage(Opcode::Gather, access);
    access.implicitLod = access.lod || access.dx ? LodSource::None : LodSource::Quad;
    const Rvalue texel = filterImage(Opcode::Sample, access);
    return access.reference ? texel[0] : texel;
}

} // namespace reticle
