#include "debugger/expression_image.h"
#include "debugger/images/image_colors.h"
#include "tests/debugger/stepping/stepped_shader.h"

#include <cmath>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class ExpressionImages : public SteppedShader {
protected:
    using Channels = std::array<float, 4>;

    // The picture is 16x8, and x and y count from its top left.
    void openFragment(const std::string& body, const std::string& functions = {}) {
        options.source.size = {16, 8};
        open(scratch.write("shader.frag",
                           "#version 450\nlayout(location = 0) out vec4 color;\n" + functions +
                               "\nvoid main() {\nint x = int(gl_FragCoord.x), y = int(gl_FragCoord.y);\n" +
                               body + "\n}\n"));
    }
    ImageRequest request(const std::string& expression, const std::string& line, uint64_t hit = 1) const {
        return {.expression = expression, .line = std::to_string(lineOf(line)), .hit = hit};
    }
    ExpressionImage imageAt(const std::string& expression, const std::string& line, uint64_t hit = 1) {
        return session->image(request(expression, line, hit));
    }
    ExpressionImage imageAfter(const std::string& expression, const std::string& line, uint64_t hit = 1) {
        ImageRequest after = request(expression, line, hit);
        after.afterLine = true;
        return session->image(after);
    }
    static Channels at(const ExpressionImage& image, size_t x, size_t y) {
        const float* const first = &image.rgba.at(4 * (y * image.width + x));
        return {first[0], first[1], first[2], first[3]};
    }
    static bool isMasked(const ExpressionImage& image, size_t x, size_t y) {
        return !image.reached.at(y * image.width + x) &&
               std::ranges::all_of(at(image, x, y), [](float number) { return std::isnan(number); });
    }
};

TEST_F(ExpressionImages, RaymarchDistanceAgreesWithAGpuRenderOfIt) {
    options.source.size = {64, 36};
    std::string source = open("shaders/workloads/raymarch.glsl").files().front().text;
    const ExpressionImage image = session->image({.expression = "t", .line = "71"});
    const std::string output = "vec4(pow(color, vec3(0.4545)), 1.0)";
    source.replace(source.find(output), output.size(), "vec4(t)");
    const Picture rendered = open(scratch.write("t.glsl", source)).render().picture.value();
    int different = 0;
    for (uint32_t y = 0; y < 36; ++y)
        for (uint32_t x = 0; x < 64; ++x) {
            const double gpu = pixelAt(rendered, x, y)[0];
            different += std::abs(at(image, x, y)[0] - gpu) <= 0.001 * std::max(1.0, gpu) ? 0 : 1;
        }
    // Rounding may end a ray one pass sooner.
    EXPECT_LE(different, 2);
}

TEST_F(ExpressionImages, MasksThePixelsThatMissTheLine) {
    openFragment("if (x > 4)\ncolor = vec4(1);");
    const ExpressionImage image = imageAt("ivec2(x, -y)", "color = vec4(1)");
    EXPECT_EQ(image.type, "ivec2");
    EXPECT_THAT(at(image, 5, 3), ElementsAre(5, -3, 0, 0));
    EXPECT_TRUE(isMasked(image, 4, 3));
    EXPECT_EQ(summaryOf(image).reached, 11 * 8);
    const Picture colors = colorsOf(image, displayRangeOf(image));
    EXPECT_EQ(pixelAt(colors, 15, 7), (std::array{1.0, 0.0, 0.0, 1.0}));
    EXPECT_GT(pixelAt(colors, 4, 3)[2], 0);
}

TEST_F(ExpressionImages, CountsHitsInEachInvocationOverAllCalls) {
    openFragment("float sum = 0;\nfor (int i = 0; i < x; i++)\nsum += twice(i);\ncolor = vec4(twice(100));",
                 "float twice(int n) {\nreturn 2 * n;\n}");
    const ExpressionImage image = imageAt("n", "return 2 * n", 6);
    EXPECT_TRUE(isMasked(image, 4, 0));
    EXPECT_EQ(at(image, 5, 0)[0], 100);
    EXPECT_EQ(at(image, 6, 0)[0], 5);
    // The header stops on entry, where there is no i yet, and after each pass.
    EXPECT_EQ(summaryOf(imageAt("i", "for (")).unknown, 16 * 8);
    EXPECT_EQ(at(imageAt("sum", "for (", 4), 9, 2)[0], 0 + 2 + 4);
}

TEST_F(ExpressionImages, WhatIsUninitializedIsNoNumber) {
    openFragment(
        "vec2 v;\nv.x = 1;\nif (x == 3) v.y = 2;\nfloat table[2] = float[](7, 8);\nfloat e = table[x];\n"
        "color = vec4(v, e, 0);");
    const ExpressionImage image = imageAt("v", "color = vec4(v");
    EXPECT_THAT(at(image, 3, 0), ElementsAre(1, 2, 0, 0));
    EXPECT_THAT(at(image, 4, 0), ElementsAre(1, testing::IsNan(), 0, 0));
    EXPECT_EQ(image.unknown[4], 2);
    const ExpressionImage element = imageAt("e", "color = vec4(v");
    EXPECT_EQ(at(element, 1, 0)[0], 8);
    EXPECT_EQ(summaryOf(element).unknown, 14 * 8);
    EXPECT_EQ(summaryOf(element).nans, 0);
}

