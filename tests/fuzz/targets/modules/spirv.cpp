// A foreign module. A .spv is validated unless it names an extension that the validator does not know, and a
// trace's module never is; so whatever the validator says, the module goes on to run.
#include "frontend/edit/decompile.h"
#include "frontend/module/load_module.h"
#include "tests/fuzz/targets/modules/mutation.h"
#include "tests/fuzz/targets/modules/seed_modules.h"
#include "tests/fuzz/targets/modules/short_run.h"

namespace reticle::fuzz {
namespace {

// Nothing else reads the header's word for the generator, so it chooses what is done.
constexpr size_t choiceByte = 8;

void loadAndDecompile(const Blob& module, bool decompiles) {
    const CompiledShader loaded =
        loadModule({.source = {"fuzz.spv"}, .stage = std::nullopt, .module = module}, {});
    if (!decompiles)
        return;
    disassembled(loaded.shader, "fuzz");
    decompile(loaded.shader, {.stage = loaded.stage, .entry = loaded.entry}, "fuzz.glsl");
}

void runForeignModule(Input input) {
    const Blob module = moduleFromBytes("fuzz.spv", input);
    const auto choice = static_cast<uint32_t>(input[choiceByte]);
    // The libraries take far longer than the interpreter does.
    if (choice >= 224)
        accepts({.run = [&](Input) { loadAndDecompile(module, choice >= 252); }}, input);
    lowerAndRun(module, static_cast<ProgramKind>(choice % static_cast<uint32_t>(ProgramKind::Count)));
}

std::vector<Bytes> foreignModules() {
    std::vector<Bytes> seeds{compiledSeed("flow.comp"), foreignSeed("flow.comp", {"-g0"}, true),
                             foreignSeed("textures.frag", {"-g0"}, true)};
    for (const char* const name :
         {"numbers.comp", "memory.comp", "textures.frag", "strips.geom", "patch.tesc"})
        seeds.push_back(foreignSeed(name, {"--target-env", "vulkan1.1"}, false));
    for (size_t index = 0; index < seeds.size(); ++index)
        seeds[index][choiceByte] = static_cast<std::byte>(255 - index);
    return seeds;
}

const Registration spirvTarget({
    .name = "spirv",
    .run = runForeignModule,
    .seeds =
        [] {
            static const std::vector<Bytes> seeds = foreignModules();
            return seeds;
        },
    .mutate =
        [](Bytes& module, Random& random) {
            mutateCode(module, random);
            if (module.size() > choiceByte)
                module[choiceByte] = static_cast<std::byte>(random());
        },
});

} // namespace
} // namespace reticle::fuzz
