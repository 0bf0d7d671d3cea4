#include "tests/debugger/checks/checked_source.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class CheckedFrames : public CheckedSource {
protected:
    void fragment(const std::string& name, const std::string& globals, const std::string& body) {
        write(name, "#version 450\nlayout(location = 0) out vec4 color;\n" + globals +
                        "\nvoid main() {\nvec2 p = floor(gl_FragCoord.xy);\n" + body + "\n}\n");
    }

    // A triangle that covers the picture.
    void vertex(const std::string& globals, const std::string& body) {
        write("test.vert", "#version 450\n" + globals +
                               "\nvoid main() {\nint i = gl_VertexIndex;\ngl_Position = vec4(i % 3 == 1 ? 3 "
                               ": -1, i % 3 == 2 ? 3 : -1, 0.5, 1);\n" +
                               body + "\n}\n");
    }

    std::vector<Finding> checkProject(const std::string& text, const CheckRequest& request = {}) {
        return checkFile("test.toml", "version = 1\n" + text, request);
    }

    const std::string drawn = "[[pass]]\nvertex = 'test.vert'\nfragment = 'test.frag'\ndepth = false\n";
};

TEST_F(CheckedFrames, TheBugsAreFoundOnTheirLines) {
    options.source.size = {96, 54};
    std::set<std::string> kinds;
    for (const auto& file : std::filesystem::directory_iterator("shaders/bugs")) {
        expectMarkedIn(file.path(), readText(file.path()).text);
        for (const Finding& finding : check(file.path()))
            kinds.insert(toString(finding.kind));
    }
    EXPECT_EQ(kinds.size(), static_cast<size_t>(Finding::Kind::StepLimit) + 1);
}

TEST_F(CheckedFrames, TheSamplesAreClean) {
    options.source.size = {32, 18};
    options.maxSteps.reset();
    for (const char* const sample :
         {"lens.frag", "prefix_sum.comp", "ripples.json", "sunset.glsl", "scene/scene.toml",
          "workloads/raymarch.glsl", "workloads/pathtrace.glsl", "workloads/sort.comp",
          "workloads/textured/textured.toml"}) {
        const CheckReport report = Session(std::string("shaders/") + sample, options).check({});
        EXPECT_TRUE(report.findings.empty() && report.skipped.empty()) << sample;
        EXPECT_GT(report.invocations, 0) << sample;
    }
}

TEST_F(CheckedFrames, TheThreadCountChangesNothing) {
    options.source.size = {160, 90};
    std::set<std::string> outcomes;
    for (const uint32_t threads : {1, 2, 5}) {
        options.threads = threads;
        const Finding finding = Session("shaders/bugs/domain.glsl", options).check({}).findings.at(0);
        const InvocationStep& moment = finding.place.moment.value();
        outcomes.insert(fmt::format("{} {} {} {} {}", finding.count, finding.message, moment.id[0],
                                    moment.id[1], moment.step));
    }
    EXPECT_EQ(outcomes.size(), 1);
}

TEST_F(CheckedFrames, AffectedPixelsAreMarkedFromTheTop) {
    const std::vector<Finding> found = checkFile("test.glsl", R"(void mainImage(out vec4 color, in vec2 p) {
        color = vec4(sqrt(p.x < 3.0 ? p.y - 1.0 : 1.0)); // BUG: domain
    })",
                                                 {.marksPixels = true});
    std::vector<bool> bottomLeft(size_t{16} * 8);
    std::fill_n(bottomLeft.end() - 16, 3, true);
    EXPECT_EQ(found.at(0).pixels, bottomLeft);
    EXPECT_EQ(found.at(0).count, 3);
    EXPECT_EQ(found.at(0).place.moment.value().id, (std::array<int64_t, 3>{0, 7, 0}));
}

TEST_F(CheckedFrames, TheZerosOfWebGlCountOnlyWhenStrict) {
    const auto text = [](const std::string& mark) {
        return "void mainImage(out vec4 color, in vec2 p) {\nfloat sum;\nsum += p.x;" + mark +
               "\ncolor = vec4(sum);\n}\n";
    };
    checkFile("test.glsl", text(""));
    checkFile("test.glsl", text(" // BUG: uninitialized"), {.strict = true});
}

TEST_F(CheckedFrames, OnlyWhatIsStoredMatters) {
    fragment("test.frag", "",
             "float root = sqrt(p.x - 4.0);\nif (p.x < 4.0) discard;\ncolor.rg = vec2(root, 1.0 / "
             "p.y);\ncolor.b = log(-1.0 - p.x);");
    checkProject("[targets.two]\nformat = 'rg8'\n[[pass]]\nfragment = 'test.frag'\ncolor = 'two'\n");
    checkProject("[[pass]]\nfragment = 'test.frag'\ncolor_write = 'rg'\n");
    fragment("test.frag", "", "color.rgb = vec3(1.0); // BUG: uninitialized");
    EXPECT_EQ(checkProject("[[pass]]\nfragment = 'test.frag'\n").at(0).message,
              "the output 'color.w' is never set");
}