TEST_F(ExpressionImages, AfterLineGivesWhatTheStatementMade) {
    openFragment("float a = x;\nput(a);\nfor (int i = 0; i < 3; i++) {\nfloat b = a + i;\nb *= 2;\n}\ncolor "
                 "= vec4(a);",
                 "void put(inout float p) {\np += 0.5;\n}");
    EXPECT_EQ(at(imageAfter("a", "float a = x"), 7, 1)[0], 7);
    EXPECT_EQ(at(imageAfter("p", "p += 0.5"), 7, 1)[0], 7.5);
    EXPECT_EQ(at(imageAfter("a", "put(a)"), 7, 1)[0], 7.5);
    EXPECT_EQ(at(imageAfter("b", "b *= 2", 2), 7, 1)[0], 17);
    EXPECT_EQ(at(imageAfter("b", "b *= 2", 3), 7, 1)[0], 19);
    EXPECT_EQ(at(imageAfter("color", "color = vec4(a)"), 7, 1)[3], 7.5);
}

TEST_F(ExpressionImages, TakesWhatPrintTakes) {
    openFragment("float a = x * x;\nif (y == 2) discard;\ncolor = vec4(a);");
    EXPECT_EQ(at(imageAt("dFdx(a)", "if (y"), 2, 2)[0], 9 - 4);
    EXPECT_THAT(at(imageAt("bvec2(a > 3, false)", "if (y"), 2, 0), ElementsAre(1, 0, 0, 0));
    EXPECT_EQ(at(imageAt("double(a) / 8", "if (y"), 2, 0)[0], 0.5);
    EXPECT_TRUE(isMasked(imageAt("a", "color = vec4(a)"), 2, 2));
    const ExpressionImage matrix = imageAt("mat3(a)", "if (y");
    EXPECT_THAT(at(matrix, 2, 0), ElementsAre(4, 0, 0, 0));
    EXPECT_THAT(matrix.notices, ElementsAre(HasSubstr("first four")));
    EXPECT_THAT(failureOf([&] { imageAt("nope", "if (y"); }), HasSubstr("no variable 'nope'"));
    EXPECT_THAT(failureOf([&] { imageAt("a", "if (y", 0); }), HasSubstr("from 1"));
}

TEST_F(ExpressionImages, ARegionIsThatPartOfThePicture) {
    options.source.size = {40, 30};
    open(scratch.write("toy.glsl", "void mainImage(out vec4 c, vec2 p) {\nc = vec4(p, 0, 1);\n}\n"))
        .pickPixel(1, 1);
    const ExpressionImage image = session->image({.expression = "p", .region = std::array{35U, 3U, 9U, 2U}});
    EXPECT_EQ(image.width, 5);
    EXPECT_EQ(image.height, 2);
    EXPECT_THAT(at(image, 1, 1), ElementsAre(36.5, 25.5, 0, 0));
    EXPECT_EQ(summaryOf(image).reached, 10);
}

TEST_F(ExpressionImages, AThreadsPixelIsItsGlobalId) {
    options.source.groups = {2, 3, 1};
    debugThread("layout(local_size_x = 64, local_size_y = 2) in;\nshared uint ids[128];\nvoid main() {\n"
                "ids[gl_LocalInvocationIndex] = gl_GlobalInvocationID.y;\nbarrier();\n"
                "uint other = ids[127 - gl_LocalInvocationIndex];\nother++;\n}");
    const ExpressionImage image = imageAt("other", "other++");
    EXPECT_EQ(image.width, 128);
    EXPECT_EQ(image.height, 6);
    EXPECT_EQ(at(image, 70, 4)[0], 5);
    EXPECT_EQ(at(image, 70, 3)[0], 2);
    EXPECT_EQ(summaryOf(imageAt("ids[gl_LocalInvocationIndex]", "] = gl_Global")).unknown, 128 * 6);
}

TEST_F(ExpressionImages, WhatHasNoValueStaysUnknownThroughSharedMemory) {
    const auto unknownsAfter = [&](const std::string& writes) {
        debugThread("layout(local_size_x = 128) in;\nshared uint first[128], second[128];\nvoid main() {\n"
                    "uint me = gl_LocalInvocationIndex;\n" +
                    writes +
                    "\nbarrier();\nsecond[me] = first[me] + 1;\nbarrier();\n"
                    "uint other = second[127 - me];\nother++;\n}");
        return summaryOf(imageAt("other", "other++")).unknown;
    };
    EXPECT_EQ(unknownsAfter("first[me] = me;"), 0);
    EXPECT_EQ(unknownsAfter("if (me < 125) first[me] = me;"), 3);
    EXPECT_EQ(unknownsAfter("uint own; if (me > 4) own = me; first[me] = own;"), 5);
}

TEST_F(ExpressionImages, TheFragmentThatIsSeenWins) {
    // Three instances of a band, of which the second is nearest.
    scratch.write("band.vert", R"(#version 450
layout(location = 0) flat out int instance;
void main() {
    instance = gl_InstanceIndex;
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = vec4(corner.x - 1 + 0.25 * instance, corner.y * 2 - 1, instance == 1 ? 0.25 : 0.5, 1);
})");
    scratch.write("band.frag",
                  "#version 450\nlayout(location = 0) flat in int instance;\n"
                  "layout(location = 0) out vec4 color;\nvoid main() {\ncolor = vec4(instance);\n}\n");
    options.source.size = {16, 8};
    open(scratch.write("bands.toml", R"(version = 1
[[pass]]
vertex = "band.vert"
fragment = "band.frag"
vertices = 4
instances = 3
topology = "triangle_strip"
depth = true
)"));
    const ExpressionImage image = session->image({.expression = "instance", .line = "5"});
    EXPECT_EQ(at(image, 1, 4)[0], 0);
    EXPECT_EQ(at(image, 5, 4)[0], 1);
    EXPECT_EQ(at(image, 11, 4)[0], 2);
    EXPECT_TRUE(isMasked(image, 12, 4));
    EXPECT_THAT(failureOf([&] { session->image({.expression = "instance", .line = "band.vert:5"}); }),
                HasSubstr("no fragment or compute shader"));
}

} // namespace
} // namespace reticle
