// `why` within one invocation and its workgroup.
#include "tests/debugger/debug_info/built_shader.h"
#include "tests/debugger/why/explained.h"

namespace reticle {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsSupersetOf;
using testing::Not;
using testing::StartsWith;

constexpr const char* oneThread = R"(
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float data[]; };
)";

// 35.5 - i is first negative when i is 36, which is in the 37th pass.
constexpr const char* deepNaN = R"(
layout(local_size_x = 1) in;
layout(binding = 0) buffer Data { float data[]; };
float inner(float x) {
    float root = sqrt(x);
    return root;
}
float middle(float x) {
    return inner(x - 0.5) * 2.0;
}
float outer(float x) {
    return middle(36.0 - x) + 1.0;
}
void main() {
    float sum = data[0];
    for (int i = 0; i < 100; i++) {
        sum += outer(float(i));
    }
    data[0] = sum;
}
)";

struct Why : SteppedShader {
    Why() { options.backend = Backend::Emulator; }

    Explanation atEnd(const std::string& code, const std::string& expression, size_t limit = 200) {
        debugThread(code);
        session->move(Continue);
        return session->why(expression, limit);
    }
};

TEST_F(Why, FollowsOnlyWhatAComponentCameFrom) {
    const Explanation why = atEnd(oneThread + std::string(R"(void main() {
        float a = 2.0;
        float b = 5.0;
        a = 3.0;
        float copy = a;
        vec2 v = vec2(copy * 2.0, b);
        v.y += 1.0;
        data[0] = v.x;
    })"),
                                  "data[0]");
    EXPECT_THAT(linksOf(why), ElementsAre("data[0] = 6", "v = (6, 5)", "copy = 3", "a = 3"));
    EXPECT_THAT(why.direct, ElementsAre(0));
    EXPECT_FALSE(why.origin);
    EXPECT_FALSE(why.isCut);
    EXPECT_EQ(where(), "end");
    for (const Cause& cause : why.causes)
        EXPECT_EQ(session->goTo(cause.moment.value()).place.line, cause.line);
}

TEST_F(Why, NamesTheBranchesThatDecidedAndNoOthers) {
    const Explanation why = atEnd(oneThread + std::string(R"(void main() {
        float limit = 4.0;
        float other = 1.0;
        float x = 0.0;
        if (other > 0.0)
            other = 9.0;
        if (limit > 5.0)
            x = 1.0;
        else
            x = 2.0;
        data[0] = x;
    })"),
                                  "data[0]");
    EXPECT_THAT(linksOf(why), ElementsAre("data[0] = 2", "x = 2", "condition = false", "limit = 4"));
    EXPECT_EQ(why.causes[2].line, lineOf("limit > 5.0"));
}

TEST_F(Why, SeesTheConditionOfAChoiceAndOfAnEarlyReturn) {
    const Explanation why = atEnd(oneThread + std::string(R"(
        float sign2(float x) {
            if (x < 0.0)
                return -1.0;
            return 1.0;
        }
        void main() {
            float unused = 7.0;
            bool wanted = true;
            data[0] = wanted ? sign2(3.0) : unused;
        })"),
                                  "data[0]");
    EXPECT_THAT(linksOf(why), IsSupersetOf({"return = 1", "condition = false", "x = 3", "wanted = true"}));
    EXPECT_THAT(linksOf(why), Not(Contains("unused = 7")));
}

TEST_F(Why, GoesThroughParametersAndArraysAndLooksFromAnOuterFrame) {
    debugThread(oneThread + std::string(R"(
        void halve(float whole, out float part) {
            part = whole / 2.0;
        }
        void store(float a) {
            data[0] = a;
        }
        void main() {
            float table[3];
            table[0] = 1.0;
            halve(10.0, table[1]);
            table[2] = 3.0;
            int index = 1;
            float picked = table[index];
            store(0.0);
        })"));
    continueTo("data[0] = a");
    session->selectFrame(1);
    EXPECT_THAT(linksOf(session->why("picked")),
                ElementsAre("picked = 5", "index = 1", "table[1] = 5", "part = 5", "whole = 10"));
    EXPECT_EQ(session->selectedFrame(), 1);
    EXPECT_EQ(where(), "data[0] = a;");
    EXPECT_THAT(failureOf([&] { session->why("a"); }), StartsWith("unknown-name"));
}

TEST_F(Why, ForgetsTheLastPassOfAVariableThatIsDeclaredInALoop) {
    debugThread(oneThread + std::string(R"(void main() {
        for (int i = 0; i < 2; i++) {
            float fresh;
            if (i == 0)
                fresh = 4.0;
            data[0] = fresh;
        }
    })"));
    continueTo("data[0] = fresh", "i == 1");
    const Explanation why = session->why("fresh");
    EXPECT_THAT(linksOf(why), ElementsAre());
    EXPECT_THAT(why.notices, ElementsAre("nothing has assigned it yet"));
    session->move(Continue);
    EXPECT_EQ(session->why("data[0]").causes.at(0).note, "it reads something that has no value");
}

TEST_F(Why, NamesTheThreadThatWroteSharedMemory) {
    debugThread(R"(
        layout(local_size_x = 128) in;
        layout(binding = 0) buffer Data { uint data[]; };
        shared uint tile[128];
        void main() {
            uint id = gl_LocalInvocationIndex;
            tile[id] = id * 3u;
            barrier();
            data[id] = tile[127u - id];
        })",
                100);
    session->move(Continue);
    const Explanation why = session->why("data[100]");
    EXPECT_THAT(linksOf(why, Cause::Kind::Assignment),
                ElementsAre("data[100] = 81", "tile[27] = 81", "id = 27", "id = 100"));
    const Cause write = causesOfKind(why, Cause::Kind::Assignment).at(1);
    EXPECT_EQ(write.note, "in thread 27,0,0");
    EXPECT_EQ(describe(session->goTo(write.moment.value())), "tile[id] = id * 3u;");
    EXPECT_EQ(print("id"), "27");
}

