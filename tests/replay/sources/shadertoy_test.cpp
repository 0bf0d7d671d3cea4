#include "base/saving/image_encoding.h"
#include "tests/replay/sources/opened_source.h"

#include <fmt/format.h>

#include <cmath>

namespace reticle {
namespace {

using ShadertoyExport = OpenedSource;
INSTANTIATE_TEST_SUITE_P(On, ShadertoyExport, testing::Values("gpu", "emulator"));

struct ExportShape {
    const char* wrapper;
    const char* typeKey;
    const char* pathKey;
    std::array<const char*, 3> ids; // Of Buffer A, Buffer B and Cube A.

    std::string input(int channel, const char* type, const char* id, const char* path = "",
                      const char* sampler = "") const {
        return fmt::format(R"({{"channel": {}, "{}": "{}", "id": {}, "{}": "{}", "sampler": {{{}}}}})",
                           channel, typeKey, type, id, pathKey, path, sampler);
    }

    static std::string pass(const char* type, const char* id, const std::vector<std::string>& inputs,
                            const std::string& code) {
        return fmt::format(R"({{"type": "{}", "outputs": [{{"id": {}}}], "inputs": [{}], "code": "{}"}})",
                           type, id, fmt::join(inputs, ","), code);
    }

    std::string whole(const std::vector<std::string>& passes) const {
        return fmt::format(fmt::runtime(wrapper),
                           fmt::format(R"({{"renderpass": [{}]}})", fmt::join(passes, ",")));
    }
};

const ExportShape fromApi{R"({{"Shader": {}}})", "ctype", "src", {"257", "258", "41"}};
const ExportShape fromSite{"[{}]", "type", "filepath", {R"("4dXGR8")", R"("XsXGR8")", R"("4dX3Rr")"}};

std::string drawing(const std::string& colour) {
    return "void mainImage(out vec4 o, vec2 p) { o = " + colour + "; }";
}

TEST_P(ShadertoyExport, BuffersSeeEarlierOnesFromThisFrameAndTheRestFromTheLast) {
    // Columns of two pixels, from the bottom. Each pixel of A takes from the other.
    std::array<double, 2> a{};
    std::array<double, 2> b{};
    for (int frame = 0; frame <= 10; frame++) {
        a = {a[1] / 2 + b[0] + frame + 0.5, a[0] / 2 + b[1] + frame + 1.5};
        b = {a[0] / 4 + frame / 60.0, a[1] / 4 + frame / 60.0};
    }
    for (const ExportShape& shape : {fromApi, fromSite}) {
        const std::vector both{shape.input(0, "buffer", shape.ids[0]),
                               shape.input(1, "buffer", shape.ids[1])};
        run("a.json",
            shape.whole(
                {shape.pass(
                     "image", "37", both,
                     drawing("vec4(AT(iChannel0, p), AT(iChannel1, p), iFrame, iChannelResolution[1].y)")),
                 shape.pass("buffer", shape.ids[1], {both[0]},
                            drawing("vec4(AT(iChannel0, p) / 4. + iTime)")),
                 shape.pass("buffer", shape.ids[0], both,
                            drawing("vec4(AT(iChannel0, vec2(p.x, 2. - p.y)) / 2. + AT(iChannel1, p) + "
                                    "float(iFrame) + p.y)")),
                 shape.pass("common", "0", {},
                            "#define AT(channel, p) texture(channel, (p) / iResolution.xy).x"),
                 shape.pass("sound", "0", {}, "")}),
            {.size = {{2, 2}}, .frame = 10});
        EXPECT_THAT(seenAt(0, 0), isNear({a[1], b[1], 10, 2}, 1e-4));
        EXPECT_THAT(seenAt(1, 1), isNear({a[0], b[0], 10, 2}, 1e-4));
        ASSERT_EQ(loaded.notices.size(), 1U);
        EXPECT_EQ(loaded.notices[0].message, "the Sound pass is skipped");
    }
}

TEST_P(ShadertoyExport, EachChannelKeepsItsSettings) {
    const std::vector<uint8_t> topThenBottom{255, 0, 0, 255, 51, 0, 0, 255};
    scratch.write("t.png", encodePng({1, 2, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(topThenBottom)}));
    const auto texture = [](int channel, const char* sampler) {
        return fromSite.input(channel, "texture", "1", "/media/a/t.png", sampler);
    };
    run("a.json",
        fromSite.whole({fromSite.pass(
            "image", "37",
            {texture(0, R"("filter": "nearest", "wrap": "repeat", "vflip": "true")"),
             texture(1, R"("filter": "nearest", "wrap": "clamp", "vflip": "false", "srgb": "true")"),
             texture(2, R"("filter": "linear", "vflip": "true")"), texture(3, R"("filter": "mipmap")")},
            drawing("vec4(texture(iChannel0, vec2(1.4)).x, texture(iChannel1, vec2(1.4)).x, "
                    "textureLod(iChannel2, vec2(.375), 1.).x, textureLod(iChannel3, vec2(0), 1.).x)"))}),
        {.size = {{2, 2}}});
    EXPECT_THAT(seenAt(0, 0), isNear({0.2, std::pow((0.2 + 0.055) / 1.055, 2.4), 0.4, 0.6}, 0.004));
}

TEST_P(ShadertoyExport, TheKeyboardAndABuffersMipLevels) {
    run("a.json",
        fromApi.whole(
            {fromApi.pass("buffer", "257", {}, drawing("vec4(p.x)")),
             fromApi.pass(
                 "image", "37",
                 {fromApi.input(0, "keyboard", "33"),
                  fromApi.input(1, "buffer", "257", "", R"("filter": "mipmap")")},
                 "float key(int code, int row) { return texelFetch(iChannel0, ivec2(code, row), 0).x; }" +
                     drawing(
                         "vec4(key(32, 0), key(32, 1), key(33, 0), textureLod(iChannel1, vec2(0), 2.).x)"))}),
        {.size = {{4, 4}}, .frame = 1, .values = {{"iKeyboard", "32"}}});
    EXPECT_THAT(seenAt(0, 0), isNear({1, 0, 0, 2}));
}

TEST_P(ShadertoyExport, CubeAGivesBackTheDirectionThatItIsAsked) {
    run("a.json",
        fromSite.whole(
            {fromSite.pass("cubemap", fromSite.ids[2], {},
                           "void mainCubemap(out vec4 o, vec2 p, vec3 from, vec3 to) { o = vec4(to, 1); }"),
             fromSite.pass(
                 "image", "37", {fromSite.input(0, "cubemap", fromSite.ids[2])},
                 "vec3 ray(ivec2 p) { vec3 v = vec3(2, 3, 2); v[p.x] = p.y == 0 ? 6. : -6.; return "
                 "normalize(v); }" +
                     drawing("textureLod(iChannel0, ray(ivec2(p)), 0.) - vec4(ray(ivec2(p)), 1)"))}),
        {.size = {{3, 2}}});
    for (uint32_t face = 0; face < 6; face++)
        EXPECT_THAT(seenAt(face / 2, face % 2), isNear({0, 0, 0, 0}, 0.002));
}

TEST_P(ShadertoyExport, MissingMediaGetsThePatternAndANotice) {
    run("a.json",
        fromApi.whole({fromApi.pass("image", "37", {fromApi.input(0, "cubemap", "22", "/media/a/sky.jpg")},
                                    drawing("texture(iChannel0, vec3(1, 0, 0))"))}),
        {.size = {{2, 2}}});
    EXPECT_EQ(seenAt(0, 0)[3], 1);
    EXPECT_THAT(loaded.notices.at(0).message, testing::HasSubstr("cannot find '/media/a/sky.jpg'"));
}

} // namespace
} // namespace reticle
