// What glslang and spirv-opt make of a shader, against what Reticle's own compile of it shows.
#include "tests/debugger/debug_info/built_shader.h"

#include <set>

namespace reticle {
namespace {

// Dead assignments, dead components, early returns, shadowing and every kind of loop. All its numbers are
// exact in a float, so that no rewrite by the optimizer can change one.
constexpr const char* trickyShader = R"(#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Data { float data[]; };
struct Hit { vec3 normal; float t; int id; };
int pick(int n) {
    if (n > 2)
        return 7;
    for (int k = 0; k < 4; k++) {
        if (k == n) {
            return k * 3;
        }
    }
    return -1;
}
void split(float x, out float whole, out float part) {
    whole = floor(x);
    part = x - whole;
}
float spin(float x) {
    while (x < 20.0) {
        x = x * 2.0 + 1.0;
    }
    return x;
}
void main() {
    int id = int(gl_GlobalInvocationID.x);
    float x = float(id) * 1.5;
    float y = x + 1.0;
    data[id] = y;
    x = y * 11.0;
    vec3 v = vec3(y, 2.0 * y, 3.0);
    data[id] += v.x + v.y + v.z;
    v.x = y * 17.0;
    v.y = y * 5.0;
    data[id] += v.y + v.z;
    Hit hit = Hit(v, y, id);
    data[id] += hit.t;
    hit.t = y * 19.0;
    hit.id += 3;
    data[id] += float(hit.id);
    float last = -1.0;
    float table[4];
    for (int i = 0, j = 10; i < 4; i++, j++) {
        float whole, part;
        split(y + float(i) * 0.25,
              whole,
              part);
        table[i] = part;
        last = whole * 23.0;
        if (i == 1)
            continue;
        y += float(pick(i));
    }
    int n = 0;
    do {
        float y = float(n) * 2.0;
        data[id] += y;
        n++;
    } while (n < id);
    float w = id > 1 ? spin(float(n)) : spin(1.0);
    while (true) {
        n += pick(n) + pick(1);
        if (n > 9 && spin(float(n)) > 3.0)
            break;
        last = float(n) * 31.0;
    }
    data[id] += table[id] + w + y;
}
)";

struct SeenStop {
    std::vector<std::string> frames;
    std::vector<Value> locals;
};

// Whether each number that `shown` has is the true one.
bool tellsNoLie(const Value& shown, const Value& truth) {
    if (shown.parts.empty())
        return shown.state != Value::State::Known || truth.state != Value::State::Known ||
               sameBits(shown, truth);
    return shown.parts.size() == truth.parts.size() &&
           std::ranges::equal(shown.parts, truth.parts, [](const Value& part, const Value& truePart) {
               return part.name == truePart.name && tellsNoLie(part, truePart);
           });
}

class Builds : public BuiltShader {
protected:
    std::vector<SeenStop> stopsOf(const std::string& path) {
        std::vector<SeenStop> stops;
        for (Stop stop = open(path).pickThread({2, 0, 0}); stop.reason != Reason::End;
             stop = session->move(Step)) {
            SeenStop& seen = stops.emplace_back(SeenStop{.locals = session->locals()});
            for (const StackFrame& frame : session->backtrace())
                seen.frames.push_back(fmt::format("{}:{}", frame.function, frame.line));
        }
        return stops;
    }

    std::string results() { return toString(session->evaluate("data")); }

