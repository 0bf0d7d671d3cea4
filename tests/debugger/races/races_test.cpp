#include "base/text.h"
#include "frame/trace/trace_file.h"
#include "tests/debugger/races/checked_lines.h"

namespace reticle {
namespace {

using testing::HasSubstr;
using testing::IsEmpty;

constexpr Finding::Kind race = Finding::Kind::Race;

std::string kernelWith(const std::string& globals, const std::string& body, int size = 128) {
    return fmt::format(R"(#version 450
#extension GL_KHR_shader_subgroup_basic : enable
#extension GL_KHR_memory_scope_semantics : enable
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(local_size_x = {}) in;
layout(binding = 0) buffer Out {{ uint result[]; }};
{}
void main() {{
    uint me = gl_LocalInvocationID.x, id = gl_GlobalInvocationID.x, group = gl_WorkGroupID.x;
{}
}}
)",
                       size, globals, body);
}

std::string withReplaced(std::string text, const std::string& old, const std::string& replacement) {
    const size_t at = text.find(old);
    EXPECT_NE(at, std::string::npos) << old;
    return text.replace(at, old.size(), replacement);
}

TEST(Races, TheSortIsCleanUntilItsBarrierGoes) {
    const std::string sort = readText("shaders/workloads/sort.comp").text;
    EXPECT_THAT(findingsInText(sort, race, {.groups = 3, .strict = true}), IsEmpty());
    const auto findings =
        findingsInText(withReplaced(sort, "            barrier();", ""), race, {.groups = 3});
    ASSERT_FALSE(findings.empty());
    EXPECT_THAT(findings[0].message, HasSubstr("tile["));
}

TEST(Races, NamesBothThreadsWhicheverRanFirst) {
    // A neighbour in the batch, and one in a later and in an earlier batch.
    for (const auto& [writer, reader] : {std::pair(3, 4), std::pair(3, 100), std::pair(100, 3)}) {
        const auto findings =
            expectMarkedLines(kernelWith("shared uint cells[4];", fmt::format(R"(
            if (me == {}u) cells[2] = 7u; // here
            if (me == {}u) result[0] = cells[2]; // here)",
                                                                              writer, reader)),
                              race);
        ASSERT_EQ(findings.size(), 1);
        EXPECT_THAT((std::array{findings[0].place.moment->id[0], findings[0].other->moment->id[0]}),
                    testing::UnorderedElementsAre(writer, reader));
        EXPECT_THAT(findings[0].message, HasSubstr("cells[2]"));
    }
}

TEST(Races, AWriteRacesWithAnyOfManyReaders) {
    for (const int writer : {0, 1, 63, 64, 127})
        expectMarkedLines(kernelWith("shared uint cell;", fmt::format(R"(
            if (me == 0u) cell = 1u;
            barrier();
            result[id] = cell; // here
            if (me == {}u) cell = 2u; // here)",
                                                                      writer)),
                          race);
}

TEST(Races, BetweenWorkgroupsTheReportIsTheSameOnAnyNumberOfThreads) {
    const std::string text = kernelWith("", R"(
        result[id] = id + 1u; // here
        memoryBarrierBuffer();
        barrier();
        if (me == 5u) result[id] += result[(id + 128u) % 2048u]; // here)");
    const auto one = expectMarkedLines(text, race, {.groups = 16, .threads = 1});
    const auto many = expectMarkedLines(text, race, {.groups = 16, .threads = 4});
    ASSERT_EQ(one.size(), many.size());
    for (size_t index = 0; index < one.size(); ++index) {
        EXPECT_EQ(one[index].count, many[index].count);
        EXPECT_EQ(one[index].place.moment, many[index].place.moment);
        EXPECT_EQ(one[index].other->moment, many[index].other->moment);
        EXPECT_NE(one[index].place.moment->id[0] / 128, one[index].other->moment->id[0] / 128);
        EXPECT_THAT(one[index].message, HasSubstr("another workgroup"));
    }
}

TEST(Races, AtomicsRaceOnlyWithPlainAccesses) {
    expectMarkedLines(kernelWith("", "atomicAdd(result[me % 4u], 1u); atomicMax(result[0], id);"), race,
                      {.groups = 4});
    expectMarkedLines(kernelWith("shared uint count;", R"(
        if (me == 0u) count = 0u; // here
        atomicAdd(count, 1u); // here
        barrier();
        result[id] = count;)"),
                      race);
    expectMarkedLines(kernelWith("", "result[0] += 0u; // here", 1), race, {.groups = 2});
}

TEST(Races, EqualValuesCountOnlyWhenStrict) {
    const std::string text = kernelWith("shared uint scale;", R"(
        scale = 3u; // here
        result[id + 1u] = scale; // here
        result[0] = 1u; // here)");
    EXPECT_THAT(findingsInText(text, race, {.groups = 2}), IsEmpty());
    expectMarkedLines(text, race, {.groups = 2, .strict = true});
    expectMarkedLines(kernelWith("", "result[0] = me / 127u; // here"), race);
    expectMarkedLines(kernelWith("shared uint cells[64];", R"(
        cells[me / 2u] = 1u; // here
        result[id] = cells[63u - me / 2u]; // here)"),
                      race);
}

TEST(Races, StrictWantsAMemoryBarrierForBuffers) {
    const std::string text = kernelWith("", R"(
        if (me == 0u) result[0] = 5u; // here
        barrier();
        if (me == 70u) result[1] = result[0]; // here)");
    EXPECT_THAT(findingsInText(text, race), IsEmpty());
    expectMarkedLines(text, race, {.strict = true});
    EXPECT_THAT(findingsInText(withReplaced(text, "barrier();", "memoryBarrierBuffer(); barrier();"), race,
                               {.strict = true}),
                IsEmpty());
}

TEST(Races, ASubgroupBarrierOrdersOnlyItsSubgroup) {
    const std::string text = kernelWith("shared uint cells[128];", R"(
        cells[me] = me; // here
        subgroupBarrier();
        result[id] = cells[me ^ 32u]; // here)");
    expectMarkedLines(text, race);
    const std::string near = withReplaced(text, "^ 32u", "^ 31u");
    EXPECT_THAT(findingsInText(near, race), IsEmpty());
    expectMarkedLines(withReplaced(near, "subgroupBarrier();", ""), race);
}

TEST(Races, TheLastWorkgroupMayDoTheSum) {
    const std::string text = kernelWith(R"(
        layout(binding = 1) coherent buffer Work { uint done; uint parts[]; };
        shared bool isLast;)",
                                        R"(
        parts[id] = id; // here
        memoryBarrierBuffer();
        barrier();
        if (me == 0u) isLast = atomicAdd(done, 1u) == gl_NumWorkGroups.x - 1u;
        barrier();
        for (uint i = 0u; isLast && i < gl_NumWorkGroups.x; i++)
            result[me] += parts[128u * i + me]; // here)");
    EXPECT_THAT(findingsInText(text, race, {.groups = 5, .strict = true}), IsEmpty());
    expectMarkedLines(withReplaced(text, "memoryBarrierBuffer();", "memoryBarrierShared();"), race,
                      {.groups = 5});
    expectMarkedLines(withReplaced(text, "atomicAdd(done, 1u) ==", "group =="), race, {.groups = 5});
    const auto findings = expectMarkedLines(withReplaced(text, "coherent", ""), race, {.groups = 5});
    ASSERT_EQ(findings.size(), 1);
    EXPECT_THAT(findings[0].message, HasSubstr("coherent"));
}

TEST(Races, AReleaseCoversOnlyWhatCameBeforeIt) {
    expectMarkedLines(kernelWith("layout(binding = 1) coherent buffer Work { uint flag, early, late; };", R"(
        if (id == 0u) {
            early = 1u;
            atomicStore(flag, 1u, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsRelease);
            late = 2u; // here
        }
        if (id == 200u && atomicLoad(flag, gl_ScopeDevice, gl_StorageSemanticsBuffer, gl_SemanticsAcquire) == 1u) {
            result[0] = early;
            result[1] = late; // here
        })"),
                      race, {.groups = 2});
}

TEST(Races, WhatAnAtomicReturnsDoesNotDependOnTheThreads) {
    // On two threads, the second workgroup would look at the flag long before the first has set it.
    const std::string text = kernelWith("layout(binding = 1) coherent buffer Work { uint flag, late; };", R"(
        if (id == 0u) {
            uint noise = 1u;
            for (uint turn = 0u; turn < 1000000u; ++turn)
                noise = noise * 3u + turn;
            atomicExchange(flag, 1u);
            late = noise; // here
        }
        if (id == 200u && atomicOr(flag, 0u) == 1u)
            result[0] = late; // here
        )");
    for (const uint32_t threads : {1, 2})
        expectMarkedLines(text, race, {.groups = 2, .threads = threads});
}

TEST(Races, ALockOrdersItsHolders) {
    expectMarkedLines(kernelWith("layout(binding = 1) coherent buffer Work { uint lock, total; };", R"(
        for (bool done = false; !done;)
            if (atomicCompSwap(lock, 0u, 1u) == 0u) {
                total += id;
                memoryBarrier();
                atomicExchange(lock, 0u);
                done = true;
            })",
                                 70),
                      race, {.groups = 3});
}

TEST(Races, NarrowStoresAreFollowedByTheByte) {
    const std::string globals =
        "layout(binding = 1) buffer Narrow { uint8_t bytes[128]; uint16_t halves[128]; };";
    expectMarkedLines(kernelWith(globals, "bytes[me] = uint8_t(me); halves[me] += uint16_t(1);"), race);
    expectMarkedLines(kernelWith(globals, "bytes[me == 9u ? 8u : me] = uint8_t(me); // here"), race);
}

TEST(Races, TwoBindingsOfOneBufferMeet) {
    expectMarkedLines(R"(#!amber
SHADER compute shift GLSL
#version 450
layout(local_size_x = 8) in;
layout(binding = 0) readonly buffer From { uint from[]; };
layout(binding = 1) writeonly buffer To { uint to[]; };
void main() {
    uint next = from[gl_GlobalInvocationID.x + 1u]; // here
    to[gl_GlobalInvocationID.x] = next; // here
}
END
BUFFER both DATA_TYPE uint32 SIZE 9 SERIES_FROM 0 INC_BY 1
PIPELINE compute pipeline
  ATTACH shift
  BIND BUFFER both AS storage DESCRIPTOR_SET 0 BINDING 0
  BIND BUFFER both AS storage DESCRIPTOR_SET 0 BINDING 1
END
RUN pipeline 1 1 1
)",
                      race, {.file = "test.amber"});
}

TEST(Races, APointerMeetsABindingOfItsBuffer) {
    const Scratch scratch;
    const std::string shader = scratch.write("test.comp", R"(#version 450
        #extension GL_EXT_buffer_reference : require
        #extension GL_EXT_buffer_reference_uvec2 : require
        layout(local_size_x = 8) in;
        layout(buffer_reference) buffer Words { uint words[]; };
        layout(binding = 0) readonly buffer Bound { uint bound[8]; };
        void main() {
            uint next = bound[(gl_LocalInvocationIndex + 1u) % 8u];
            Words(uvec2(0x10000u + next, 0)).words[gl_LocalInvocationIndex] = next;
        })");
    const SessionOptions options{.backend = Backend::Emulator};
    Frame frame = Session(shader, options).source().frame;
    frame.resources.at(0).deviceAddress = 0x10000;
    saveTrace(frame, scratch.path("test.rtrace"));
    const CheckReport report = Session(scratch.path("test.rtrace"), options).check({});
    ASSERT_EQ(report.findings.size(), 1);
    EXPECT_EQ(report.findings[0].kind, race);
    EXPECT_EQ(report.findings[0].place.line, 9);
    EXPECT_EQ(report.findings[0].other->line, 8);
}

TEST(Races, FragmentsMeetInAStorageImage) {
    const std::string text = R"(#!amber
SHADER vertex pass PASSTHROUGH
SHADER fragment scatter GLSL
#version 450
layout(binding = 0, rgba32f) uniform image2D small;
layout(location = 0) out vec4 color;
void main() {
    imageStore(small, ivec2(gl_FragCoord.xy) / 2, gl_FragCoord); // here
    color = vec4(1);
}
END
IMAGE small FORMAT R32G32B32A32_SFLOAT DIM_2D WIDTH 16 HEIGHT 16
BUFFER target FORMAT B8G8R8A8_UNORM
PIPELINE graphics pipeline
  ATTACH pass
  ATTACH scatter
  FRAMEBUFFER_SIZE 16 16
  BIND BUFFER target AS color LOCATION 0
  BIND BUFFER small AS storage_image DESCRIPTOR_SET 0 BINDING 0
END
RUN pipeline DRAW_RECT POS 0 0 SIZE 16 16
)";
    const auto findings = expectMarkedLines(text, race, {.file = "test.amber"});
    ASSERT_EQ(findings.size(), 1);
    const auto one = findings[0].place.moment->id;
    const auto other = findings[0].other->moment->id;
    EXPECT_NE(one, other);
    EXPECT_EQ((std::array{one[0] / 2, one[1] / 2}), (std::array{other[0] / 2, other[1] / 2}));
    EXPECT_THAT(findingsInText(withReplaced(text, " / 2", ""), race, {.file = "test.amber"}), IsEmpty());
}

} // namespace
} // namespace reticle
