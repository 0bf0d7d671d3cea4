// Trace files. An input that starts with a brace is a manifest, and is put in a valid container; any other is
// the file itself. A frame that opens is then used as a session would use it.
#include "base/files.h"
#include "base/texel/picture.h"
#include "debugger/resources/rendering.h"
#include "debugger/tree/buffer_rows.h"
#include "debugger/tree/graph.h"
#include "debugger/tree/properties.h"
#include "frame/trace/trace_file.h"
#include "tests/fuzz/harness/workplace.h"
#include "tests/fuzz/targets/frames/confined.h"
#include "tests/fuzz/targets/frames/manifests.h"

#include <set>

namespace reticle::fuzz {
namespace {

// A user whose question is refused goes on to the next.
void askOfFrame(const ConfinedReplay& replay, const std::function<void()>& question) {
    try {
        if (!replay.progress.cancelled())
            question();
    } catch (const Error&) {
        return;
    }
}

void fetchSpot(const Frame& frame, const TreeSpot& spot, const Blob& contents, EmulatedReplay& emulator) {
    const Resource& resource = frame[spot.access->resource];
    const std::optional<size_t> command =
        spot.node->isCommand() ? std::optional(spot.node->begin) : std::nullopt;
    if (!resource.image)
        bufferRowsOf(frame, *spot.access, command, contents, {.count = 2}, emulator);
    else if (spot.node->row.kind == TreeRow::Kind::Folder)
        toRgba8(pictureOf(resource, contents,
                          {.level = resource.image->levels - 1,
                           .layer = resource.image->layers - 1,
                           .sample = resource.image->samples - 1}));
}

void listAndFetch(const Frame& frame, const std::map<ResourceId, Blob>& contents, ConfinedReplay& replay) {
    const FrameTree tree(frame);
    std::set<std::pair<const Pipeline*, const PipelineStage*>> described;
    for (const TreeNode& node : tree.nodes()) {
        for (const TreeSpot& spot : tree.childrenOf(spotOf(node))) {
            // Describing a pipeline is slow, and gives much the same under each command.
            if (spot.pipeline != nullptr && !described.emplace(spot.pipeline, spot.stage).second)
                continue;
            askOfFrame(replay, [&] {
                propertiesOf(frame, spot);
                if (spot.access && contents.contains(spot.access->resource))
                    fetchSpot(frame, spot, contents.at(spot.access->resource), replay.emulator);
            });
        }
    }
    askOfFrame(replay, [&] { graphOf(frame, tree, replay.emulator); });
}

void inspectDraws(const Frame& frame, ConfinedReplay& replay) {
    for (size_t command = 0; command < frame.commands.size(); ++command) {
        if (!std::holds_alternative<Draw>(frame.commands[command].action))
            continue;
        askOfFrame(replay, [&] { replay.emulator.mesh(frame, command, {}, 0, replay.progress); });
        askOfFrame(replay, [&] { replay.emulator.fragmentsAt(frame, command, {}, 2, 2, replay.progress); });
    }
    askOfFrame(replay, [&] { replay.emulator.probeLoops(frame, replay.progress); });
}

bool isManifest(Input input) {
    return textOf(input).starts_with('{');
}

void useTrace(Input input) {
    const std::string path = saveInWorkplace(
        "frame.rtrace", isManifest(input) ? traceAround(input) : Bytes(input.begin(), input.end()));
    const LittleMemory little;
    const Frame frame = loadTrace(path);
    ReplayRequest request;
    for (uint32_t index = 0; index < frame.resources.size(); ++index)
        request.wanted.push_back({index});
    ConfinedReplay replay;
    try {
        listAndFetch(frame, replay.run(frame, request).value_or(ReplayResult()).contents, replay);
    } catch (const Error&) {
        listAndFetch(frame, {}, replay);
        throw;
    }
    inspectDraws(frame, replay);
}

const Registration traceTarget({
    .name = "trace",
    .run = useTrace,
    .seeds =
        [] {
            std::vector<Bytes> seeds = seedManifests();
            seeds.push_back(traceAround(seeds.front()));
            return seeds;
        },
    .words = {"null", "[]", "{}", "true", "false", "-1", "1e39", "\"nan\"", "\"-inf\"", "4294967295",
              "RTRACEND"},
    .mutate =
        [](Bytes& bytes, Random& random) {
            if (isManifest(bytes))
                changeManifest(bytes, random);
            else if (!bytes.empty())
                bytes[random() % bytes.size()] = static_cast<std::byte>(random());
        },
    .quickRuns = 150,
});

} // namespace
} // namespace reticle::fuzz
