// `why` and `history` across the commands of a frame.
#include "debugger/invocation.h"
#include "debugger/session.h"
#include "frame/trace/trace_file.h"
#include "tests/debugger/why/explained.h"
#include "tests/replay/gpu/gpu_scene.h"
#include "tests/support/scratch.h"

#include <cmath>

namespace reticle::gpu_test {
namespace {

struct Writers : testing::Test, Scene {
    Session& open() {
        saveTrace(frame, scratch.path("frame.rtrace"));
        return session.emplace(scratch.path("frame.rtrace"), SessionOptions{.backend = Backend::Emulator});
    }
    ResourceId named(ResourceId id, const char* label) {
        frame.resources[id.index].label = label;
        return id;
    }
    static DescriptorBinding storageImage(uint32_t binding, ResourceId id) {
        return bound(binding, VK_DESCRIPTOR_TYPE_STORAGE_IMAGE, {.image = {id}});
    }
    static DescriptorBinding sampled(uint32_t binding, ResourceId id, const Sampler& sampler) {
        return bound(binding, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {.image = {id}, .sampler = sampler});
    }

    // The last command keeps the expression, which reads `picture`, in `result`.
    Explanation explainRead(const DescriptorBinding& picture, const std::string& expression) {
        add(Dispatch{compute(R"(
            layout(binding = 0) uniform sampler2D picture;
            layout(binding = 1) buffer Result { float result; };
            void main() { result = )" +
                             expression + "; }"),
                     {{picture, storage(1, buffer<float>({0}))}}});
        open().pickThread({0, 0, 0});
        session->move(Motion::Continue);
        return session->why("result");
    }

    static std::vector<std::string> rowsOf(const ElementHistory& history) {
        std::vector<std::string> rows;
        for (const ElementWrite& write : history.writes)
            rows.push_back(write.what + (write.moment ? fmt::format(" {}", write.moment->id[0]) : "") + ": " +
                           toString(write.after.value()));
        return rows;
    }

