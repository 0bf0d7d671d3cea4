#include "tests/debugger/checks/checked_source.h"
#include "tests/support/failure.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class BadValues : public CheckedSource {};

TEST_F(BadValues, EachFunctionIsNamedWithItsArguments) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"sqrt(x - 1.0)", "sqrt(-1)"},
        {"inversesqrt(x - 1.0)", "inversesqrt(-1)"},
        {"inversesqrt(x)", "inversesqrt(0)"},
        {"log(x - 0.5)", "log(-0.5)"},
        {"log2(x)", "log2(0)"},
        {"asin(x / 4.0)", "asin(1.25)"},
        {"acosh(x)", "acosh(0)"},
        {"pow(x - 1.0, 2.0)", "pow(-1, 2)"},
        {"pow(x, x)", "pow(0, 0)"},
        {"atan(x, x)", "atan(0, 0)"},
        {"mod(3.0, x)", "mod(3, 0)"},
        {"normalize(vec3(x)).y", "normalize(vec3(0, 0, 0))"},
        {"smoothstep(3.0, x, 1.0)", "smoothstep(3, 0, 1)"},
        {"clamp(1.0, x, 6.0)", "clamp(1, 7, 6)"},
        {"inverse(mat2(x))[0][0]", "inverse()"},
        {"float(bitfieldExtract(i, 26, i))", "from bit 26, 7 bits wide"},
    };
    for (const auto& [call, message] : cases)
        EXPECT_THAT(checkThreads("f[i] = " + call + "; // BUG: domain").at(0).message, HasSubstr(message));
}

TEST_F(BadValues, IntegerFaultsAreCountedInInvocations) {
    const std::vector<Finding> found = checkThreads(R"(
        int a = 100 / (i % 4); // BUG: division-by-zero
        int b = 1 << (i * 6); // BUG: overflow
        int c = int(x * 5e8); // BUG: overflow
        uint d = uint(x - 1.5); // BUG: overflow
        int e = (-2147483647 - 1) / (i | -2); // BUG: overflow
        n[i] = a + b + c + int(d) + e;)");
    std::vector<uint64_t> counts;
    counts.reserve(found.size());
    for (const Finding& finding : found)
        counts.push_back(finding.count);
    EXPECT_THAT(counts, testing::ElementsAre(2, 2, 3, 1, 4));
}

TEST_F(BadValues, WhatHasNoEffectIsReportedOnlyWhenStrict) {
    const auto body = [](const std::string& mark) {
        return std::regex_replace(R"(
            float unused = sqrt(-x); @domain
            float root = sqrt(x - 3.0); @domain
            float ratio = x / x; @nan
            vec2 pair = vec2(x, log(x - 2.0)); @domain
            int quotient = 8 / i; @division-by-zero
            float slope = 1.0 / x; @infinity
            float guarded = isnan(ratio) || isinf(ratio) ? 0.0 : ratio;
            if (ratio != ratio) ratio = 1.0;
            f[i] = mix(0.0, root, x >= 3.0) + guarded + ratio + (pair * 2.0).x + min(slope, 4.0);
            bool isLarge = quotient > 2;
            n[i] = quotient * 0 + (i != 0 && isLarge ? 1 : 0);)",
                                  std::regex("@"), mark);
    };
    checkThreads(body("// "));
    checkThreads(body("// BUG: "), "", {.strict = true});
}

TEST_F(BadValues, ASwallowedNanStillCounts) {
    checkThreads(R"(
        float a = sqrt(x - 1.0); // BUG: domain
        float b = x / x; // BUG: nan
        float c = (x - 2.0) / (x - 2.0); // BUG: nan
        float d = acos(x); // BUG: domain
        f[i] = max(a, 0.0) + step(0.5, b) + (c > 0.0 ? 1.0 : 2.0);
        if (d < 1.0) n[i] = 1;)");
}

