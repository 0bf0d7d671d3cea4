// A project's text, with shaders, meshes, a texture and a buffer beside it.
#include "frontend/project/project.h"
#include "base/files.h"
#include "base/text.h"
#include "frame/validate/validate.h"
#include "tests/fuzz/harness/target.h"
#include "tests/fuzz/harness/workplace.h"

#include <filesystem>

namespace reticle::fuzz {
namespace {

constexpr const char* sampleProjects = "tests/frontend/project/version1";

std::string placeProjectFiles() {
    for (const std::string& file : filesUnder(sampleProjects))
        saveInWorkplace("project/" + std::filesystem::path(file).filename().string(), readFile(file));
    saveInWorkplace("project/art/tiles.png", readFile("shaders/scene/tiles.png"));
    return saveInWorkplace("project/project.toml", {});
}

void openProject(Input input) {
    static const std::string path = placeProjectFiles();
    // Shaders are not under test, so they stay compiled for many runs.
    static SourceCache cache;
    static size_t runs = 0;
    if (++runs % 2000 == 0)
        cache.dropUnused();
    validateFrame(loadProject({path, path, decodeText(input).text}, {.frame = 1}, cache).frame);
}

std::vector<Bytes> projectSeeds() {
    std::vector<Bytes> seeds{bytesOf(R"(Version = 1
defines = { STEP = '.5' }
[Textures.trail]
file = "Art\tiles.png"
srgb = True
wrap = ['repeat', 'clamp_to_border']
[cameras.sun]
fov = 30.
[[Pass]]
fragment = """add.frag"""
camera = 'SUN'
blend = { src = 'one', dst = 'src_alpha', op = 'max' }
depth = true
depth_test = 'greater'
depth_bias.slope = .5
)")};
    for (const std::string& file : filesUnder(sampleProjects, ".toml"))
        seeds.push_back(readFile(file));
    return seeds;
}

const std::vector<std::string> projectLines = {"[[pass]]",
                                               "[[pass.draw]]",
                                               "[[expect]]",
                                               "[targets.a]",
                                               "[buffers.a]",
                                               "color = ['a', 'picture']",
                                               "output = 'a'",
                                               "depth = 'a'",
                                               "format = 'depth16'",
                                               "format = 'S8_UINT'",
                                               "format = 'rgba32ui'",
                                               "samples = 64",
                                               "scale = 1e30",
                                               "size = [16384, 16384]",
                                               "size = 2147483648",
                                               "vertices = 4294967295",
                                               "instances = 4294967295",
                                               "groups = [65535, 65535]",
                                               "topology = 'patch_list'",
                                               "polygon = 'point'",
                                               "type = 'int8'",
                                               "data = [nan, -1e300]",
                                               "feedback = true",
                                               "dialect = 'opengl'",
                                               "mesh = 'torus'",
                                               "bind = { '0' = 'a' }",
                                               "viewport = [16384, 16384, 1, 1]",
                                               "clear = false",
                                               "vertex_entry = ''"};

// Whole lines come and go, so that the text stays TOML.
void changeProjectLine(Bytes& bytes, Random& random) {
    std::string text(textOf(bytes));
    const auto lineStart = [&] { return text.rfind('\n', random() % (text.size() + 1)) + 1; };
    const size_t start = lineStart();
    const std::string line = text.substr(start, text.find('\n', start) - start);
    const uint32_t change = random() % 4;
    if (change < 2)
        text.erase(start, line.size() + 1);
    if (change > 0)
        text.insert(lineStart(), (change < 3 ? line : projectLines[random() % projectLines.size()]) + "\n");
    bytes = bytesOf(text);
}

const Registration projectTarget({
    .name = "project",
    .run = openProject,
    .seeds = projectSeeds,
    .words = {"\\", "\"", "'''", "\u201c", "\u00a0", "[[", "{", ".", "-1", "0", "inf", "1979-05-27T07:32:00Z",
              "0x7fffffffffffffff", "\\u0000"},
    .mutate = changeProjectLine,
    .quickRuns = 100,
});

} // namespace
} // namespace reticle::fuzz
