#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class ProfileProgram : public RealProgram {
protected:
    ProfileProgram() { scratch.write("wave.comp", waveWith("sin(x)")); }

    static std::string waveWith(const std::string& expression) {
        return fmt::format(R"(#version 450
layout(local_size_x = 32) in;
layout(binding = 0) buffer Data {{ float data[]; }};
void main() {{
    float x = data[gl_GlobalInvocationID.x];
    for (uint i = 0; i < gl_GlobalInvocationID.x; ++i)
        x = {};
    data[gl_GlobalInvocationID.x] = x;
}})",
                           expression);
    }
};

TEST_F(ProfileProgram, NamesTheLongestPassAndItsHottestLine) {
    const Finished finished = reticle({"profile", "wave.comp", "--runs", "2"});
    EXPECT_EQ(finished.status, 0) << finished.err;
    EXPECT_THAT(finished.out,
                testing::ContainsRegex("longest pass is commands/cb0/ce0.*hottest line is wave.comp:7"));
    EXPECT_THAT(finished.out, testing::ContainsRegex("7 +496 .* transcendental +x = sin\\(x\\);"));
}

TEST_F(ProfileProgram, SaysHowEachNumberWasGot) {
    const nlohmann::json profile =
        reticle({"profile", "wave.comp", "--runs", "2", "--groups", "2", "--json"}).lines().at(0);
    EXPECT_EQ(profile["lines"][0]["hits"], 63 * 64 / 2);
    EXPECT_TRUE(profile["passes"][0]["gpu_ms"].is_number());
    EXPECT_EQ(profile["passes"][0]["counters"]["compute_invocations"],
              (nlohmann::json{{"unit", "invocations"}, {"measured", 64}, {"counted", 64}}));

    const nlohmann::json untimed = reticle({"profile", "wave.comp", "--runs", "0", "--json"}).lines().at(0);
    EXPECT_TRUE(untimed["passes"][0]["gpu_ms"].is_null());
}

TEST_F(ProfileProgram, ExportsATimelineAndKeepsNamesAsText) {
    scratch.write("=wave,\"1\".comp", waveWith("sin(x)"));
    ASSERT_EQ(reticle({"profile", "=wave,\"1\".comp", "--runs", "0", "-o", "lines.csv"}).status, 0);
    EXPECT_THAT(textOf("lines.csv"), HasSubstr("\n\"'=wave,\"\"1\"\".comp\",7,496,"));

    ASSERT_EQ(reticle({"profile", "wave.comp", "--runs", "1", "-o", "timeline.json"}).status, 0);
    std::vector<std::string> spans;
    const nlohmann::json timeline = nlohmann::json::parse(textOf("timeline.json"));
    for (const nlohmann::json& event : timeline.at("traceEvents"))
        if (event["ph"] == "X" && event["dur"] > 0)
            spans.push_back(event["name"]);
    EXPECT_THAT(spans, testing::Contains("main"));

    EXPECT_EQ(reticle({"profile", "wave.comp", "-o", "lines.txt"}).status, 2);
    EXPECT_THAT(reticle({"profile", "wave.comp", "--runs", "0", "-o", "cost.png"}).err,
                HasSubstr("only a render pass"));
}

TEST_F(ProfileProgram, AnEditShowsThePassBeforeAndAfter) {
    scratch.write("cheap.comp", waveWith("x + 1.0"));
    const Finished finished = debug({"wave.comp"}, {"edit compute cheap.comp"});
    EXPECT_THAT(finished.out,
                testing::ContainsRegex("commands/cb0/ce0 took .* ms .* before the edit, and takes"));
}

TEST_F(ProfileProgram, TheTreeHasAPerformanceNode) {
    const auto lines =
        debug({"wave.comp", "--json"}, {"go performance/lines", "info 0", "go ../passes", "info 0"}).lines();
    ASSERT_EQ(lines.size(), 4);
    EXPECT_EQ(lines[0]["result"]["children"][0]["label"], "wave.comp:7");
    EXPECT_THAT(lines[1].dump(), HasSubstr("496"));
    EXPECT_THAT(lines[3].dump(), HasSubstr("compute_invocations"));
}

} // namespace
} // namespace reticle
