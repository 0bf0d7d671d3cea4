#include "tests/ui/cli/real_program.h"

#include <filesystem>

namespace reticle {
namespace {

using testing::HasSubstr;

class CheckProgram : public RealProgram {
protected:
    // Where the finding's own command line stops.
    nlohmann::json stopOf(const nlohmann::json& finding) const {
        const Finished stopped = bash(finding.at("debug").get<std::string>() + " --json");
        EXPECT_EQ(stopped.status, 0) << stopped.out;
        return stopped.result();
    }
};

TEST_F(CheckProgram, ThePrintedCommandStopsOnEachBug) {
    for (const auto& file : std::filesystem::directory_iterator(shaderPath("bugs"))) {
        const Finished checked =
            reticle({"check", file.path(), "--size", "96x54", "--max-steps", "100000", "--json"});
        EXPECT_EQ(checked.status, 1) << file.path();
        const nlohmann::json finding = checked.lines().at(0).at("findings").at(0);
        EXPECT_EQ(finding.at("kind"), file.path().stem().string());
        EXPECT_EQ(stopOf(finding).at("line"), finding.at("line")) << file.path();
    }
}

TEST_F(CheckProgram, TheCommandCarriesTheOptionsAsText) {
    scratch.write("it's $here.comp", R"(#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float data[]; };
layout(push_constant) uniform Push { float edge; };
void main() {
    float x = float(gl_GlobalInvocationID.x);
    if (x > edge)
        data[gl_GlobalInvocationID.x] = ROOT;
})");
    const Finished checked = reticle(
        {"check", "it's $here.comp", "--groups", "3", "--set", "edge=8.5", "-D", "ROOT=sqrt(-x)", "--json"});
    const nlohmann::json finding = checked.lines().at(0).at("findings").at(0);
    EXPECT_EQ(finding.at("count"), 3);
    EXPECT_EQ(finding.at("invocation"), nlohmann::json::parse(R"({"thread": [9, 0, 0]})"));
    EXPECT_EQ(stopOf(finding).at("line"), 8);
}

TEST_F(CheckProgram, TheStatusSaysWhetherAllWasCheckedAndClean) {
    const std::string bug = shaderPath("bugs/overflow.comp");
    EXPECT_THAT(reticle({"check", bug}).out, HasSubstr("overflow.comp:7: error: 1 << 32 is undefined"));
    EXPECT_EQ(reticle({"check", bug, "--ignore", "overflow@overflow.comp:7"}).status, 0);
    EXPECT_EQ(reticle({"check", bug, "--ignore", "overflow@overflow.comp:8"}).status, 1);
    EXPECT_EQ(reticle({"check", bug, "--ignore", "underflow"}).status, 2);
    EXPECT_EQ(debug({bug}, {"check"}).status, 1);

    const Finished cut = reticle({"check", "endless.comp", "--max-steps", "1000", "--ignore", "step-limit"});
    EXPECT_EQ(cut.status, 1);
    EXPECT_THAT(cut.out, HasSubstr("not checked"));
}

} // namespace
} // namespace reticle
