#include "tests/fuzz/targets/frames/manifests.h"

#include "frame/access.h"
#include "frame/trace/container.h"
#include "frame/trace/manifest.h"
#include "frontend/module/binary.h"
#include "tests/frame/sample_frame.h"
#include "tests/fuzz/targets/frames/scripts.h"

#include <algorithm>

namespace reticle::fuzz {
namespace {

ShaderId borrowShader(Frame& frame, const std::vector<Frame>& others, const std::string& label) {
    for (const Frame& other : others)
        for (const Shader& shader : other.shaders)
            if (shader.sources.front().name == label)
                return frame.add(shader);
    throw std::out_of_range("no seed script has " + label);
}

// It has what no script can say, such as blits and indirect commands.
Frame frameOfEveryCommand(const std::vector<Frame>& scripted) {
    Frame frame = sample::frame();
    frame.shaders.clear();
    frame.pipelines[0].stages = {
        {VK_SHADER_STAGE_VERTEX_BIT, borrowShader(frame, scripted, "plain.vert")},
        {VK_SHADER_STAGE_FRAGMENT_BIT, borrowShader(frame, scripted, "textured.frag")}};
    frame.pipelines[1].stages[0].shader = borrowShader(frame, scripted, "mixing.comp");
    // Indices at 16, workgroups at 32, and a draw's arguments at 44.
    frame.resources[0].contents = Blob::copyOf(std::array{0, 0, 0, 0, 0, 1, 2, 0, 2, 1, 1, 3, 1, 0, 0, 0});
    sample::first<Draw>(frame).vertexOffset = 0;
    Draw indirect = sample::first<Draw>(frame);
    indirect.indirect = {{sample::data, 44}, 1, 20, {sample::data, 36}};
    indirect.scissors = {{{1, 0}, {2, 3}}};
    frame.commands.insert(frame.commands.begin() + sample::drawAt, {indirect});
    frame.capture = {.program = "game", .calls = {{"vkQueueSubmit", "", 0}, {"vkCmdDraw", "3", 4}}};
    return frame;
}

struct SeedFrames {
    SeedFrames() {
        std::vector<Frame> frames;
        for (const Bytes& script : seedScripts())
            frames.push_back(loadScript(script).frame);
        frames.push_back(frameOfEveryCommand(frames));
        for (Frame& frame : frames) {
            for (Shader& shader : frame.shaders)
                shader = {shader.label, withoutDebugInfo(shader.spirv)};
            manifests.push_back(textFor(frame));
        }
    }

    Bytes textFor(const Frame& frame) {
        return bytesOf(writeManifest(frame, [&](const Blob& blob) {
            const size_t number = std::ranges::find(blobs, blob.identity(), &Blob::identity) - blobs.begin();
            if (number == blobs.size())
                blobs.push_back(blob);
            return number;
        }));
    }