TEST_F(CheckedFrames, AnUnsetOutputIsBlamedOnTheStatementThatLeaves) {
    fragment("test.frag", "",
             "float some;\nif (p.y < 1.0) return; // BUG: uninitialized\ncolor = vec4(some); // BUG: "
             "uninitialized");
    check(scratch.path("test.frag"));
}

TEST_F(CheckedFrames, AHelperCountsOnlyThroughADerivative) {
    const std::string edge = "[[pass]]\nfragment = 'test.frag'\nscissor = [1, 0, 15, 8]\n";
    fragment("test.frag", "", "color = vec4(sqrt(p.x - 1.0));");
    checkProject(edge);
    fragment("test.frag", "", "float root = sqrt(p.x - 1.0); // BUG: domain\ncolor = vec4(dFdx(root));");
    EXPECT_EQ(checkProject(edge).at(0).count, 8);
}

TEST_F(CheckedFrames, ANarrowTargetOverflowsAtTheStoreOrInBlending) {
    const std::string half =
        "[targets.half]\nformat = 'rgba16f'\n[[pass]]\nfragment = 'test.frag'\ncolor = 'half'\n";
    fragment("test.frag", "",
             "color = vec4(p.x == 3.0 ? 70000.0 : 65504.0); // BUG: infinity\ncolor.a = 1.0;");
    EXPECT_THAT(checkProject(half).at(0).message, HasSubstr("70000 is stored into R16G16B16A16_SFLOAT"));
    checkProject("[targets.full]\nformat = 'rgba32f'\n[[pass]]\nfragment = 'test.frag'\ncolor = 'full'\n");

    fragment("test.frag", "", "color = vec4(30000.0);");
    expected.insert("infinity :0");
    const Finding blended = checkProject(half + "blend = 'add'\ninstances = 4\n").at(0);
    EXPECT_THAT(blended.message, HasSubstr("blending"));
    EXPECT_EQ(blended.count, 16 * 8);
    EXPECT_EQ(blended.place.moment.value().fragment, 2);
}

TEST_F(CheckedFrames, ANanIsReportedInItsOwnPassAlone) {
    const std::string project =
        "[targets.first]\nformat = 'rgba16f'\n[[pass]]\nfragment = 'test.frag'\ncolor = 'first'\n"
        "[[pass]]\nfragment = 'post.frag'\n";
    const auto writeBoth = [&](const std::string& inFirst, const std::string& inSecond) {
        fragment("test.frag", "", "color = vec4(p.x / p.x);" + inFirst);
        fragment("post.frag", "layout(binding = 0) uniform sampler2D first;",
                 "vec4 texel = texture(first, p / 16.0);" + inSecond + "\ncolor = sqrt(texel);");
    };
    writeBoth(" // BUG: nan", "");
    checkProject(project);
    writeBoth("", " // BUG: nan");
    EXPECT_EQ(checkProject(project, {.path = "/commands/cb0/re1"}).at(0).message,
              "'first' already holds a NaN");
}

TEST_F(CheckedFrames, ABufferThatHeldANanIsBlamedWhereItIsRead) {
    options.source.buffers = {{"0", scratch.write("data.csv", "1,2,nan,4,nan,6,7,8\n")}};
    const Finding held =
        checkThreads("float read = f[i]; // BUG: nan\nf[i] = read * 2.0;\nn[i] = int(f[i]);").at(0);
    EXPECT_THAT(held.message, HasSubstr("already holds a NaN, in 'f[2]'"));
    EXPECT_EQ(held.count, 2);
}

TEST_F(CheckedFrames, TexelsAreHeldToTheirImages) {
    fragment("test.frag", "layout(binding = 0) uniform sampler2D first;",
             "color = texelFetch(first, ivec2(p) + ivec2(1, 0), 0); // BUG: out-of-bounds");
    write("test.comp", "#version 450\nlayout(local_size_x = 8, local_size_y = 16) in;\nlayout(binding = 0, "
                       "rgba16f) uniform image2D first;\n"
                       "void main() {\nivec2 p = ivec2(gl_GlobalInvocationID.xy);\n"
                       "imageStore(first, p, vec4(p.x * 5000)); // BUG: out-of-bounds BUG: infinity\n}\n");
    const std::vector<Finding> found = checkProject("[targets.first]\nformat = 'rgba16f'\n[[pass]]\ncompute "
                                                    "= 'test.comp'\n[[pass]]\nfragment = 'test.frag'\n");
    EXPECT_EQ(found.back().message, "texel 16,0 is read outside 'first', which is 16x8");
    EXPECT_EQ(found.back().count, 8);
}

