// What is typed after `print` or as a condition, in a GLSL thread and in an HLSL pixel that stay stopped.
#include "debugger/session.h"
#include "tests/fuzz/targets/modules/seed_modules.h"

#include <array>
#include <cctype>

namespace reticle::fuzz {
namespace {

struct StoppedSession {
    explicit StoppedSession(const std::string& name)
        : session(
              seedShaderPath(name),
              {.source = {.size = {{4, 4}}}, .backend = Backend::Emulator, .threads = 1, .subgroupSize = 4}) {
        if (name.ends_with(".comp"))
            session.pickThread({1, 0, 0});
        else
            session.pickPixel(1, 1);
        session.addBreakpoint("last");
        session.move(Motion::Continue);
        session.selectFrame(1);
    }

    Session session;
};

void evaluateInBoth(Input input) {
    static StoppedSession glsl("types.comp");
    static StoppedSession hlsl("types.frag.hlsl");
    const std::string text(textOf(input));
    const auto accepted = [&](const std::function<void()>& work) {
        return accepts({.run = [&](Input) { work(); }}, input);
    };
    const bool isHlsl = accepted([&] { toString(hlsl.session.evaluate(text, 8)); });
    if (isHlsl)
        accepted([&] { hlsl.session.require(text); });
    const bool isGlsl = accepted([&] { toString(glsl.session.evaluate(text, 8)); });
    if (!isGlsl && !isHlsl)
        fail("syntax-error", "neither language takes it");
}

std::vector<std::string> wordsIn(std::string_view text) {
    std::vector<std::string> words;
    for (size_t end = 0; !text.empty(); text.remove_prefix(std::min(end + 1, text.size())))
        words.emplace_back(
            text.substr(0, end = text.find(' ') == std::string_view::npos ? text.size() : text.find(' ')));
    return words;
}

const std::vector<std::string>& expressionValues() {
    static const std::vector<std::string> values =
        wordsIn("i u f d b v iv m n s s.inner list list[i] small half16 wide data data.rest data.vast "
                "data.rest[u] tile "
                "tile[i] tex cube layers shadow volume img texs[i] samp link link.next TWICE EMPTY "
                "gl_LocalInvocationID 0 1 -1 "
                "2u 0.5 1e38 1e-45 1e308lf 1.0hf 4294967295 0x80000000 18446744073709551615ul (0./0.) "
                "(1./0.) true v.xy v.wzy");
    return values;
}

const std::vector<std::string>& expressionFunctions() {
    static const std::vector<std::string> functions = wordsIn(
        "float int uint bool double vec2 vec3 vec4 ivec2 ivec3 bvec4 mat2 mat3x2 dmat4 i8vec4 u16vec2 "
        "f16vec3 int64_t "
        "float2 float3x2 int2x2 bool3 half4 Outer Inner float[] Inner[2] texture textureLod textureGrad "
        "textureProjLod textureGatherOffset textureLodOffset texelFetch textureSize textureQueryLod "
        "imageLoad "
        "imageSize tex.Load tex.Sample tex.SampleLevel tex.SampleGrad tex.SampleCmp tex.Gather "
        "cube.SampleBias "
        "abs sign mod pow ldexp mix clamp smoothstep fma isinf any not length dot cross refract faceforward "
        "outerProduct transpose inverse determinant dFdx bitfieldExtract bitfieldInsert bitfieldReverse "
        "findMSB "
        "packHalf2x16 unpackSnorm4x8 packDouble2x32 intBitsToFloat lessThan mul select lerp mad rcp fmod "
        "asuint "
        "f32tof16 countbits");
    return functions;
}

std::string randomExpression(Random& random, int depth) {
    static const std::vector<std::string> signs = wordsIn("+ - * / % << >> & ^ == != < && ||");
    static const std::vector<std::string> suffixes =
        wordsIn(".x .zyx .length() .rest .inner .next ._m01_m10 .weights");
    const auto oneOf = [&](const std::vector<std::string>& words) { return words[random() % words.size()]; };
    const auto inner = [&] { return randomExpression(random, depth - 1); };
    std::string text = depth == 0 ? oneOf(expressionValues()) : inner();
    switch (depth == 0 ? 0 : random() % 10) {
    case 0: return text;
    case 1: return text + "[" + inner() + "]";
    case 2: return text + oneOf(suffixes);
    case 3: return "(b ? " + text + " : " + text + ")";
    case 4:
    case 5: text += oneOf(signs); return "(" + text + inner() + ")";
    default:
        for (uint32_t more = random() % 4; more > 0; --more)
            text += ", " + inner();
        return oneOf(expressionFunctions()) + "(" + text + ")";
    }
}

// Puts another operand in the place of a name or a number, or repeats a piece very often.
void mutateExpression(Bytes& bytes, Random& random) {
    std::string text(textOf(bytes));
    size_t start = random() % (text.size() + 1);
    size_t end = start;
    const auto isOfWord = [&](size_t at) { return std::isalnum(static_cast<unsigned char>(text[at])) != 0; };
    while (start > 0 && isOfWord(start - 1))
        --start;
    while (end < text.size() && isOfWord(end))
        ++end;
    if (random() % 32 == 0) {
        const std::string piece = text.substr(start, end - start + random() % 4);
        for (uint32_t copies = random() % 600; copies > 0 && text.size() < 4096; --copies)
            text.insert(start, piece);
    } else if (random() % 4 == 0) {
        text = randomExpression(random, 1 + static_cast<int>(random() % 2));
    } else {
        const std::vector<std::string>& functions = expressionFunctions();
        text.replace(start, end - start,
                     text[end] == '(' ? functions[random() % functions.size()]
                                      : randomExpression(random, static_cast<int>(random() % 2)));
    }
    bytes = bytesOf(text);
}

std::vector<Bytes> seedExpressions() {
    std::vector<Bytes> seeds;
    for (const char* const text :
         {"s", "data", "list[i].weights[1] * m[0].x + data.rest[u]", "b ? s.inner == list[0] : tile[i] > 1.5",
          "float[](1.0, f, TWICE)[i]", "Inner(v.xy, float[2](f, 2.0))", "wide << small | int64_t(half16 * d)",
          "textureLod(cube, v.xyz, f) + texelFetch(texs[i], iv, 0) + imageLoad(img, iv)",
          "textureGrad(shadow, v.xyz, v.xy, v.zw)", "textureGatherOffset(layers, v.xyz, iv, 2)",
          "inverse(mat3(n)) * refract(v.xyz, v.wzy, 0.5)", "bitfieldInsert(u, 7u, i, 3)", "link",
          "data.rest.length()", "tex.SampleGrad(samp, v.xy, ddx(v.xy), ddy(v.xy), iv)",
          "(int2)mul(m, v.xy) % iv == tex.Load(int3(iv, 0)).xy", "lerp(m._m01_m10, saturate(v), 0.5h)"})
        seeds.push_back(bytesOf(text));
    return seeds;
}

const Registration expressionTarget({
    .name = "expression",
    .run = evaluateInBoth,
    .seeds = seedExpressions,
    .words = expressionValues(),
    .mutate = mutateExpression,
    .quickRuns = 2000,
});

} // namespace
} // namespace reticle::fuzz
