#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

class Expressions : public SteppedShader {
protected:
    void SetUp() override {
        options.source.buffers = {{"0", "8"}};
        debugThread(R"(layout(binding = 0) buffer B { float data[]; };
        #define COUNT 1 + 2
        const float scale = 2.5;
        struct Item { vec2 at; int tags[2]; };
        int own(int x) { return x; }
        void main() {
            Item item = Item(vec2(1, 2), int[](3, 4));
            mat2x3 m = mat2x3(1, 2, 3, 4, 5, 6);
            int far = own(9), unset;
            data[1] = 0.5;
            return;
        })");
        continueTo("return;");
    }

    void expectValues(std::initializer_list<std::pair<const char*, const char*>> cases) {
        for (const auto& [expression, expected] : cases) {
            const Value value = session->evaluate(expression);
            EXPECT_EQ(value.type + " " + toString(value), expected) << expression;
        }
    }
};

TEST_F(Expressions, OperatorsFollowGlslsPrecedenceAndConversions) {
    expectValues({{"1 + 2 * 3 - 4 / 2", "int 5"},
                  {"10 - 3 - 2", "int 5"},
                  {"1 << 2 + 1", "int 8"},
                  {"1 | 2 ^ 3 & 4", "int 3"},
                  {"true || false && false", "bool true"},
                  {"1 < 2 == true", "bool true"},
                  {"false ? 1 : true ? 2 : 3.5", "float 2"},
                  {"0x10 + 010", "int 24"},
                  {"5u - 6", "uint 4294967295"},
                  {"1.e2 + .5f", "float 100.5"},
                  {"-1.0 / 0.0", "float -Inf"},
                  {"COUNT * scale", "float 6"}});
}

TEST_F(Expressions, MembersElementsAndSwizzles) {
    expectValues({{"item", "Item {at = (1, 2), tags = [3, 4]}"},
                  {"item.at.yx.rrg", "vec3 (2, 2, 1)"},
                  {"item.tags[far - 8]", "int 4"},
                  {"m[1].zy", "vec2 (6, 5)"},
                  {"data[far - 8] * 2.0", "float 1"},
                  {"data.length()", "int 2"}});
}

TEST_F(Expressions, MatricesAndConstructors) {
    expectValues({{"m * vec2(1)", "vec3 (5, 7, 9)"},
                  {"vec3(1) * m", "vec2 (6, 15)"},
                  {"transpose(m) * m", "mat2 ((14, 32), (32, 77))"},
                  {"inverse(mat2(1, 2, 3, 4))", "mat2 ((-2, 1), (1.5, -0.5))"},
                  {"mat3(m)", "mat3 ((1, 2, 3), (4, 5, 6), (0, 0, 1))"},
                  {"ivec4(item.at, -1.7, true)", "ivec4 (1, 2, -1, 1)"},
                  {"item == Item(vec2(1, 2), int[2](3, 4))", "bool true"}});
}

TEST_F(Expressions, BuiltInFunctions) {
    expectValues({{"length(vec2(3, 4))", "float 5"},
                  {"min(ivec3(1, 5, 2), 3)", "ivec3 (1, 3, 2)"},
                  {"mod(-1, 3)", "float 2"},
                  {"smoothstep(0, 1, 0.25)", "float 0.15625"},
                  {"mix(vec2(1), vec2(2), bvec2(true, false))", "vec2 (2, 1)"},
                  {"any(lessThan(item.at, vec2(2)))", "bool true"},
                  {"floatBitsToUint(1.0)", "uint 1065353216"},
                  {"bitfieldExtract(0xf0, 4, 4)", "int -1"}});
}

TEST_F(Expressions, WhatDependsOnNoValueHasNone) {
    expectValues({{"ivec2(unset + 1, 1)", "ivec2 (<uninitialized>, 1)"},
                  {"false && unset > 0", "bool false"},
                  {"item.tags[far] + 1", "int <uninitialized>"},
                  {"data[far] + 1.0", "float <uninitialized>"},
                  {"far < data.length() ? data[far] : 7.0", "float 7"}});
}

TEST_F(Expressions, MistakesAreNamed) {
    EXPECT_EQ(errorOf("nope"), "unknown-name: no variable 'nope' in main");
    EXPECT_EQ(errorOf("item.size"), "unknown-name: Item has no member 'size'; it has at, tags");
    EXPECT_EQ(errorOf("item.at.z"), "type-error: vec2 has no components 'z'");
    EXPECT_EQ(errorOf("m * m"), "type-error: mat2x3 cannot be multiplied by mat2x3");
    EXPECT_EQ(errorOf("vec3(1, 2)"), "type-error: vec3 needs 3 components, but has 2");
    EXPECT_EQ(errorOf("length(m)"), "type-error: length does not take mat2x3");
    EXPECT_EQ(errorOf("abs(true)"), "type-error: abs does not take bool");
    EXPECT_EQ(errorOf("all(item.at)"), "type-error: all does not take vec2");
    EXPECT_EQ(errorOf("int[3](1, 2)"), "syntax-error: int[3] cannot be made of 2 elements");
    EXPECT_EQ(errorOf("(far"), "syntax-error: expected ')' but found the end of the expression");
    EXPECT_EQ(errorOf("data[far]"), "out-of-bounds: 'data[far]' is out of bounds");
    EXPECT_THAT(errorOf("far = 1"), testing::HasSubstr("cannot change a variable"));
    EXPECT_THAT(errorOf("own(1)"), testing::StartsWith("unsupported"));
    EXPECT_THAT(errorOf("dFdx(scale)"), testing::StartsWith("unsupported"));
}

TEST_F(Expressions, AssertFailsUnlessItIsKnownToHold) {
    const auto outcome = [&](const char* claim) { return failureOf([&] { session->require(claim); }); };
    EXPECT_EQ(outcome("far == 9"), "no failure");
    EXPECT_EQ(outcome("far < 9"), "assertion-failed: far < 9 is false");
    EXPECT_EQ(outcome("unset == 0"), "assertion-failed: unset == 0 depends on a value that is uninitialized");
}

using FragmentExpressions = SteppedShader;

TEST_F(FragmentExpressions, DerivativesAndTexturesUseTheQuad) {
    debugPixel("shader.frag", R"(#version 450
    layout(binding = 0) uniform sampler2D image;
    layout(location = 0) out vec4 color;
    void main() {
        vec2 uv = gl_FragCoord.xy * 4.0 / vec2(textureSize(image, 0));
        color = texture(image, uv);
        return;
    })",
               3, 5);
    continueTo("return;");
    EXPECT_EQ(print("dFdx(gl_FragCoord.xy * 3.0)"), "(3, 0)");
    EXPECT_EQ(print("fwidth(gl_FragCoord.x * gl_FragCoord.x)"), "6");
    EXPECT_EQ(print("texture(image, uv)"), print("color"));
    // A pixel spans four texels.
    EXPECT_EQ(print("textureQueryLod(image, uv).y"), "2");
    EXPECT_EQ(errorOf("texelFetch(image, uv, 0)"),
              "type-error: texelFetch takes integer coordinates, not vec2");
}

} // namespace
} // namespace reticle
