#include "ui/cli/programs/program.h"

#include <algorithm>
#include <bit>

namespace reticle {
namespace {

const OptionGroup& inputOptions() {
    static const OptionGroup group{
        "Input",
        {{"--size", "WxH", "The picture's size (640x360)"},
         {"--time", "SECONDS", "The time that shaders see (the frame's number / 60)"},
         {"--frame", "N", "The frame's number (0)"},
         {"--mouse", "X,Y[,Z,W]", "The value of iMouse"},
         {"--set", "NAME=VALUE", "A uniform, push constant or specialization constant, as in tint=1,0.5,0"},
         {"--texture", "NAME=FILE", "A texture's image"},
         {"--buffer", "BINDING=FILE|BYTES",
          "A buffer's contents or size; BINDING is [SET:]N or a block name"},
         {"--groups", "X[,Y,Z]", "The workgroups of a bare compute shader (1)"}}};
    return group;
}

const OptionGroup& compilationOptions() {
    static const OptionGroup group{
        "Compilation",
        {{"-D", "NAME[=VALUE]", "Define a macro, as 1 if there is no value"},
         {"-I", "DIR", "Look for included files there too"},
         {"--stage", "STAGE", "The shader's stage, where its name and content leave doubt"},
         {"--entry", "NAME", "The entry point"},
         {"--dialect", "NAME", "The kind of GLSL, where its content leaves doubt"},
         {"--source-map", "OLD=NEW", "Look in NEW for the sources that a module places in OLD"},
         {"--no-decompile", "", "Step a module with no source through its disassembly, and not as GLSL"}}};
    return group;
}

const OptionGroup& executionOptions() {
    static const OptionGroup group{
        "Execution",
        {{"--device", "NAME", "A part of the GPU's name (a real GPU, else lavapipe)"},
         {"--threads", "N", "The emulator's threads (one for each core)"},
         {"--subgroup-size", "N", "The emulator's subgroup size (the device's)"},
         {"--max-steps", "N", "The most steps that one invocation may take"}}};
    return group;
}

std::vector<NamedText> assignmentsOf(const Call& call, std::string_view option) {
    std::vector<NamedText> assignments;
    for (const OptionValue& given : call.values(option))
        assignments.push_back(given.assignment());
    return assignments;
}

SourceOptions sourceOptionsOf(const Call& call) {
    SourceOptions source;
    if (const auto given = call.value("--size"))
        source.size = given->integers<uint32_t, 2>({}, 2, 1);
    if (const auto given = call.value("--time"))
        source.time = static_cast<float>(given->real());
    source.frame = call.integer<uint32_t>("--frame", 0);
    if (const auto given = call.value("--mouse"))
        std::ranges::transform(given->split(2, 4), source.mouse.begin(), &OptionValue::real);
    source.values = assignmentsOf(call, "--set");
    source.textures = assignmentsOf(call, "--texture");
    source.buffers = assignmentsOf(call, "--buffer");
    if (const auto given = call.value("--groups"))
        source.groups = given->integers<uint32_t, 3>({1, 1, 1}, 1, 1);

    for (const OptionValue& given : call.values("-D")) {
        const bool hasValue = given.text.find('=') != std::string::npos;
        source.defines.push_back(hasValue ? given.assignment() : NamedText{given.text, "1"});
    }
    for (const OptionValue& given : call.values("-I"))
        source.includeDirectories.push_back(given.text);
    source.stage = call.text("--stage");
    source.entry = call.text("--entry");
    source.dialect = call.text("--dialect");
    source.sourceMaps = assignmentsOf(call, "--source-map");
    source.decompile = !call.has("--no-decompile");
    return source;
}

} // namespace

std::vector<const OptionGroup*> sourceOptionGroups(std::initializer_list<const OptionGroup*> more) {
    std::vector<const OptionGroup*> groups = more;
    groups.insert(groups.end(), {&inputOptions(), &compilationOptions(), &executionOptions()});
    return groups;
}

SessionOptions sessionOptionsOf(const Call& call) {
    SessionOptions options{.source = sourceOptionsOf(call)};
    options.backend = call.backend(options.backend);
    options.device = call.text("--device");
    options.threads = call.integer<uint32_t>("--threads", 0);
    options.subgroupSize = call.integer<uint32_t>("--subgroup-size", 0, 1);
    if (std::popcount(options.subgroupSize) > 1 || options.subgroupSize > 64)
        fail("bad-arguments", "--subgroup-size must be a power of two up to 64, not {}",
             options.subgroupSize);
    if (const auto given = call.value("--max-steps"))
        options.maxSteps = given->integer<uint64_t>(1);
    return options;
}

std::unique_ptr<Session> openSession(const std::string& path, const Call& call, const Console& console) {
    SessionOptions options = sessionOptionsOf(call);
    try {
        auto session = std::make_unique<Session>(path, std::move(options));
        console.notices(session->source().notices);
        return session;
    } catch (const std::exception&) {
        throw WrongCall(currentError());
    }
}

const OptionGroup& pickOptions() {
    static const OptionGroup group{
        "Pick",
        {{"--pixel", "X,Y", "Debug this pixel; 0,0 is the top left"},
         {"--thread", "X[,Y,Z]", "Debug the thread with this global invocation id"},
         {"--vertex", "I", "Debug this vertex"}}};
    return group;
}

CallPick pickOf(const Call& call) {
    CallPick pick;
    if (const auto given = call.value("--pixel"))
        pick.pixel = given->integers<int64_t, 2>({}, 2);
    if (const auto given = call.value("--thread"))
        pick.thread = given->integers<int64_t, 3>({}, 1);
    if (const auto given = call.value("--vertex"))
        pick.vertex = given->integer<int64_t>();
    if (pick.pixel.has_value() + pick.thread.has_value() + pick.vertex.has_value() > 1)
        fail("bad-arguments", "give only one of --pixel, --thread and --vertex");
    return pick;
}

} // namespace reticle
