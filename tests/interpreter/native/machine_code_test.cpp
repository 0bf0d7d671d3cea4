// The interpreter is the reference here: other tests hold it to the specification.
#include "interpreter/ops/cpu.h"
#include "tests/interpreter/running.h"

#include <cmath>

namespace reticle {
namespace {

// Without a CompiledProgram it sees everything, and so the interpreter runs it all.
struct Witness {
    const CompiledProgram* code = nullptr;
    std::vector<std::pair<Opcode, uint32_t>>* seen = nullptr; // With lane 3's first operand.
    std::vector<std::array<uint64_t, 3>>* blocks = nullptr;

    const CompiledProgram* compiled() const { return code; }
    bool operator()(const Op& op, const Lanes& lanes) const {
        if (op.result != Op::listed)
            seen->emplace_back(op.operation.opcode, lanes.operand(op, 0)[3]);
        return false;
    }
    void passed(std::span<const BlockPass> passes, const Lanes& /*lanes*/) const {
        for (const BlockPass& pass : passes)
            blocks->push_back({pass.block, pass.active, pass.taken});
    }
};

struct WitnessedRun {
    RunStatus status = RunStatus::Finished;
    Words words;
    std::vector<uint64_t> steps;
    std::vector<std::pair<Opcode, uint32_t>> seen;
    std::vector<std::array<uint64_t, 3>> blocks;
};

WitnessedRun runWitnessed(const Program& program, const CompiledProgram* code, Words words,
                          uint64_t maxSteps = defaultMaxSteps) {
    WitnessedRun run{.words = std::move(words)};
    Bindings bindings;
    bindings.descriptors.assign(program.interface.descriptorCount,
                                {.buffer = std::as_writable_bytes(std::span(run.words))});
    const uint32_t lanes = program.interface.workgroupSize[0];
    Group group(program, bindings, lanes);
    Batch& batch = group.batches().front();
    for (const StageWord& input : program.interface.inputs)
        for (uint32_t lane = 0; lane < lanes; ++lane)
            batch.row(input.slot)[lane] = lane;
    group.start(lanes);
    run.status = group.resume([&](size_t) { return Witness{code, &run.seen, &run.blocks}; }, {maxSteps});
    for (uint32_t lane = 0; lane < lanes; ++lane)
        run.steps.push_back(batch.stepsOf(lane));
    run.steps.push_back(batch.loopPasses());
    return run;
}

class MachineCodeTest : public testing::Test {
    void SetUp() override {
        if (!useAvx2() || std::getenv("RETICLE_NO_JIT") != nullptr)
            GTEST_SKIP() << "only the interpreter runs here";
    }
};

void expectSameAsInterpreter(const Program& program, const Words& words,
                             uint64_t maxSteps = defaultMaxSteps) {
    const WitnessedRun expected = runWitnessed(program, nullptr, words, maxSteps);
    for (const Watch watch : {Watch::Never, Watch::IfSuspect}) {
        const CompiledProgram code([watch](const Op&) { return watch; }, true);
        const WitnessedRun run = runWitnessed(program, &code, words, maxSteps);
        EXPECT_EQ(run.status, expected.status);
        EXPECT_EQ(run.words, expected.words);
        EXPECT_EQ(run.steps, expected.steps);
        EXPECT_EQ(run.blocks, expected.blocks);
        EXPECT_TRUE(watch != Watch::Never || run.seen.size() < expected.seen.size()) << "no machine code ran";
    }
}

// One NaN only, since C++ does not say which of two an operation passes on.
Words awkwardWords() {
    Words words{1, 31, 32, 33, 0xffff, 0x1000001, 0x80000001, 0x7fffffff};
    for (const float value :
         {0.0F, 0.5F, 1.0F, 1.5F, 2.5F, 7.3F, 0x1p23F, 0x1p31F, 0x1.8p31F, 0x1p32F, 3e38F, INFINITY})
        for (const float signedValue : {value, -value})
            words.push_back(std::bit_cast<uint32_t>(signedValue));
    return words;
}

TEST_F(MachineCodeTest, EveryOperationGivesTheInterpretersBits) {
    const std::vector<std::string> expressions{"F(x + y)",
                                               "F(x - y)",
                                               "F(x * y)",
                                               "F(x / y)",
                                               "F(x / 8.0)",
                                               "F(x / 3.0)",
                                               "F(fma(x, y, 1.5))",
                                               "F(min(x, y))",
                                               "F(max(x, y))",
                                               "F(min(x, 1.0))",
                                               "F(max(x, 0.0))",
                                               "F(max(0.0, x))",
                                               "F(min(-0.0, x))",
                                               "F(floor(x))",
                                               "F(ceil(x))",
                                               "F(trunc(x))",
                                               "F(roundEven(x))",
                                               "F(sqrt(x))",
                                               "F(abs(x))",
                                               "F(-x)",
                                               "x == y",
                                               "x != y",
                                               "x < y",
                                               "x >= y",
                                               "int(x)",
                                               "uint(x)",
                                               "F(float(a))",
                                               "F(float(i))",
                                               "a + b",
                                               "a - b",
                                               "a * b",
                                               "a & b",
                                               "a | b",
                                               "a ^ b",
                                               "a << b",
                                               "a >> b",
                                               "i >> j",
                                               "a << 7",
                                               "i >> 9",
                                               "a >> 31",
                                               "min(a, b)",
                                               "max(a, b)",
                                               "min(i, j)",
                                               "max(i, j)",
                                               "a == b",
                                               "a < b",
                                               "a <= b",
                                               "i < j",
                                               "i <= j",
                                               "mix(a, b, x < y)",
                                               "bitfieldInsert(a, b, 3, 9)",
                                               "table[a % 7u]",
                                               "table[b % 7u]",
                                               "own[a]",
                                               "own[b]"};
    std::string body;
    for (const std::string& expression : expressions)
        body += fmt::format("words[at] = uint({}); at += 32u;\n", expression);
    const Words inputs = awkwardWords();
    Words words = inputs;
    words.resize(32 * (1 + 32 * expressions.size()));
    expectSameAsInterpreter(*lowered(computeShader(fmt::format(R"(#define F floatBitsToUint
        const uint table[5] = uint[](3u, 1u, 4u, 15u, 9u);
        void main() {{
            uint at = 32u + lane;
            for (int other = 0; other < 32; other++) {{
                uint a = words[lane], b = words[other];
                int i = int(a), j = int(b);
                float x = uintBitsToFloat(a), y = uintBitsToFloat(b);
                uint own[2] = uint[](a + 1u, b);
                {}
            }}
        }})",
                                                               body),
                                                   inputs.size())),
                            words);
}

TEST_F(MachineCodeTest, ValuesThatOutnumberTheRegistersAreKept) {
    const auto program = lowered(computeShader(R"(void main() {
        float x = float(lane) + 0.25;
        mat4 m = outerProduct(vec4(x, x + 1, x * x, 3 - x), vec4(x, 2, x / 7, 5)) + mat4(x * 9);
        vec4 v = (m * inverse(m + transpose(m)) * m) * vec4(1, x, 3, 4);
        floats[lane] = v.x + v.y * v.z - v.w;
    })",
                                               64));
    expectSameAsInterpreter(*program, Words(64));
}