TEST_F(CheckedFrames, VaryingsCountIfTheFragmentUsesThem) {
    vertex("layout(location = 0) out vec3 v;\nlayout(location = 1) flat out int k;", R"(
        v.x = sqrt(i == 4 && gl_InstanceIndex == 1 ? -1.0 : 1.0); // BUG: domain
        v.y = log(-1.0 - float(i));
        k = 6 / (i - 3); // BUG: division-by-zero)");
    fragment("test.frag", "layout(location = 0) in vec3 v;\nlayout(location = 1) flat in int k;",
             "color = vec4(v.x, k, 0, 1);");
    const std::vector<Finding> found = checkProject(drawn + "vertices = 6\ninstances = 2\n");
    EXPECT_EQ(found.at(0).place.moment.value().id, (std::array<int64_t, 3>{4, 1, 0}));
    EXPECT_EQ(found.at(0).count, 1);

    vertex("layout(location = 0) out vec2 v;", "v.x = 1.0; // BUG: uninitialized");
    fragment("test.frag", "layout(location = 0) in vec2 v;", "color = v.xyxy;");
    EXPECT_EQ(checkProject(drawn).at(0).count, 3);
}

TEST_F(CheckedFrames, TheStopIsInTheFaultyFragmentAmongSeveral) {
    vertex("layout(location = 0) flat out int k;", "k = gl_InstanceIndex;");
    fragment("test.frag", "layout(location = 0) flat in int k;",
             "color = vec4(1 / (k - 1)); // BUG: division-by-zero");
    EXPECT_TRUE(holdsAt(checkProject(drawn + "instances = 3\n").at(0), "k == 1"));
}

TEST_F(CheckedFrames, TessellationAndGeometryShadersAreFollowed) {
    vertex("layout(location = 0) out vec4 v;",
           "v = vec4(1.0);\nv.x = sqrt(i == 5 ? -1.0 : 1.0); // BUG: domain");
    write("test.tesc", R"(#version 450
        layout(vertices = 3) out;
        layout(location = 0) in vec4 v[];
        layout(location = 0) out vec4 c[];
        void main() {
            gl_out[gl_InvocationID].gl_Position = gl_in[gl_InvocationID].gl_Position;
            c[gl_InvocationID] = v[gl_InvocationID];
            c[gl_InvocationID].y = float(1 / (gl_InvocationID - 2 * gl_PrimitiveID + 1)); // BUG: division-by-zero
            if (gl_InvocationID == 0)
                gl_TessLevelOuter[0] = gl_TessLevelOuter[1] = gl_TessLevelOuter[2] = gl_TessLevelInner[0] = 2.0;
        })");
    write("test.tese", R"(#version 450
        layout(triangles) in;
        layout(location = 0) in vec4 c[];
        layout(location = 0) out vec4 e;
        void main() {
            vec3 w = gl_TessCoord;
            gl_Position = w.x * gl_in[0].gl_Position + w.y * gl_in[1].gl_Position + w.z * gl_in[2].gl_Position;
            e = c[0] + c[1] + c[2];
            e.z = asin(1.5 * w.y); // BUG: domain
        })");
    write("test.geom", R"(#version 450
        layout(triangles, invocations = 2) in;
        layout(triangle_strip, max_vertices = 3) out;
        layout(location = 0) in vec4 e[];
        layout(location = 0) out vec4 g;
        void main() {
            for (int k = 0; k < 3; k++) {
                gl_Position = gl_in[k].gl_Position;
                g = e[k];
                g.w = log(gl_InvocationID == 1 && k == 2 ? -1.0 : 1.0); // BUG: domain
                EmitVertex();
            }
        })");
    fragment("test.frag", "layout(location = 0) in vec4 g;", "color = g;");
    for (const Finding& finding :
         checkProject(drawn + "tess_control = 'test.tesc'\ntess_evaluation = 'test.tese'\ngeometry = "
                              "'test.geom'\nvertices = 6\n")) {
        const std::map<std::string, std::string> truths{
            {".vert", "i == 5"},
            {".tesc", "gl_InvocationID == 1 && gl_PrimitiveID == 1"},
            {".tese", "w.y == 1.0"},
            {".geom", "gl_InvocationID == 1 && k == 2"}};
        EXPECT_TRUE(holdsAt(finding, truths.at(std::filesystem::path(finding.place.file).extension())))
            << finding.message;
    }
}

} // namespace
} // namespace reticle