    // Each stop must be one of the true ones, in their order. Gives the names that were shown with a value.
    static std::set<std::string> compare(const std::vector<SeenStop>& stops,
                                         const std::vector<SeenStop>& truth) {
        std::set<std::string> shown;
        auto match = truth.begin();
        for (const SeenStop& stop : stops) {
            match = std::ranges::find(match, truth.end(), stop.frames, &SeenStop::frames);
            if (match == truth.end()) {
                ADD_FAILURE() << "a stop too many at " << stop.frames.front();
                break;
            }
            for (const Value& local : stop.locals) {
                const auto real = std::ranges::find(match->locals, local.name, &Value::name);
                EXPECT_TRUE(real != match->locals.end() && local.type == real->type &&
                            tellsNoLie(local, *real))
                    << stop.frames.front() << ": " << local.name << " = " << toString(local);
                if (local.state == Value::State::Known)
                    shown.insert(local.name);
            }
            ++match;
        }
        return shown;
    }
};

TEST_P(Builds, AllStepToTheSameOutputsAndNoneShowsAWrongValue) {
    const std::string source = scratch.write("tricky.comp", trickyShader);
    const std::vector<SeenStop> truth = stopsOf(source);
    const std::string expected = results();
    const std::set<std::string> all = compare(truth, truth);

    for (const DebugBuild kind : {DebugBuild::Full, DebugBuild::LinesOnly}) {
        const std::vector<SeenStop> stops = stopsOf(build(source, kind));
        EXPECT_EQ(results(), expected);
        EXPECT_EQ(compare(stops, truth), all);
        // `while (true)` has no code. Its first pass takes n from 2 to 11, and leaves.
        EXPECT_EQ(stops.size(), truth.size() - 1);
    }

    const std::vector<SeenStop> optimized = stopsOf(build(source, DebugBuild::Optimized));
    EXPECT_EQ(results(), expected);
    EXPECT_THAT(compare(optimized, truth),
                testing::IsSupersetOf({"id", "x", "y", "i", "k", "n", "w", "table"}));

    const Blob rendered = session->render({.backend = Backend::Emulator}).bytes;
    stopsOf(build(source, DebugBuild::Stripped));
    EXPECT_TRUE(std::ranges::equal(session->render({.backend = Backend::Emulator}).bytes.as<uint32_t>(),
                                   rendered.as<uint32_t>()));
}

constexpr const char* callingShader = R"(layout(binding = 0) buffer Data { float data[]; };
    float square(float x) {
        float y = x * x;
        return y;
    }
    float twice(float x) {
        return square(x + 1.0) * 2.0;
    }
    void main() {
        float seed = data[0] + 2.0;
        float first = twice(seed);
        float second = twice(first);
        data[1] = first + second;
    })";

TEST_P(Builds, AnInlinedFunctionHasItsOwnFrameAndNextStepsOverIt) {
    debugBuilt(callingShader, DebugBuild::Optimized);
    EXPECT_EQ(walk(Next), (Lines{"float seed = data[0] + 2.0;", "float first = twice(seed);",
                                 "float second = twice(first);", "data[1] = first + second;"}));
    session->seek(0);
    session->addBreakpoint("square");
    session->move(Continue);
    EXPECT_EQ(go(Continue), "float y = x * x;");
    EXPECT_EQ(backtrace(), (Lines{"square: float y = x * x;", "twice: return square(x + 1.0) * 2.0;",
                                  "main: float second = twice(first);"}));
    session->selectFrame(2);
    EXPECT_THAT(locals(), testing::ElementsAre(testing::StartsWith("seed"), "first = 18"));
    session->deleteBreakpoints();
    session->selectFrame(0);
    EXPECT_EQ(go(Finish), "return square(x + 1.0) * 2.0;");
    EXPECT_EQ(go(Finish), "float second = twice(first);");
    EXPECT_EQ(go(ReverseNext), "float second = twice(first);");
}

TEST_P(Builds, TraceNamesWhatAnOptimizedModuleAssigns) {
    debugBuilt(callingShader, DebugBuild::Optimized);
    const Trace trace = session->trace(std::to_string(lineOf("float y =")));
    ASSERT_EQ(trace.rows.size(), 2U);
    EXPECT_EQ(assignments(trace.rows[0].values), Lines{"y = 9"});
    EXPECT_EQ(assignments(trace.rows[1].values), Lines{"y = 361"});
}