TEST_F(BadValues, FaultsThatMeetAreAllReported) {
    checkThreads(R"(
        float a = sqrt(-1.0 - x); // BUG: domain
        float b = log(-1.0 - x); // BUG: domain
        float never;
        f[i] = sqrt(a) + b + never; // BUG: uninitialized)");
}

TEST_F(BadValues, InfinityCountsOnlyWhenStoredAndNeverAsAConstant) {
    checkThreads(R"(
        vec2 inverse = 1.0 / vec2(x, 1.0);
        vec2 near = min(-inverse, inverse), far = max(-inverse, inverse);
        if (max(near.x, near.y) < min(far.x, far.y)) n[i] = 1;
        float masked = i > 3 ? -1.0 / 0.0 : x;
        f[i] = masked + exp(masked) + refract(vec2(1, 0), vec2(0, 1), x).x;)");
    checkThreads("float slope = 1.0 / x; // BUG: infinity\nf[i] = -abs(slope) * 2.0;");
    checkThreads("float slope = 1.0 / x;\nf[i] = slope - slope; // BUG: nan");
    checkThreads("double big = double(x) * 1e308lf;\nf[i] = float(big * 0.0lf); // BUG: nan");
}

TEST_F(BadValues, NarrowFloatsOverflow) {
    checkThreads("uint packed = packHalf2x16(vec2(1.0, x * 1e4)); // BUG: infinity\nn[i] = int(packed);");
    checkThreads("float16_t half_ = float16_t(x * 1e4); // BUG: infinity\nf[i] = float(-half_);");
}

TEST_F(BadValues, ConstantsAndUniformsAreNotFoldedAway) {
    checkThreads(R"(
        float zero = 0.0;
        int none = 0;
        float a = zero / zero; // BUG: nan
        float b = sqrt(zero - 1.0); // BUG: domain
        float c = 0.0 / 0.0; // BUG: nan
        n[i] = 1 / none; // BUG: division-by-zero
        f[i] = a + b + max(c, x);)");
    const std::vector<Finding> found = checkThreads(R"(
        if (i > 100) f[i] = log(scale - 1.0);
        if (i > 5) f[i] = scale / scale; // BUG: nan)",
                                                    "layout(push_constant) uniform P { float scale; };");
    EXPECT_EQ(found.at(0).count, 2);
}

TEST_F(BadValues, IndexesAreHeldToTheirArrays) {
    options.source.buffers = {{"2", "256"}};
    const std::vector<Finding> found = checkThreads(
        R"(
        float local[4] = float[](1, 2, 3, x);
        vec4 v = vec4(x);
        float sum = local[i]; // BUG: out-of-bounds
        sum += (v * 2.0)[i]; // BUG: out-of-bounds
        sum += fixed_[i]; // BUG: out-of-bounds
        sum += float(n[i + 1]); // BUG: out-of-bounds
        sum += float(n[i - 1]); // BUG: out-of-bounds
        tile[i] = x; // BUG: out-of-bounds
        float beyond = local[i];
        f[i] = sum + (i < 4 ? beyond : 0.0);
        if (i > 3) f[2 * i] = 0.0; // BUG: out-of-bounds)",
        "shared float tile[7];\nlayout(std430, binding = 2) buffer B { float fixed_[6]; float after[8]; };");
    EXPECT_EQ(found.at(0).message, "index 4 is outside 'local', which has 4 elements");
    EXPECT_THAT(found.at(3).message, HasSubstr("'n[8]' is read past the end"));
    EXPECT_THAT(found.at(4).message, HasSubstr("index -1"));
    EXPECT_EQ(found.at(6).count, 4);
}

TEST_F(BadValues, DescriptorsAndAddressesAreHeldToWhatIsBound) {
    checkFile("test.comp", R"(#version 450
        #extension GL_EXT_nonuniform_qualifier : enable
        #extension GL_EXT_buffer_reference : enable
        #extension GL_EXT_buffer_reference_uvec2 : enable
        layout(local_size_x = 4) in;
        layout(binding = 0) buffer Out { float sums[]; };
        layout(binding = 1) uniform sampler2D images[3];
        layout(buffer_reference) buffer Far { float value; };
        void main() {
            uint i = gl_GlobalInvocationID.x;
            float texel = textureLod(images[nonuniformEXT(i)], vec2(0.5), 0).x; // BUG: out-of-bounds
            Far far = Far(uvec2(4096, 0));
            sums[i] = texel + far.value; // BUG: out-of-bounds
        })");
}

TEST_F(BadValues, ABadAddressIsAnEffect) {
    checkThreads("int at = 4 / i; // BUG: division-by-zero\nf[(at & 7) * 0 + i] = 1.0;\nn[i] = int(f[i]) + "
                 "table[at & 1];",
                 "const int table[2] = int[](1, 2);");
}

TEST_F(BadValues, UninitializedValuesAreFollowedByComponent) {
    const std::string globals = R"(
        struct Hit { float t; vec2 normal; };
        Hit trace(float x) {
            Hit hit;
            hit.t = x - 3.0;
            if (hit.t > 0.0) hit.normal = vec2(1.0);
            return hit;
        }
        bool find(int i, out int place) {
            if (i < 2) return false;
            place = i;
            return true;
        })";
    checkThreads(R"(
        vec3 v;
        v.xy = vec2(x);
        float some[4];
        for (int k = 0; k < 3; k++) some[k] = x;
        Hit hit = trace(x);
        int place;
        if (find(i, place)) n[i] = place;
        f[i] = v.x + v.y + some[i % 3] + (hit.t > 0.0 ? hit.normal.x : 0.0);)",
                 globals);
    const std::vector<Finding> found = checkThreads(R"(
        vec3 v;
        v.xy = vec2(x);
        float some[4];
        for (int k = 0; k < 3; k++) some[k] = x;
        Hit hit = trace(x);
        int place;
        find(i, place);
        n[i] = place; // BUG: uninitialized
        float sum = length(v); // BUG: uninitialized
        sum += some[i % 4]; // BUG: uninitialized
        f[i] = sum + hit.normal.y; // BUG: uninitialized)",
                                                    globals);
    EXPECT_EQ(found.at(1).message, "'v.z' is read before it is set");
    EXPECT_EQ(found.at(2).count, 2);
    EXPECT_EQ(found.at(3).message, "'hit.normal.y' is read before it is set");
}

