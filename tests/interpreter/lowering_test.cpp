#include "tests/interpreter/running.h"
#include "tests/support/failure.h"

#include <random>

namespace reticle {
namespace {

using testing::HasSubstr;
using testing::Not;

Words sampleModule() {
    const Shader shader = computeShader(R"(struct Pair { vec2 a; uint b[2]; };
        shared uint total;
        float twice(inout Pair pair) { pair.a *= mat2(2); return length(pair.a); }
        void main() {
            Pair pair = Pair(vec2(floats[0]), uint[](1u, 2u));
            for (uint i = 0u; i < 2u; ++i)
                switch (pair.b[i]) { case 1u: floats[i] = twice(pair); default: atomicAdd(total, i); }
            barrier();
        })");
    const auto words = shader.spirv.as<uint32_t>();
    return {words.begin(), words.end()};
}

TEST(Lowering, RefusesAnUnsupportedInstructionByName) {
    Words module = sampleModule();
    for (size_t at = 5; at < module.size(); at += module[at] >> spv::WordCountShift)
        if ((module[at] & spv::OpCodeMask) == spv::OpControlBarrier)
            module[at] = (module[at] & ~spv::OpCodeMask) | spv::OpGroupWaitEvents;
    EXPECT_EQ(failureOf([&] { lower(module, {}); }),
              "unsupported: test.comp:15: error: OpGroupWaitEvents is not supported");
}

TEST(Lowering, RefusesAModuleThatIsCutAnywhere) {
    const Words module = sampleModule();
    for (size_t length = 0; length < module.size(); ++length)
        EXPECT_THROW(lower(std::span(module).first(length), {}), Error) << length;
}

TEST(Lowering, ACorruptedModuleRunsOrFailsWithAnError) {
    const Words module = sampleModule();
    std::seed_seq seed{1};
    std::mt19937 random(seed);
    int refused = 0;
    for (int trial = 0; trial < 4000; ++trial) {
        Words corrupted = module;
        uint32_t& word = corrupted[random() % module.size()];
        word = trial % 3 == 0 ? word ^ 1U << random() % 32 : (word & ~0xffffU) | random() % module[3];
        const LowerOptions options{.forStepping = trial % 2 == 0};
        refused += failureOf([&] { runProgram(*lower(corrupted, options), Words(4), 1000); }) != "no failure";
    }
    EXPECT_GT(refused, 0);
}

TEST(Lowering, ForwardsVariablesAndHoistsWhatIsUniform) {
    const std::string text = toString(*lowered(computeShader(R"(
        layout(binding = 1) uniform Settings { float gain; };
        void main() {
            float unused = cos(floats[1]);
            float root = sqrt(gain);
            float copy = root;
            floats[0] = floats[0] * copy;
        })")));
    const std::string once = text.substr(0, text.find("b0:"));
    const std::string each = text.substr(once.size());
    EXPECT_THAT(once, HasSubstr("sqrt.f32"));
    EXPECT_THAT(each, HasSubstr("multiply.f32"));
    for (const char* gone : {"sqrt", "cos", "copy", "store["})
        EXPECT_THAT(each, Not(HasSubstr(gone)));
}

} // namespace
} // namespace reticle
