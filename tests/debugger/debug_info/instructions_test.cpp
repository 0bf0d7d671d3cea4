#include "debugger/disassembly.h"
#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class Instructions : public SteppedShader {
protected:
    void debugSum() {
        debugThread(R"(layout(local_size_x = 2) in;
            layout(binding = 0) buffer Data { uint data[]; };
            uint triple(uint n) {
                return n * 3u;
            }
            void main() {
                uint sum = gl_LocalInvocationIndex + 4u;
                for (uint i = 0u; i < 3u; i++)
                    sum += triple(i);
                data[gl_LocalInvocationIndex] = sum;
            })",
                    1);
    }

    std::string nextInstruction() {
        const Disassembly listing = session->disassembly();
        return listing.instructions.at(listing.current.value()).text;
    }
};

TEST_F(Instructions, AStatementRunsOneInstructionAtATimeAndEachResultCanBePrinted) {
    debugSum();
    EXPECT_THAT(nextInstruction(), HasSubstr("OpLoad %uint %gl_LocalInvocationIndex"));
    const std::string addition = session->move(StepInstruction).instruction;
    EXPECT_THAT(addition, HasSubstr("OpIAdd"));
    EXPECT_EQ(nextInstruction(), addition);
    const std::string result = addition.substr(0, addition.find(' '));
    EXPECT_EQ(print(result), "<uninitialized>");

    const Stop beforeStore = session->move(StepInstruction);
    EXPECT_EQ(beforeStore.instruction, "OpStore %sum " + result);
    EXPECT_EQ(beforeStore.step, 0U);
    EXPECT_EQ(print(result), "5");
    EXPECT_EQ(print(result + " %3u + " + result + " % %uint_4"), "3");
    EXPECT_EQ(print("%sum"), "<uninitialized>");

    EXPECT_EQ(session->move(StepInstruction).step, 1U);
    EXPECT_EQ(print("%sum"), "5");
    EXPECT_THAT(errorOf("%9999"), HasSubstr("unknown-name"));
}

TEST_F(Instructions, GoingBackVisitsTheSameOnesAndTheRunGivesTheSameResult) {
    debugSum();
    Lines forward{nextInstruction()};
    for (Stop stop = session->move(StepInstruction); stop.reason != Reason::End;
         stop = session->move(StepInstruction))
        forward.push_back(stop.instruction);
    EXPECT_EQ(print("data[1]"), "14");
    EXPECT_EQ(std::ranges::count_if(
                  forward, [](const std::string& text) { return text.find("OpIMul") != std::string::npos; }),
              3);
    Lines backward;
    for (size_t count = 0; count < forward.size(); ++count)
        backward.insert(backward.begin(), session->move(ReverseStepInstruction).instruction);
    EXPECT_EQ(backward, forward);
    EXPECT_EQ(go(ReverseStepInstruction), "start");
}

TEST_F(Instructions, TheyMixWithSourceMotionsAndBreakpoints) {
    debugSum();
    const Lines statements = walk(Step);
    session->seek(0);
    continueTo("return n * 3u", "n == 2u");
    const uint64_t step = session->stop()->step;
    EXPECT_THAT(session->move(StepInstruction).instruction, HasSubstr("OpIMul"));
    EXPECT_EQ(session->stop()->step, step);
    EXPECT_EQ(backtrace(), (Lines{"triple: return n * 3u;", "main: sum += triple(i);"}));
    EXPECT_EQ(toString(session->move(Finish).result.value()), "6");
    EXPECT_EQ(go(Next), "for (uint i = 0u; i < 3u; i++)");

    session->seek(0);
    EXPECT_EQ(walk(Step), statements);
    session->addBreakpoint("triple");
    EXPECT_EQ(go(ReverseContinue), "return n * 3u;");
    EXPECT_EQ(print("n"), "2");
}

} // namespace
} // namespace reticle