    std::vector<Blob> blobs;
    std::vector<Bytes> manifests;
};

SeedFrames& seedFrames() {
    static SeedFrames seeds;
    return seeds;
}

void changeNumber(std::string& text, Random& random) {
    static constexpr std::array<uint64_t, 24> telling{0,
                                                      1,
                                                      2,
                                                      3,
                                                      4,
                                                      5,
                                                      6,
                                                      7,
                                                      8,
                                                      16,
                                                      32,
                                                      64,
                                                      255,
                                                      1024,
                                                      65535,
                                                      65536,
                                                      1000000,
                                                      1U << 26,
                                                      INT32_MAX,
                                                      1U << 31,
                                                      UINT32_MAX - 3,
                                                      UINT32_MAX,
                                                      uint64_t{1} << 36,
                                                      UINT64_MAX};
    const size_t digit = text.find_first_of("0123456789", random() % (text.size() + 1));
    if (digit == std::string::npos)
        return;
    const size_t start = text.find_last_not_of("0123456789", digit) + 1;
    const size_t length = std::min(text.find_first_not_of("0123456789", start), text.size()) - start;
    const uint64_t old = std::strtoull(text.c_str() + start, nullptr, 10);
    // The formats are numbered up to 146.
    const std::array<uint64_t, 5> choices{old + 1, old - 1, random() % 147, random() % 5,
                                          telling[random() % telling.size()]};
    text.replace(start, length, std::to_string(choices[random() % choices.size()]));
}

void changeStructure(Frame& frame, Random& random) {
    std::vector<Command>& commands = frame.commands;
    if (commands.empty() || frame.resources.empty() || frame.pipelines.empty())
        return;
    const auto any = [&](auto& list) -> auto& {
        return list[random() % list.size()];
    };
    Pipeline& pipeline = any(frame.pipelines);
    const Command other = any(commands);
    const auto place = commands.begin() + random() % commands.size();
    ShaderInputs* const inputs = shaderInputsOf(place->action);
    switch (random() % 12) {
    case 0: commands.insert(place, other); break;
    case 1: commands.erase(place); break;
    case 2: std::swap(*place, any(commands)); break;
    case 3: commands.insert(place, {random() % 2 == 0 ? Action(BeginGroup{}) : BeginCommandBuffer{}}); break;
    case 4: pipeline.depthStencil.depthBounds = {0.25F, 0.75F}; break;
    case 5: pipeline.vertexInput.primitiveRestart = pipeline.multisample.alphaToCoverage = true; break;
    case 6: pipeline.raster.depthClamp = pipeline.raster.lastVertexProvokes = true; break;
    case 7: pipeline.vertexInput.divisors[random() % 2] = random() % 3; break;
    case 8: any(frame.resources).deviceAddress = random(); break;
    case 9:
        if (auto* const pass = std::get_if<BeginPass>(&place->action))
            *pass = {.area = pass->area, .viewMask = pass->viewMask, .depthStencil = pass->depthStencil};
        break;
    case 10:
        if (inputs != nullptr && !inputs->descriptors.empty())
            any(inputs->descriptors).elements.edit().resize(random() % 20);
        break;
    default:
        const auto format = static_cast<VkFormat>(1 + random() % 146);
        for (Resource& resource : frame.resources)
            if (resource.image && resource.image->format == VK_FORMAT_R8G8B8A8_UNORM)
                resource.image->format = format;
    }
}

// Else nearly any change to a shape would be refused at once.
void fitSizesToShapes(Frame& frame) {
    for (Resource& resource : frame.resources) {
        if (resource.image && resource.image->levels <= 17)
            resource.size = byteSize(*resource.image);
        if (resource.contents.size() > resource.size)
            resource.contents = {};
    }
}

} // namespace

std::vector<Bytes> seedManifests() {
    return seedFrames().manifests;
}

Bytes traceAround(Input manifest) {
    static Bytes file;
    static TraceWriter afterBlobs([](Input part) { file.insert(file.end(), part.begin(), part.end()); });
    static const std::vector<TraceEntry> blobEntries = [] {
        std::vector<TraceEntry> entries;
        for (const Blob& blob : seedFrames().blobs)
            entries.push_back(afterBlobs.store(blob.bytes(), contentHash(blob.bytes())));
        return entries;
    }();
    file.resize(blobEntries.back().offset + blobEntries.back().storedSize);
    TraceWriter writer = afterBlobs;
    std::vector<TraceEntry> index = blobEntries;
    index.push_back(writer.store(manifest, contentHash(manifest)));
    writer.finish(index);
    return file;
}

void changeManifest(Bytes& manifest, Random& random) {
    std::string text(textOf(manifest));
    const bool isOfStructure = random() % 4 == 0;
    if (!isOfStructure)
        changeNumber(text, random);
    manifest = bytesOf(text);
    if (!isOfStructure && random() % 2 == 0)
        return;
    SeedFrames& seeds = seedFrames();
    try {
        Frame frame =
            readManifest(text, [&](uint64_t number) { return seeds.blobs[number % seeds.blobs.size()]; });
        if (isOfStructure)
            changeStructure(frame, random);
        fitSizesToShapes(frame);
        manifest = seeds.textFor(frame);
    } catch (const Error&) {
        // The changed text is an input all the same.
    }
}

} // namespace reticle::fuzz
