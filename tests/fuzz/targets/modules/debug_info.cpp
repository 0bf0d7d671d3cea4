// Valid code with damaged debug info, which validation leaves out. It must run, and be stepped through.
#include "debugger/line_values.h"
#include "debugger/session.h"
#include "frontend/module/binary.h"
#include "tests/fuzz/harness/workplace.h"
#include "tests/fuzz/targets/modules/mutation.h"
#include "tests/fuzz/targets/modules/seed_modules.h"
#include "tests/fuzz/targets/modules/short_run.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>

namespace reticle::fuzz {
namespace {

const std::vector<Bytes>& describedModules() {
    static const std::vector<Bytes> seeds{
        compiledSeed("flow.comp"), foreignSeed("flow.comp", {"-gVS"}, false),
        foreignSeed("flow.comp", {"-gVS"}, true), foreignSeed("flow.comp", {"-g"}, false),
        assembledSeed("inlined.spvasm")};
    return seeds;
}

std::vector<uint32_t> codeOf(Input bytes) {
    const Blob whole = moduleFromBytes("fuzz.spv", bytes);
    const Blob module = withoutDebugInfo(whole);
    constexpr size_t boundWord = 3;
    std::vector<uint32_t> words{whole.as<uint32_t>()[boundWord]};
    for (const ModuleInstruction& in : declarationsOf(whole))
        if (in.opcode == spv::OpExtInstImport)
            words.insert(words.end(), in.words.begin(), in.words.end());
    for (const ModuleInstruction& in : allInstructionsOf(module))
        if (in.opcode == spv::OpString)
            words.insert(words.end(), {in.words[0], in[0]});
        else if (in.opcode != spv::OpName)
            words.insert(words.end(), in.words.begin(), in.words.end());
    return words;
}

bool hasCodeOfASeed(Input module) {
    static const std::vector<std::vector<uint32_t>> codes = [] {
        std::vector<std::vector<uint32_t>> all;
        for (const Bytes& seed : describedModules())
            all.push_back(codeOf(seed));
        return all;
    }();
    return std::ranges::count(codes, codeOf(module)) != 0;
}

void stepThrough(Input module) {
    Session session(saveInWorkplace("described.spv", module), {.source = {.decompile = false},
                                                               .backend = Backend::Emulator,
                                                               .threads = 1,
                                                               .subgroupSize = 4,
                                                               .maxSteps = 1000});
    Stop stop = session.pickThread({0, 0, 0});
    for (int step = 0; step < 24 && stop.reason != Stop::Reason::End; ++step) {
        for (size_t frame = session.backtrace().size(); frame-- > 0;) {
            session.selectFrame(frame);
            session.locals(4);
        }
        stop = session.move(step % 11 == 10 ? Motion::Finish : step % 7 == 6 ? Motion::Next : Motion::Step);
    }
    session.globals(4);
    session.move(Motion::ReverseNext);
    session.lineValues({});
}

void runDescribedModule(Input input) {
    const Blob module = moduleFromBytes("fuzz.spv", input);
    // Changed code may ask for any amount of work, which only the short run can bound.
    if (!hasCodeOfASeed(input))
        return lowerAndRun(module, ProgramKind::Stepping);
    constexpr std::array kinds{ProgramKind::Tracing, ProgramKind::ByInstruction, ProgramKind::Checking,
                               ProgramKind::Stepping};
    const ProgramKind kind = kinds[std::hash<std::string_view>()(textOf(input)) % kinds.size()];
    if (kind == ProgramKind::Stepping)
        return stepThrough(input);
    try {
        lowerAndRun(module, kind);
    } catch (const Error& error) {
        // The short run allows less work than a large variable takes.
        if (error.code() == "too-large")
            throw;
        throw std::logic_error(fmt::format("debug info kept valid code from running: {}", error.what()));
    }
}

const Registration debugInfoTarget({
    .name = "debug_info",
    .run = runDescribedModule,
    .seeds = [] { return describedModules(); },
    .words = {"#line 999999999\n", "#line 7 \"other\"\n", "reticle", "src.", "@", "param", "{", "}", "/*",
              "for(", "."},
    .mutate = mutateDebugInfo,
});

} // namespace
} // namespace reticle::fuzz