const char* const windingShader = R"(void main() {
    uint n = lane + 1u, kept[4] = uint[](0u, 1u, 2u, 3u);
    for (int round = 0; round < 40; round++) {
        if (round == int(lane))
            continue;
        for (uint m = n + uint(round); m != 1u; m = (m & 1u) == 0u ? m / 2u : 3u * m + 1u) {
            switch (m & 7u) {
            case 3u: kept[m >> 3 & 3u] += m;
            case 5u: n ^= kept[round & 3] & 15u; break;
            default: n += 1u;
            }
            if (m > 5000u)
                break;
        }
        n = n % 97u + 1u;
        if (n == 50u)
            return;
        words[lane] += n;
    }
})";

TEST_F(MachineCodeTest, DivergentLanesTakeTheSameBlocksAndStepsAtEveryWidth) {
    for (const size_t lanes : {1, 8, 21, 64})
        for (const bool forStepping : {false, true})
            expectSameAsInterpreter(
                *lowered(computeShader(windingShader, lanes), {.forStepping = forStepping}), Words(lanes));
}

TEST_F(MachineCodeTest, TheStepLimitStopsItAtTheSamePass) {
    const auto program = lowered(computeShader(windingShader, 21));
    ASSERT_EQ(runWitnessed(*program, nullptr, Words(21), 700).status, RunStatus::StepLimit);
    for (const uint64_t maxSteps : {0, 699, 700, 701})
        expectSameAsInterpreter(*program, Words(21), maxSteps);
}

TEST_F(MachineCodeTest, ASuspectOperationIsShownWithItsOperandsAndRunsOnce) {
    const auto program = lowered(computeShader(R"(void main() {
        float sum = 0.0, x = floats[lane];
        for (int pass = 0; pass < 5; pass++) {
            x -= 1.0;
            sum += min(sqrt(x), 9.0);
        }
        floats[lane] = sum + x;
    })",
                                               24));
    const CompiledProgram code(
        [](const Op& op) { return op.operation.opcode == Opcode::Sqrt ? Watch::IfSuspect : Watch::Never; },
        true);
    const auto rootsSeen = [&](float ofLastLane) {
        Words words(24, std::bit_cast<uint32_t>(20.0F));
        words.back() = std::bit_cast<uint32_t>(ofLastLane);
        const WitnessedRun run = runWitnessed(*program, &code, words);
        EXPECT_EQ(run.words, runWitnessed(*program, nullptr, words).words);
        std::vector<float> operands;
        for (const auto& [opcode, bits] : run.seen)
            if (opcode == Opcode::Sqrt)
                operands.push_back(std::bit_cast<float>(bits));
        return operands;
    };
    EXPECT_THAT(rootsSeen(5), testing::IsEmpty());
    EXPECT_THAT(rootsSeen(3), testing::ElementsAre(16, 15));
}

} // namespace
} // namespace reticle
