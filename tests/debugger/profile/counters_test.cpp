#include "tests/debugger/profile/profiled.h"

namespace reticle {
namespace {

// The body starts on line 7. Two workgroups make four warps.
ProfileReport kernelProfile(const std::string& body) {
    return countedProfile("kernel.comp", R"(#version 460
layout(local_size_x = 64) in;
layout(binding = 0) buffer Data { float data[8192]; vec4 wide[128]; };
shared float tile[2048];
void main() {
    uint id = gl_GlobalInvocationID.x, lane = gl_LocalInvocationID.x;
)" + body + "\n}",
                          {.source = {.groups = {{2, 1, 1}}}});
}

double kernelCounter(const std::string& body, const std::string& name) {
    return counterOf(kernelProfile(body).passes.at(0), name).value();
}

TEST(Counters, BankConflictsFollowTheStride) {
    // Lanes that are `stride` words apart fall into 32 / gcd(stride, 32) banks.
    for (const auto& [stride, turns] : {std::pair(0, 1), {1, 1}, {2, 2}, {8, 8}, {31, 1}, {32, 32}})
        EXPECT_EQ(kernelCounter(fmt::format("data[id] = tile[lane * {}];", stride), "bank_conflicts"),
                  4 * (turns - 1))
            << stride;
}

TEST(Counters, OnlyScatteredAccessesAreUncoalesced) {
    EXPECT_EQ(kernelCounter("data[id] = data[id + 1001];", "uncoalesced_accesses"), 0);
    EXPECT_EQ(kernelCounter("wide[id] = vec4(data[7]);", "uncoalesced_accesses"), 0);
    EXPECT_EQ(kernelCounter("data[id] = data[1000 + id * 16];", "uncoalesced_accesses"), 4);
}

TEST(Counters, BytesAreThoseOfEachInvocation) {
    const PassProfile pass =
        kernelProfile("if (id < 100) data[id] = dot(wide[id], wide[id + 1]);").passes.at(0);
    EXPECT_EQ(counterOf(pass, "bytes_read"), 100 * 32);
    EXPECT_EQ(counterOf(pass, "bytes_written"), 100 * 4);
    EXPECT_EQ(counterOf(pass, "branches"), 4);
    EXPECT_EQ(counterOf(pass, "divergent_branches"), 1);
}

TEST(Counters, AWarpPaysInFullForOneActiveLane) {
    const ProfileReport report =
        kernelProfile("float x = float(id);\nx = sin(x);\nif (lane % 32 == 0)\nx = cos(x);\ndata[id] = x;");
    EXPECT_EQ(costOfLine(report, 10).activeLanes, 1.0 / 32);
    EXPECT_EQ(costOfLine(report, 8).activeLanes, 1);
    EXPECT_GT(totalOf(costOfLine(report, 8).shares), 0);
    EXPECT_EQ(costOfLine(report, 10).shares, costOfLine(report, 8).shares);
    EXPECT_EQ(counterOf(report.passes.at(0), "transcendental_operations"), 128 + 4);
}

TEST(Counters, WorkThatADriverRemovesIsNotCharged) {
    const ProfileReport report = kernelProfile(R"(float x = float(id), sum = x, once = sin(x + 1.0);
        for (int i = 0; i < 50; i++) {
            float folded = pow(2.0, 0.3) * sin(1.0);
            float unused = tan(sum);
            float unchanging = cos(x + 2.0);
            float repeated = sin(x + 1.0);
            sum = sum * folded + unchanging + repeated;
        }
        data[id] = sum + once;)");
    for (const int line : {9, 10, 12}) {
        EXPECT_EQ(costOfLine(report, line).hits, 128 * 50) << line;
        EXPECT_EQ(totalOf(costOfLine(report, line).shares), 0) << line;
    }
    constexpr auto transcendental = static_cast<size_t>(Activity::Transcendental);
    EXPECT_GT(costOfLine(report, 11).shares[transcendental], 0);
    EXPECT_EQ(costOfLine(report, 11).shares[transcendental], costOfLine(report, 7).shares[transcendental]);
}

class SampleProject : public testing::Test {
protected:
    Session session{"shaders/scene/scene.toml", {.source = {.size = {{96, 54}}}, .device = "llvmpipe"}};
};

TEST_F(SampleProject, TheEmulatorCountsWhatLavapipesQueriesDo) {
    const ProfileReport report = session.profile({.runs = 2});
    size_t compared = 0;
    for (const PassProfile& pass : report.passes) {
        ASSERT_TRUE(pass.time) << pass.path;
        EXPECT_LE(pass.time->least, pass.time->most);
        for (const WorkProfile& command : pass.commands)
            for (const char* name : {"input_vertices", "input_primitives", "compute_invocations"}) {
                EXPECT_EQ(counterOf(command, name), counterOf(command, name, Counter::Basis::Measured))
                    << command.path << " " << name;
                compared += counterOf(command, name) > 0 ? 1 : 0;
            }
    }
    EXPECT_GT(compared, 20);
    EXPECT_TRUE(std::ranges::is_sorted(report.passes, std::greater(),
                                       [](const PassProfile& pass) { return pass.time->median; }));
    EXPECT_THAT(report.notices, testing::IsEmpty());
}

TEST_F(SampleProject, OneDrawCountsAloneAsItDoesInTheWholeFrame) {
    const ProfileReport whole = session.profile({.runs = 0});
    const WorkProfile& draw = std::ranges::find(whole.passes, "scene", &PassProfile::label)->commands.at(2);
    const ProfileReport alone = session.profile({.path = draw.path, .runs = 0});
    ASSERT_EQ(alone.passes.size(), 1);
    EXPECT_EQ(alone.passes[0].commands.size(), 1);
    for (const char* name : {"input_primitives", "fragment_invocations", "covered_pixels"})
        EXPECT_EQ(counterOf(alone.passes[0], name).value(), counterOf(draw, name)) << name;
    EXPECT_EQ(alone.passes[0].share, 1);
}

} // namespace
} // namespace reticle
