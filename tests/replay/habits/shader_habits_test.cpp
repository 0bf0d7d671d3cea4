// Shaders as the users of WebGL, OpenGL and Shadertoy write them.
#include "base/saving/image_encoding.h"
#include "tests/replay/sources/opened_source.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class ShaderHabits : public OpenedSource {
protected:
    // The top left of 2x2 pixels, where gl_FragCoord is (0.5, 1.5).
    std::array<double, 4> colourOf(const std::string& text, SourceOptions options = {}) {
        options.size = {2, 2};
        run("a.glsl", text, options);
        return seenAt(0, 0);
    }
};
INSTANTIATE_TEST_SUITE_P(On, ShaderHabits, testing::Values("gpu", "emulator"));

TEST_P(ShaderHabits, MainImageMayBeAMacro) {
    EXPECT_THAT(colourOf("#define mainImage(O, U) for (float i; i++ < 2.;) \\\n O.xy += i * U"),
                isNear({1.5, 4.5, 0, 0}));
}

TEST_P(ShaderHabits, AFunctionThatEndsWithoutReturnGivesZero) {
    EXPECT_THAT(colourOf("vec4 f(float x) { if (x > 9.) return vec4(x); }"
                         "void mainImage(out vec4 o, vec2 p) { o = f(p.x) + 1.; }"),
                isNear({1, 1, 1, 1}));
}

TEST_P(ShaderHabits, LaterKeywordsAreNamesAnywhereInADeclaration) {
    EXPECT_THAT(colourOf(R"(vec4 texture(float x) { return vec4(x); }
        void mainImage(out vec4 o, vec2 p) {
            float a = 1., buffer, sampler[2], imageBuffer;
            float[1] shared;
            o = vec4(a, max(buffer, 2.), sampler[1], imageBuffer) + texture(shared[0]) + 0. * texture(iChannel0, p);
        })"),
                isNear({1, 2, 0, 0}));
}

TEST_P(ShaderHabits, WebGlDefinesTheIntegerFunctionsThatItLacks) {
    EXPECT_THAT(colourOf(R"(const float least = min(3., 4.);
        int min(int a, int b) { return a + b; }
        int abs(int a) { return 7; }
        void main() { gl_FragColor = vec4(min(1, 5), abs(-1), min(vec2(2), 9.).x + abs(-.5), least); })"),
                isNear({6, 7, 2.5, 3}));
}

TEST_P(ShaderHabits, AConstantMayComeFromAnyBuiltInFunction) {
    EXPECT_THAT(colourOf(R"(const mat2 m = mat2(1, 2, 3, 4), back = inverse(transpose(m));
        const float area = determinant(back);
        const int count = 2;
        void mainImage(out vec4 o, vec2 p) { float a[count]; o = vec4(back[0], area, a.length()); })"),
                isNear({-2, 1.5, -0.5, 2}));
}

TEST_P(ShaderHabits, AChannelThatIsReadWithADirectionIsACubemap) {
    std::string faces;
    for (uint8_t face = 1; face <= 6; face++) {
        const std::vector<uint8_t> texel{static_cast<uint8_t>(face * 17), 0, 0, 255};
        faces += (faces.empty() ? "" : ",") +
                 scratch.write(fmt::format("{}.png", face),
                               encodePng({1, 1, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(texel)}));
    }
    EXPECT_THAT(colourOf(R"(void mainImage(out vec4 o, vec2 p) {
            o.x = texture(iChannel1,
                          vec3(0, -1, 0)).x;
            o.yzw = vec3(texture(iChannel0, p).a, textureCube(iChannel2, p.xyx).a, texelFetch(iChannel0, ivec2(0), 0).a);
            o.w += texelFetch(iChannel3, ivec3(0), 0).a;
        })",
                         {.textures = {{"iChannel1", faces}}}),
                isNear({4 * 17 / 255.0, 1, 1, 2}, 0.002));
    EXPECT_THAT(loaded.notices.at(0).message, HasSubstr("iChannel1 is read with three coordinates"));
}

TEST_P(ShaderHabits, AFailedSiteAssertionPaintsItsPixel) {
    EXPECT_THAT(colourOf("void mainImage(out vec4 o, vec2 p) { o = vec4(.5); st_assert(p.x > 1., 2); "
                         "st_assert(p.y > 1.); }"),
                isNear({0, 0, 1, 1}));
    EXPECT_THAT(seenAt(1, 0), isNear({0.5, 0.5, 0.5, 0.5}));
    EXPECT_THAT(seenAt(1, 1), isNear({1, 0, 0, 1}));
}

TEST_P(ShaderHabits, AUniformMayDeclareItsOwnStruct) {
    EXPECT_THAT(colourOf(R"(uniform struct { sampler2D sampler; float gain; } channel;
        uniform struct Light { float power; } lights[2];
        void main() {
            gl_FragColor = vec4(texture2D(channel.sampler, vec2(0)).a, channel.gain, lights[1].power, gl_DepthRange.far);
        })",
                         {.values = {{"channel.gain", "2"}, {"lights[1].power", "3"}}}),
                isNear({1, 2, 3, 1}));
}

TEST_P(ShaderHabits, SandboxAndShadertoyUniformsFollowTheOptions) {
    const SourceOptions options{.frame = 30, .mouse = {1, 0.5, 2, -3}};
    EXPECT_THAT(colourOf("varying vec2 surfacePosition; uniform vec2 mouse;"
                         "void main() { gl_FragColor = vec4(surfacePosition, mouse); }",
                         options),
                isNear({-0.25, 0.25, 0.5, 0.25}));
    EXPECT_THAT(colourOf("void mainImage(out vec4 o, vec2 p) {"
                         "o = vec4(iMouse.zw, iDate.w + iTime, iTimeDelta * iFrameRate + HW_PERFORMANCE); }",
                         options),
                isNear({2, -3, 1, 2}));
}

} // namespace
} // namespace reticle