    static constexpr Sampler trilinear{VK_FILTER_LINEAR, VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR};
    Scratch scratch;
    std::optional<Session> session;
};

TEST_F(Writers, ListsEveryWriteToAnElementInOrder) {
    const ResourceId counts = named(buffer<uint32_t>({1, 2, 3, 4}), "tally");
    add(FillBuffer{{counts, 4, 8}, 7});
    add(WriteBuffer{counts, 0, Blob::copyOf(std::vector<uint32_t>{50}), true});
    add(WriteBuffer{counts, 8, Blob::copyOf(std::vector<uint32_t>{20}), true});
    add(Dispatch{compute(R"(layout(local_size_x = 4) in;
        layout(binding = 0) buffer Counts { uint bins[]; };
        void main() {
            uint id = gl_GlobalInvocationID.x;
            if (id % 3u == 1u)
                atomicAdd(bins[2], id);
        })"),
                 {{storage(0, counts)}},
                 {2, 1, 1}});
    add(CopyBuffer{buffer<uint32_t>({8, 9}), counts, {{0, 4, 8}}});

    const ElementHistory history = open().history("bins[2]");
    EXPECT_EQ(toString(history.first.value()), "3");
    EXPECT_THAT(rowsOf(history), ElementsAre("fill: 7", "host write: 20", "thread 1: 21", "thread 4: 25",
                                             "thread 7: 32", "copy: 9"));
    EXPECT_EQ(rowsOf(session->history("tally[2]")), rowsOf(history));
    EXPECT_EQ(rowsOf(session->history("Counts.bins[2]")), rowsOf(history));
    EXPECT_EQ(session->history("bins[2]", 3).writes.size(), 3);
    EXPECT_EQ(session->history("bins[2]", 3).total, 6);
    EXPECT_EQ(session->history("bins[3]").total, 0);
    EXPECT_EQ(session->goTo(history.writes[3].moment.value()).place.line, 7);
    EXPECT_EQ(history.writes[3].line, 7);
    EXPECT_THAT(rowsOf(session->history("bins[id - 4u]")), ElementsAre("host write: 50"));
    EXPECT_THAT(failureOf([&] { session->history("bins[4]"); }), StartsWith("out-of-bounds"));
    EXPECT_THAT(failureOf([&] { session->history("bins[1].w"); }), StartsWith("unknown-name"));
    EXPECT_THAT(failureOf([&] { session->history("bins[1"); }), StartsWith("syntax-error"));
    EXPECT_THAT(failureOf([&] { session->history("nothing[0]"); }), StartsWith("no-such-resource"));
}

TEST_F(Writers, CountsAVectorsStoreOnceAndOrdersRacingWorkgroups) {
    add(Dispatch{compute(R"(
        struct Body { float mass; vec3 position; };
        layout(binding = 0) buffer Bodies { Body all[]; } bodies;
        void main() {
            bodies.all[1].position = vec3(gl_WorkGroupID.x, 5, 6);
            bodies.all[1].position.z = 8.0;
        })"),
                 {{storage(0, buffer(std::vector<float>(16)))}},
                 {130, 1, 1}});
    EXPECT_THAT(rowsOf(open().history("bodies.all[1].position", 2)),
                ElementsAre("thread 0: (0, 5, 6)", "thread 1: (1, 5, 6)"));
    const ElementHistory across = session->history("bodies.all[1].position.x", 0);
    EXPECT_EQ(across.total, 130);
    EXPECT_EQ(rowsOf(across).back(), "thread 129: 129");
    EXPECT_EQ(session->history("bodies.all[1].mass").total, 0);
}

TEST_F(Writers, StepsTheFragmentsAndVerticesThatStored) {
    const ResourceId seen = buffer<float>({0, 0});
    const std::string block = "layout(binding = 0) buffer Seen { float byFragment; float byVertex; };\n";
    const PipelineId pipeline = frame.add(graphics(block + R"(layout(location = 0) flat in int which;
        layout(location = 0) out float color;
        void main() {
            color = 1.0;
            if (int(gl_FragCoord.x) == 2)
                byFragment = which;
        })",
                                                   block + R"(layout(location = 0) flat out int which;
        void main() {
            which = gl_InstanceIndex + 10;
            gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
            if (gl_VertexIndex == 2 && gl_InstanceIndex == 1)
                byVertex = 5.0;
        })"));
    drawInto(target(4), {.pipeline = pipeline, .inputs = {{storage(0, seen)}}, .count = 3, .instances = 2});
    const ElementHistory history = open().history("byFragment");
    EXPECT_THAT(rowsOf(history), ElementsAre("fragment 2: 10", "fragment 2: 11"));
    for (const ElementWrite& write : history.writes) {
        EXPECT_EQ(session->goTo(write.moment.value()).place.line, write.line);
        EXPECT_EQ(toString(session->evaluate("which")), toString(write.after.value()));
    }
    EXPECT_EQ(rowsOf(session->history("Seen[0]")), rowsOf(history));
    const ElementHistory vertices = session->history("byVertex");
    EXPECT_THAT(rowsOf(vertices), ElementsAre("vertex 2: 5"));
    EXPECT_EQ(session->goTo(vertices.writes.at(0).moment.value()).place.line, vertices.writes[0].line);
}

TEST_F(Writers, FindsTheThreadOfAPixelThatIsNotItsOwn) {
    const ResourceId picture = named(target(8, 2), "mirrored");
    add(Dispatch{compute(R"(layout(local_size_x = 8) in;
        layout(binding = 0, r32f) uniform image2D mirrored;
        void main() {
            int x = int(gl_GlobalInvocationID.x);
            imageStore(mirrored, ivec2(7 - x, 1), vec4(x));
        })"),
                 {{storageImage(0, picture)}}});
    const PixelHistory history = open().history("mirrored", 2, 1);
    ASSERT_EQ(history.events.size(), 1);
    EXPECT_THAT(history.events[0].store.value().moment.value().id, ElementsAre(5, 0, 0));
    EXPECT_EQ(history.events[0].store->line, 6);
    EXPECT_EQ(toString(history.events[0].after.value()), "(5, 0, 0, 1)");
    EXPECT_THAT(session->history("mirrored", 2, 0).events, testing::IsEmpty());
    session->pickPixel(2, 1);
    EXPECT_THAT(session->pickedInvocation().pick.numbers, ElementsAre(5, 0, 0));
    EXPECT_THAT(failureOf([&] { session->pickPixel(2, 0); }), StartsWith("no-such-invocation"));
}

TEST_F(Writers, FollowsANaNThroughACopyToAnEarlierDispatch) {
    const ResourceId made = buffer(std::vector<float>(4));
    const ResourceId moved = buffer(std::vector<float>(4));
    add(Dispatch{compute(R"(layout(local_size_x = 4) in;
        layout(binding = 0) buffer Made { float made[]; };
        void main() {
            float angle = acos(float(gl_GlobalInvocationID.x) - 1.0);
            made[gl_GlobalInvocationID.x] = angle;
        })"),
                 {{storage(0, made)}}});
    add(CopyBuffer{made, moved, {{8, 0, 8}}});
    add(Dispatch{compute(R"(layout(binding = 0) buffer Moved { float moved[]; };
        void main() { moved[0] = moved[1] + moved[3]; })"),
                 {{storage(0, moved)}}});
    open().pickThread({0, 0, 0});
    session->move(Motion::Continue);
    const Explanation why = session->why("moved[0]");
    const std::vector<Cause> writes = causesOfKind(why, Cause::Kind::Write);
    ASSERT_EQ(writes.size(), 2);
    EXPECT_THAT(writes[0].note, StartsWith("copy in "));
    EXPECT_EQ(writes[1].moment.value().id[0], 3);
    EXPECT_EQ(writes[1].line, 6);
    EXPECT_EQ(causesOfKind(why, Cause::Kind::Read).front().note, "first contents");
    EXPECT_EQ(why.origin.value().message, "acos(2) gives NaN");
    EXPECT_EQ(session->goTo(why.origin->moment.value()).place.line, 5);
    EXPECT_EQ(toString(session->evaluate("gl_GlobalInvocationID.x")), "3");
}

// At u = 0.4375, level 0 is read at 1.25 texels from the first centre, and level 1 at 0.375.
TEST_F(Writers, WeighsTheTexelsOfBothLevels) {
    const ResourceId picture =
        image<float>({.format = VK_FORMAT_R32_SFLOAT, .width = 4, .levels = 2}, {1, 2, 4, 8, 16, 32});
    const Explanation why =
        explainRead(sampled(0, picture, trilinear), "textureLod(picture, vec2(0.4375, 0.5), 0.25).x");
    std::map<std::string, float> weights;
    for (const Cause& texel : causesOfKind(why, Cause::Kind::Texel))
        weights[texel.value.name + " = " + toString(texel.value.parts[0])] = texel.weight.value();
    EXPECT_EQ(weights, (std::map<std::string, float>{{"picture[1, 0] level 0 = 2", 0.75F * 0.75F},
                                                     {"picture[2, 0] level 0 = 4", 0.75F * 0.25F},
                                                     {"picture[0, 0] level 1 = 16", 0.25F * 0.625F},
                                                     {"picture[1, 0] level 1 = 32", 0.25F * 0.375F}}));
}

TEST_F(Writers, WeighsTexelsAsTheSamplerDoes) {
    std::vector<float> texels(64 + 16 + 4 + 1);
    for (size_t index = 0; index < texels.size(); ++index)
        texels[index] = static_cast<float>(index * index % 23);
    const ResourceId picture =
        image<float>({.format = VK_FORMAT_R32_SFLOAT, .width = 8, .height = 8, .levels = 4}, texels);
    for (const VkSamplerAddressMode mode :
         {VK_SAMPLER_ADDRESS_MODE_REPEAT, VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT,
          VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE}) {
        Sampler sampler = trilinear;
        sampler.address.fill(mode);
        sampler.maxAnisotropy = 4;
        const Explanation why = explainRead(
            sampled(0, picture, sampler),
            "textureGradOffset(picture, vec2(-0.07, 0.93), vec2(0.6, 0.1), vec2(0, 0.2), ivec2(1, 0)).x");
        float sum = 0;
        for (const Cause& texel : causesOfKind(why, Cause::Kind::Texel))
            sum += texel.weight.value() * std::get<float>(texel.value.parts[0].scalar);
        EXPECT_NEAR(sum, std::get<float>(why.value.scalar), 1e-4) << mode;
    }
}

TEST_F(Writers, FollowsANaNThroughAFilterAndAResolveToItsFragment) {
    const ResourceId resolved = target(4);
    const PipelineId pipeline = [&] {
        Pipeline drawn = graphics(R"(layout(location = 0) out float color;
            void main() {
                float root = sqrt(2.0 - gl_FragCoord.x);
                color = root;
            })");
        drawn.multisample.samples = VK_SAMPLE_COUNT_4_BIT;
        return frame.add(std::move(drawn));
    }();
    beginPass({.colors = {{.view = {target(4, 1, 4)}, .resolve = {resolved}}}});
    add(Draw{.pipeline = pipeline, .inputs = pushing(0), .count = 3});
    add(EndPass{});
    const Explanation why =
        explainRead(sampled(0, resolved, trilinear), "textureLod(picture, vec2(0.5), 0.0).x");
    EXPECT_EQ(why.origin.value().message, "sqrt(-0.5) gives NaN");
    EXPECT_THAT(why.origin->moment.value().id, ElementsAre(2, 0, 0));
    EXPECT_EQ(session->goTo(*why.origin->moment).place.line, 4);
    const Cause drawn = causesOfKind(why, Cause::Kind::Write).back();
    EXPECT_EQ(session->goTo(drawn.moment.value()).place.line, 5);
}

TEST_F(Writers, FollowsANaNThroughAVaryingAndAVertexBuffer) {
    const ResourceId shades = buffer(std::vector<float>(3));
    add(Dispatch{compute(R"(layout(binding = 0) buffer Shades { float shades[]; };
        void main() { shades[gl_WorkGroupID.x] = sqrt(1.5 - gl_WorkGroupID.x); })"),
                 {{storage(0, shades)}},
                 {3, 1, 1}});
    Pipeline pipeline = graphics(R"(layout(location = 1) in float shade;
        layout(location = 0) out float color;
        void main() { color = shade; })",
                                 R"(layout(location = 0) in float given;
        layout(location = 1) out float shade;
        void main() {
            shade = given * 2.0;
            gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
        })");
    pipeline.vertexInput.bindings = {{0, 4, VK_VERTEX_INPUT_RATE_VERTEX}};
    pipeline.vertexInput.attributes = {{0, 0, VK_FORMAT_R32_SFLOAT, 0}};
    drawInto(target(4),
             {.pipeline = frame.add(std::move(pipeline)), .vertexBuffers = {{shades}}, .count = 3});
    open().pickPixel(1, 0);
    session->move(Motion::Continue);
    const Explanation::Birth origin = session->why("color").origin.value();
    EXPECT_EQ(origin.message, "sqrt(-0.5) gives NaN");
    EXPECT_THAT(origin.moment.value().id, ElementsAre(2, 0, 0));
}

TEST_F(Writers, BlamesBlendingForAnOverflow) {
    const ResourceId picture = image<float>({.format = VK_FORMAT_R32_SFLOAT}, {3e38F});
    Pipeline adding = graphics("layout(location = 0) out float color;\nvoid main() { color = 2e38; }");
    adding.blend.attachments = {{VK_TRUE, VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_OP_ADD,
                                 VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE, VK_BLEND_OP_ADD, 15}};
    drawInto(picture, {.pipeline = frame.add(std::move(adding)), .inputs = pushing(0), .count = 3});
    const Explanation why = explainRead(sampled(0, picture, {}), "texelFetch(picture, ivec2(0), 0).x");
    EXPECT_THAT(why.origin.value().message, StartsWith("blending 2e+38 into "));
    EXPECT_EQ(why.origin->line, 3);
}

TEST_F(Writers, BlamesTheHostForANaNThatItUploaded) {
    const ResourceId staging = buffer(std::vector<float>(6));
    const ResourceId picture = target(2, 2);
    add(WriteBuffer{staging, 16, Blob::copyOf(std::vector{std::nanf("")}), true});
    add(CopyBufferImage{staging, picture, {{0, 3, 0, {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1}, {}, {2, 2, 1}}}});
    EXPECT_THAT(
        explainRead(sampled(0, picture, {}), "texelFetch(picture, ivec2(1, 1), 0).x").origin.value().message,
        StartsWith("picture[1, 1] already holds NaN, from the host write in "));
}

} // namespace
} // namespace reticle::gpu_test