TEST_P(Builds, AValueThatADeadAssignmentReplacedIsNeverShown) {
    debugBuilt(R"(layout(binding = 0) buffer Data { float data[]; };
        void main() {
            float x = data[0] + 3.0;
            data[1] = x;
            x = x * x;
            data[2] = 1.0;
        })",
               DebugBuild::Optimized);
    continueTo("data[1] = x");
    EXPECT_EQ(print("x"), "3");
    continueTo("data[2] = 1.0");
    // An older spirv-opt keeps the product for the DebugValue's sake.
    EXPECT_THAT(print("x"), testing::AnyOf("<optimized out>", "9"));
}

TEST_P(Builds, ALoopOnOneLineStopsForEachPassAndItsVariablesAreNewInEach) {
    for (const DebugBuild kind : {DebugBuild::Full, DebugBuild::LinesOnly}) {
        debugBuilt(R"(layout(binding = 0) buffer Data { int data[]; };
            void main() {
                for (int i = 0; i < 3; i++) data[0] += i;
                for (int i = 5; i < 7; i++) {
                    int fresh;
                    fresh = i;
                }
            })",
                   kind);
        EXPECT_EQ(session->trace(std::to_string(lineOf("i < 3"))).total, 4U);
        continueTo("fresh = i", "i == 6");
        EXPECT_EQ(locals(), (Lines{"i = 6", "fresh = <uninitialized>"}));
    }
}

TEST_P(Builds, StopsAreWhereTheUserWroteThemDespiteIncludesMacrosAndThePreamble) {
    scratch.write("part.glsl", "\n\nint third(int n) {\n    return n / 3;\n}\n");
    const std::string source = scratch.write("main.comp", R"(#version 450
#extension GL_GOOGLE_include_directive : require
#include "part.glsl"
#define ADD(a, b) a = \
    a + b
layout(binding = 0) buffer Data { int data[]; };
void main() {
    int n = third(9);
    ADD(n, 4);
#line 100
    data[0] = n;
}
)");
    for (const std::string& path : {source, build(source, DebugBuild::LinesOnly)}) {
        Lines places;
        for (Stop stop = open(path).pickThread({0, 0, 0}); stop.reason != Reason::End;
             stop = session->move(Step))
            places.push_back(fmt::format("{}:{}", stop.place.file.substr(stop.place.file.rfind('/') + 1),
                                         stop.place.line));
        // Reticle's own compile knows the line of the file; a module has only what `#line` said.
        EXPECT_EQ(places, (Lines{"main.comp:8", "part.glsl:4", "main.comp:9",
                                 path == source ? "main.comp:11" : "main.comp:100"}));
    }
}

TEST_P(Builds, TheWrapperOfAnHlslEntryPointNeverShows) {
    const std::string source = scratch.write("shader.hlsl", R"(RWStructuredBuffer<uint> data;
        [numthreads(4, 1, 1)]
        void run(uint3 id : SV_DispatchThreadID) {
            uint twice = id.x * 2;
            data[id.x] = twice;
        })");
    for (const DebugBuild kind : {DebugBuild::Full, DebugBuild::LinesOnly}) {
        open(build(source, kind, {"-D", "-Od", "-S", "comp", "-e", "run"})).pickThread({3, 0, 0});
        EXPECT_EQ(backtrace(), Lines{"run: uint twice = id.x * 2;"});
        EXPECT_EQ(go(Step), "data[id.x] = twice;");
        EXPECT_EQ(locals(), (Lines{"id = (3, 0, 0)", "twice = 6"}));
        EXPECT_EQ(go(Step), "end");
    }
}

INSTANTIATE_TEST_SUITE_P(System, Builds, testing::Values(""));
#ifdef RETICLE_CONDA_PREFIX
INSTANTIATE_TEST_SUITE_P(Conda, Builds, testing::Values(RETICLE_CONDA_PREFIX "/bin/"));
#endif

} // namespace
} // namespace reticle