TEST_F(Why, ListsTheAtomicsBehindACounter) {
    debugThread(R"(
        layout(local_size_x = 3) in;
        layout(binding = 0) buffer Data { uint count; };
        void main() { atomicAdd(count, 10u + gl_LocalInvocationIndex); })");
    session->move(Continue);
    EXPECT_THAT(linksOf(session->why("count"), Cause::Kind::Assignment),
                ElementsAre("count = 33", "count = 21", "count = 10"));
}

TEST_F(Why, FollowsADerivativeToTheNeighbour) {
    debugPixel("slope.frag", R"(#version 450
        layout(location = 0) out vec4 color;
        void main() {
            float square = gl_FragCoord.x * gl_FragCoord.x;
            color = vec4(dFdxFine(square));
        })",
               2, 2);
    session->move(Continue);
    EXPECT_THAT(linksOf(session->why("color.x"), Cause::Kind::Assignment),
                ElementsAre("color = (6, 6, 6, 6)", "square = 12.25", "square = 6.25"));
}

TEST_F(Why, NamesTheLineAndThePassOfANaNWhateverTheLimit) {
    const Explanation why = atEnd(deepNaN, "data[0]", 2);
    EXPECT_EQ(why.causes.size(), 2);
    EXPECT_TRUE(why.isCut);
    const Explanation::Birth origin = why.origin.value();
    EXPECT_EQ(origin.line, lineOf("sqrt(x)"));
    EXPECT_EQ(origin.hit, 37);
    EXPECT_EQ(origin.message, "sqrt(-0.5) gives NaN");
    session->goTo(origin.moment.value());
    EXPECT_EQ(print("x"), "-0.5");
    EXPECT_EQ(session->backtrace().size(), 4);
}

TEST_F(Why, DescribesABirthInTheSourcesTerms) {
    const std::string code = oneThread + std::string(R"(
        vec3 direction;
        float huge, difference, unharmed;
        void main() {
            float zero = data[0];
            direction = -normalize(vec3(zero));
            huge = 1.0 / zero;
            difference = abs(huge - huge);
            unharmed = isnan(difference) ? 1.0 : difference;
        })");
    EXPECT_EQ(atEnd(code, "direction").origin.value().message, "normalize((0, 0, 0)) gives NaN");
    EXPECT_EQ(session->why("huge").origin.value().message, "1 / 0 gives an infinity");
    EXPECT_THAT(session->why("difference").origin.value().message,
                HasSubstr("gives NaN; the infinity is from 1 / 0"));
    EXPECT_EQ(session->why("difference").origin.value().line, lineOf("huge - huge"));
    EXPECT_FALSE(session->why("unharmed").origin);
    EXPECT_EQ(session->why("log(-unharmed)").origin.value().message,
              "log(-1) gives NaN in the expression itself");
}

// The run has enough links for the oldest to be dropped.
TEST_F(Why, KeepsAnOldCauseAndAnOldBirthThroughALongRun) {
    const Explanation why = atEnd(oneThread + std::string(R"(void main() {
        float early = 7.0;
        float sum = log(data[0] - 2.0);
        for (int i = 0; i < 120000; i++)
            sum += 1.0;
        data[0] = sum + early;
    })"),
                                  "data[0]", 20);
    EXPECT_THAT(linksOf(why), Contains("early = 7"));
    EXPECT_EQ(why.origin.value().message, "log(-2) gives NaN");
    session->progress().cancel();
    EXPECT_THAT(failureOf([&] { session->why("data[0]"); }), StartsWith("cancelled"));
    EXPECT_EQ(where(), "end");
}

using WhyInBuilds = BuiltShader;

TEST_P(WhyInBuilds, FindsTheBirthWithEachKindOfDebugInfo) {
    for (const DebugBuild kind :
         {DebugBuild::Full, DebugBuild::Optimized, DebugBuild::LinesOnly, DebugBuild::Stripped}) {
        SCOPED_TRACE(static_cast<int>(kind));
        debugBuilt(deepNaN, kind);
        session->move(Continue);
        const Explanation why = session->why(kind == DebugBuild::Stripped ? "buffer0.m0[0]" : "data[0]");
        EXPECT_THAT(textAt({"", why.origin.value().file, why.origin->line}), HasSubstr("sqrt("));
        EXPECT_EQ(why.origin->hit, 37);
        EXPECT_EQ(why.origin->message, "sqrt(-0.5) gives NaN");
        if (kind != DebugBuild::Stripped) {
            EXPECT_THAT(linksOf(why), Contains(StartsWith("sum = ")));
        }
    }
}

INSTANTIATE_TEST_SUITE_P(System, WhyInBuilds, testing::Values(""));
#ifdef RETICLE_CONDA_PREFIX
INSTANTIATE_TEST_SUITE_P(Conda, WhyInBuilds, testing::Values(RETICLE_CONDA_PREFIX "/bin/"));
#endif

} // namespace
} // namespace reticle