TEST_F(BadValues, ADeclarationInALoopForgetsTheLastPass) {
    const std::vector<Finding> found = checkThreads(R"(
        for (int k = 0; k < 4; k++) {
            float weight;
            if (k != 2) weight = x;
            f[i] += weight; // BUG: uninitialized
        })");
    EXPECT_TRUE(holdsAt(found.at(0), "k == 2"));
}

TEST_F(BadValues, SharedMemoryAndSubgroupsCarryThem) {
    const std::vector<Finding> found = checkThreads(R"(
        if (i < 7) tile[i] = sqrt(x - 3.0); // BUG: domain
        atomicAdd(total, 1); // BUG: uninitialized
        barrier();
        float sum = 0.0;
        for (int k = 0; k < 8; k++) sum += tile[k]; // BUG: uninitialized
        float all = subgroupAdd(x / x); // BUG: nan
        if (i == 5) f[0] = sum + all + float(total);)",
                                                    "shared float tile[8];\nshared int total;");
    EXPECT_EQ(found.at(0).count, 3);
    EXPECT_THAT(found.at(2).message, HasSubstr("tile[7]"));
}

TEST_F(BadValues, TheStopIsInTheFaultyPassAndBeforeTheStatementsCalls) {
    const std::vector<Finding> found = checkThreads(R"(
        float sum = 0.0;
        for (int k = 0; k < 50; k++) {
            float root = sqrt(distanceTo(k)); // BUG: domain
            sum += k == 5 ? 0.0 : root;
        }
        f[i] = sum;)",
                                                    R"(
        float distanceTo(int k) {
            if (k == 5 || k == 36) return -1.0;
            return 1.0;
        })");
    EXPECT_TRUE(holdsAt(found.at(0), "k == 36"));
    EXPECT_EQ(found.at(0).count, 8);
}

TEST_F(BadValues, ManyHarmlessBirthsDoNotLoseAnOldOne) {
    checkThreads(R"(
        float kept = x / x; // BUG: nan
        float sum = 0.0;
        for (int k = 0; k < 12000; k++) {
            float root = sqrt(-1.0 - float(k));
            sum += isnan(root) ? 1.0 : root;
        }
        f[i] = sum + kept;)");
}

TEST_F(BadValues, ANanThatEndlesslyFailsALoopsTestIsNamedWithTheLoop) {
    options.maxSteps = 2000;
    checkThreads(
        "float t = x / x; // BUG: nan\nwhile (!(t > 4.0)) // BUG: step-limit\n    t += 1.0;\nf[i] = t;");
    EXPECT_THAT(session->check({}).skipped, testing::ElementsAre(HasSubstr("step limit")));
}

TEST_F(BadValues, FindingsCanBeIgnored) {
    const std::string body = "float a = sqrt(-x);\nfloat b = log(-x); // BUG: domain\nf[i] = a + b + x / x;";
    const int line =
        checkThreads(body, "", {.ignored = {"nan", "domain@test.comp:9", "domain@other.comp:10"}})
            .at(0)
            .place.line;
    EXPECT_EQ(line, 10);
    for (const char* const wrong : {"nans", "nan@test.comp:", "nan@test.comp:0"})
        EXPECT_THAT(failureOf([&] { session->check({.ignored = {wrong}}); }), HasSubstr("bad-arguments"));
}

} // namespace
} // namespace reticle
