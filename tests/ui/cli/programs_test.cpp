#include "tests/ui/cli/real_program.h"

#include <stb_image.h>

namespace reticle {
namespace {

using testing::HasSubstr;

using Programs = RealProgram;

TEST_F(Programs, RenderSavesThePictureTopRowFirstOnEitherBackEnd) {
    const std::vector<float> expected{0.25, 0.75, 2, 0.5, 0.75, 0.75, 2, 0.5,
                                      0.25, 0.25, 2, 0.5, 0.75, 0.25, 2, 0.5};
    for (const std::string backend : {"gpu", "emulator"}) {
        const Finished run = reticle({"render", "ramp.glsl", "-o", backend + ".raw", "--size", "2x2",
                                      "--time", "2", "--on", backend, "--json"});
        ASSERT_EQ(run.status, 0) << run.err;
        EXPECT_THAT(floatsOf(backend + ".raw"), testing::Pointwise(testing::FloatEq(), expected));
        EXPECT_TRUE(run.lines().at(0)["device"].is_string());
        EXPECT_TRUE(run.lines().at(0)["milliseconds"].is_number());
    }
}

TEST_F(Programs, AShadertoyPngIsOpaque) {
    ASSERT_EQ(reticle({"render", "ramp.glsl", "-o", "out.png", "--size", "2x2"}).status, 0);
    int width = 0;
    int height = 0;
    stbi_uc* pixels = stbi_load(scratch.path("out.png").c_str(), &width, &height, nullptr, 4);
    ASSERT_NE(pixels, nullptr);
    EXPECT_EQ(std::pair(width, height), std::pair(2, 2));
    EXPECT_THAT(std::vector(pixels, pixels + 4), testing::ElementsAre(64, 191, 0, 255));
    stbi_image_free(pixels);
}

TEST_F(Programs, RenderSavesABufferWithTheShadersType) {
    ASSERT_EQ(
        reticle({"render", "sum.comp", "-o", "out.csv", "--set", "bias=-10", "--resource", "Sums"}).status,
        0);
    EXPECT_EQ(textOf("out.csv"), "-5\n4\n19\n40\n");
}

TEST_F(Programs, ATraceStepsAndRendersWithoutItsSource) {
    ASSERT_EQ(reticle({"render", "sum.comp", "-o", "sum.rtrace", "--set", "bias=1"}).status, 0);
    std::filesystem::remove(scratch.path("sum.comp"));
    EXPECT_THAT(debug({"sum.rtrace", "--thread", "0"}, {"next"}).out, HasSubstr("10      int total = bias;"));
    ASSERT_EQ(reticle({"render", "sum.rtrace", "-o", "out.csv"}).status, 0);
    EXPECT_EQ(textOf("out.csv"), "6\n15\n30\n51\n");
}

TEST_F(Programs, MacrosAndIncludeFoldersReachTheCompiler) {
    scratch.write("far away/twice.glsl", "int twice(int n) { return 2 * n; }\n");
    scratch.write("macros.comp",
                  "#version 450\n#include \"twice.glsl\"\nlayout(local_size_x = 1) in;\n"
                  "layout(binding = 0) buffer B { int n; };\nvoid main() { n = twice(A) + ON; }\n");
    const Finished run =
        reticle({"render", "-DA=20", "-D", "ON", "-I", "far away", "macros.comp", "-o", "out.csv"});
    ASSERT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(textOf("out.csv"), "41\n");
}

TEST_F(Programs, CompareCountsEveryElement) {
    const Finished run = reticle({"compare", "sum.comp", "--groups", "3", "--json"});
    EXPECT_EQ(run.status, 0);
    EXPECT_EQ(run.lines().at(0)["compared"], 12);
    EXPECT_EQ(run.lines().at(0)["different"], 0);
    EXPECT_EQ(run.lines().at(0)["worst"], nullptr);
}

TEST_F(Programs, CompareFailsWithTheWorstPixel) {
    // No driver's exp has the emulator's last bit everywhere.
    scratch.write("exp.glsl",
                  "void mainImage(out vec4 color, in vec2 at) { color = vec4(exp(at / 7.0), 0, 1); }");
    const Finished run = reticle({"compare", "exp.glsl", "--size", "64x64", "--tolerance", "0", "--json"});
    EXPECT_EQ(run.status, 1);
    const nlohmann::json worst = run.lines().at(0)["worst"];
    const double exact = std::exp((worst["invocation"]["pixel"][0].get<int>() + 0.5) / 7);
    EXPECT_NEAR(worst["emulator"][0].get<double>(), exact, exact * 1e-5);
    EXPECT_NE(worst["gpu"], worst["emulator"]);
    EXPECT_EQ(reticle({"compare", "exp.glsl", "--size", "64x64"}).status, 0);
}

TEST_F(Programs, TestGivesEachSourceAStatus) {
    const std::string script = "#!amber\nBUFFER numbers DATA_TYPE int32 DATA 7 END\nEXPECT numbers IDX 0 EQ ";
    scratch.write("true.amber", script + "7\n");
    scratch.write("false.amber", script + "8\n");
    EXPECT_EQ(reticle({"test", "true.amber"}).status, 0);
    EXPECT_THAT(reticle({"test", "sum.comp"}).out, HasSubstr("has no expectations"));
    EXPECT_EQ(reticle({"test", "false.amber", "true.amber"}).status, 1);

    const Finished run = reticle({"test", "gone.amber", "false.amber", "true.amber", "--json"});
    std::vector<std::string> statuses;
    for (const nlohmann::json& line : run.lines())
        statuses.push_back(line["file"].get<std::string>() + " " + line["status"].get<std::string>());
    EXPECT_THAT(statuses, testing::ElementsAre("gone.amber error", "false.amber fail", "true.amber pass"));
    EXPECT_EQ(run.status, 2);
}

TEST_F(Programs, InitWritesAProjectThatPassesAndNeverReplacesAFile) {
    EXPECT_EQ(reticle({"init", "new/one", "--json"}).lines().at(0)["file"], "new/one/project.toml");
    EXPECT_EQ(reticle({"test", "new/one/project.toml"}).status, 0);

    scratch.write("post.frag", "mine");
    EXPECT_EQ(reticle({"init"}).status, 1);
    EXPECT_EQ(textOf("post.frag"), "mine");
    EXPECT_FALSE(std::filesystem::exists(scratch.path("project.toml")));
}

TEST_F(Programs, TheSamplesAgreeOnBothBackEnds) {
    for (const char* sample : {"sunset.glsl", "lens.frag", "prefix_sum.comp"}) {
        const nlohmann::json counts =
            reticle({"compare", shaderPath(sample), "--size", "160x90", "--tolerance", "0.01", "--json"})
                .lines()
                .at(0);
        EXPECT_LE(counts.at("different").get<int>(), counts.at("compared").get<int>() / 1000) << sample;
    }
}

TEST_F(Programs, ThePrefixSumSampleGivesTheSquares) {
    ASSERT_EQ(reticle({"render", shaderPath("prefix_sum.comp"), "-o", "out.csv", "--on", "emulator"}).status,
              0);
    std::string squares;
    for (int root = 1; root <= 64; ++root)
        squares += std::to_string(root * root) + "\n";
    EXPECT_EQ(textOf("out.csv"), squares);
}

TEST_F(Programs, HelpAndVersionSucceed) {
    const Finished help = reticle({"--help"});
    EXPECT_EQ(help.status, 0);
    EXPECT_THAT(help.out, HasSubstr("compare"));
    EXPECT_THAT(reticle({"debug", "--help"}).out, HasSubstr("--keep-going"));
    EXPECT_THAT(reticle({"--version"}).out, testing::MatchesRegex("reticle [0-9]+\\.[0-9]+\\.[0-9]+\n"));
}

} // namespace
} // namespace reticle
