#include "tests/fuzz/targets/protocols/enclosure.h"

#include "tests/fuzz/harness/workplace.h"
#include "ui/cli/commands/command.h"

#include <dlfcn.h>
#include <spawn.h>

#include <atomic>
#include <set>

namespace reticle::fuzz {
namespace {

std::atomic<bool> isEnclosed = false;

constexpr std::string_view internalErrorWords = "Reticle itself";

constexpr std::pair<const char*, const char*> enclosedFiles[] = {
    {"sum.comp", R"(#version 450
#extension GL_EXT_debug_printf : enable
layout(local_size_x = 2) in;
layout(binding = 0) buffer Sums { int sums[]; };
layout(push_constant) uniform Settings { int bias; };
struct Pair { vec2 at; float weights[3]; };
int square(int n) {
    return n * n;
}
void main() {
    int me = int(gl_GlobalInvocationID.x);
    Pair pair = Pair(vec2(me), float[3](1, 2, 3));
    int total = bias;
    for (int i = 0; i < 2 + me; i++)
        total += square(i);
    debugPrintfEXT("total %d", total);
    sums[me] = total / me + int(pair.weights[me]);
}
)"},
    {"ramp.glsl", R"(void mainImage(out vec4 color, in vec2 at) {
    vec2 uv = at / iResolution.xy;
    if (uv.x > 0.8)
        discard;
    color = vec4(uv, sqrt(iTime - uv.y), 1);
}
)"},
    {"flat.frag", R"(#version 450
layout(location = 0) out vec4 color;
void main() {
    vec2 uv = gl_FragCoord.xy / 4;
    color = vec4(uv, 0, 1);
}
)"},
    {"frame.toml", R"(version = 1
size = [4, 4]
pass = [{ name = "sky", fragment = "flat.frag" }, { name = "sum", compute = "sum.comp" }]
)"},
};

// Their slashes are those of the frame's tree, or of a division.
bool takesNoFile(const DebugCommand* command) {
    static const std::set<std::string_view> names{"list",  "go",     "info",   "history", "stats", "check",
                                                  "pixel", "thread", "vertex", "print",   "watch", "break",
                                                  "lanes", "why",    "assert", "display"};
    return command != nullptr && names.contains(command->name);
}

} // namespace

Enclosure::Enclosure() {
    const auto folder = std::filesystem::path(saveInWorkplace("enclosure/sum.comp", {})).parent_path();
    std::filesystem::remove_all(folder);
    for (const auto& [name, text] : enclosedFiles)
        saveInWorkplace(std::string("enclosure/") + name, bytesOf(text));
    std::filesystem::current_path(folder);
    isEnclosed = true;
}

Enclosure::~Enclosure() {
    isEnclosed = false;
    std::error_code gone;
    std::filesystem::current_path(outside_, gone);
}

void requireEnclosedName(const std::string& text) {
    if (text.find_first_of("/\\") != std::string::npos || text.find("..") != std::string::npos)
        fail("not-enclosed", "'{}' could name another folder", text);
}

void requireEnclosedCommand(const std::string& line) {
    const DebugCommand* const command = findCommand(line.substr(0, line.find(' ')));
    // Completion offers files after any --out, and an editor may ask for it on any line of a text.
    if (!takesNoFile(command) || line.find("--out") != std::string::npos ||
        line.find('\n') != std::string::npos)
        requireEnclosedName(line);
    // Digits alone are a buffer's size.
    if (line.find("set") != std::string::npos)
        requireSmallNumbers(line, 6);
}

void requireSmallNumbers(const std::string& text, size_t mostDigits) {
    size_t digits = 0;
    for (const char letter : text) {
        digits = letter >= '0' && letter <= '9' ? digits + 1 : 0;
        if (digits > mostDigits)
            fail("not-enclosed", "'{}' could ask for much memory", text);
    }
}

void requireNoInternalError(std::string_view answer) {
    if (const size_t at = answer.find(internalErrorWords); at != std::string_view::npos)
        throw std::logic_error(std::string(answer.substr(at, 300)));
}

void requireNoEchoOfInternalError(std::string_view input) {
    if (input.find(internalErrorWords) != std::string_view::npos)
        fail("not-enclosed", "the input has the words of an internal error");
}

} // namespace reticle::fuzz

// It takes the place of the C library's, through which Reticle starts every program.
extern "C" int posix_spawnp(pid_t* id, const char* file, const posix_spawn_file_actions_t* actions,
                            const posix_spawnattr_t* attributes, char* const* arguments,
                            char* const* environment) {
    if (reticle::fuzz::isEnclosed)
        return ENOENT;
    const auto spawn = reinterpret_cast<decltype(&posix_spawnp)>(::dlsym(RTLD_NEXT, "posix_spawnp"));
    return spawn(id, file, actions, attributes, arguments, environment);
}
