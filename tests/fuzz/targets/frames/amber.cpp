// AmberScript and VkScript: read, built into a frame, run, and judged.
#include "frontend/amber/amber.h"
#include "base/files.h"
#include "base/text.h"
#include "debugger/tree/frame_tree.h"
#include "tests/fuzz/harness/workplace.h"
#include "tests/fuzz/targets/frames/confined.h"
#include "tests/fuzz/targets/frames/scripts.h"

#include <algorithm>
#include <filesystem>
#include <sstream>

namespace reticle::fuzz {
namespace {

constexpr const char* scriptFolder = "tests/fuzz/targets/frames/scripts";

std::string placeBesideSeedFiles() {
    for (const std::string& file : filesUnder(scriptFolder))
        saveInWorkplace("amber/" + std::filesystem::path(file).filename().string(), readFile(file));
    return saveInWorkplace("amber/script.amber", {});
}

// A script may name any file, as a shader may, and the fuzzer must stay in its workplace.
bool couldLeaveWorkplace(const std::string& text) {
    return (text.find("FILE") != std::string::npos || text.find("include") != std::string::npos) &&
           text.find_first_of("/\\") != std::string::npos;
}

void runScript(Input input) {
    const LittleMemory little;
    const LoadedSource loaded = loadScript(input);
    const FrameTree tree(loaded.frame);
    ReplayRequest request;
    for (const Expectation& expectation : loaded.expectations)
        for (const ResourceId id : expectation.resources)
            if (std::ranges::count(request.wanted, id) == 0)
                request.wanted.push_back(id);
    ConfinedReplay replay;
    if (const std::optional<ReplayResult> result = replay.run(loaded.frame, request))
        for (const Expectation& expectation : loaded.expectations)
            if (!replay.progress.cancelled())
                expectation.check(result->contents);
}

const std::vector<std::string> scriptWords = [] {
    std::vector<std::string> words;
    std::istringstream all(
        "0 1 2 3 -1 15 16 31 64 255 65535 65536 1000000 2147483648 4294967295 1e39 nan 0.5 END DATA FILL "
        "SIZE "
        "WIDTH HEIGHT DEPTH SAMPLES MIP_LEVELS BASE_MIP_LEVEL DIM_1D DIM_3D STD140 OFFSET STRIDE "
        "ARRAY_STRIDE "
        "A8_UNORM S8_UINT D16_UNORM_S8_UINT D32_SFLOAT R8G8B8_UNORM R64G64B64_SFLOAT E5B9G9R9_UFLOAT_PACK32 "
        "BC1_RGB_UNORM_BLOCK int8 double mat3<double> vec3<int8> dmat4x3 color resolve depth_stencil uniform "
        "push_constant sampled_image uniform_texel_buffer DRAW_RECT POINT_LIST TRIANGLE_FAN GL_PATCHES patch "
        "LINE_STRIP_WITH_ADJACENCY SAMPLER_ARRAY VIRTUAL_FILE SPIRV-HEX SPIRV-BIN PNG multi EQ_RGB hex "
        "UNNORMALIZED_COORDS COMPARE entrypoint lineWidth logicOpEnable pairs counts shown kept wood depth");
    for (std::string word; all >> word;)
        words.push_back(word);
    return words;
}();

// Replaces a word by another, or moves a line.
void changeScript(Bytes& bytes, Random& random) {
    std::string text(textOf(bytes));
    const bool isLine = random() % 4 == 0;
    const auto piece = [&] {
        const char* const ends = isLine ? "\n" : " \n";
        const size_t start = text.find_last_of(ends, random() % (text.size() + 1)) + 1;
        return std::pair(start, std::min(text.find_first_of(ends, start), text.size()) - start);
    };
    const auto [from, length] = piece();
    const std::string other = text.substr(from, length);
    const auto [to, replaced] = piece();
    if (isLine)
        text.replace(to, random() % 2 * replaced, random() % 3 == 0 ? "" : other + "\n");
    else
        text.replace(to, replaced, random() % 3 == 0 ? other : scriptWords[random() % scriptWords.size()]);
    bytes = bytesOf(text);
}

const Registration amberTarget({.name = "amber",
                                .run = runScript,
                                .seeds = seedScripts,
                                .words = scriptWords,
                                .mutate = changeScript,
                                .quickRuns = 200});

} // namespace

std::vector<Bytes> seedScripts() {
    std::vector<Bytes> seeds;
    for (const char* const extension : {".amber", ".vkscript"})
        for (const std::string& file : filesUnder(scriptFolder, extension))
            seeds.push_back(readFile(file));
    return seeds;
}

LoadedSource loadScript(Input text) {
    static const std::string path = placeBesideSeedFiles();
    static SourceCache cache;
    static uint32_t loads = 0;
    if (++loads % 500 == 0)
        cache.dropUnused();
    const SourceFile file{"script.amber", path, decodeText(text).text};
    if (couldLeaveWorkplace(file.text))
        fail("cannot-open", "the script could name a file outside the workplace");
    return loadAmber(file, {}, cache);
}

} // namespace reticle::fuzz
