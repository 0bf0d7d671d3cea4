#include "frontend/module/find_source.h"

#include "base/text.h"
#include "frontend/module/binary.h"
#include "frontend/module/embedded_source.h"

#include <spirv/unified1/spirv.hpp>

#include <algorithm>
#include <deque>
#include <filesystem>

namespace reticle {
namespace {

namespace fs = std::filesystem;

// Modules are often compiled on Windows.
fs::path normalPath(std::string name) {
    std::ranges::replace(name, '\\', '/');
    return fs::path(name).lexically_normal();
}

// The result never leaves the map's folder, whatever the module says.
std::optional<fs::path> mappedPath(const fs::path& name, const NamedText& map) {
    const fs::path rest = name.lexically_relative(map.name.empty() ? "." : normalPath(map.name));
    if (rest.empty() || *rest.begin() == "..")
        return std::nullopt;
    return rest == "." ? fs::path(map.text) : map.text / rest;
}

std::optional<std::string> fileOnDisk(const std::string& named, const std::string& modulePath,
                                      const SourceOptions& options) {
    const fs::path name = normalPath(named);
    std::vector<fs::path> places;
    for (auto map = options.sourceMaps.rbegin(); map != options.sourceMaps.rend(); ++map)
        if (const std::optional<fs::path> mapped = mappedPath(name, *map))
            places.push_back(*mapped);
    if (!modulePath.empty()) {
        const fs::path beside = fs::path(modulePath).parent_path();
        places.insert(places.end(), {beside / name, name, beside / name.filename()});
        for (const std::string& folder : options.includeDirectories)
            places.push_back(folder / name);
    }
    for (const fs::path& place : places)
        if (std::error_code missing; fs::is_regular_file(place, missing))
            return place.lexically_normal().string();
    return std::nullopt;
}

bool isNewer(const std::string& path, const std::string& than) {
    std::error_code missing;
    // A checkout or a copy writes files in any order.
    return !than.empty() &&
           fs::last_write_time(path, missing) > fs::last_write_time(than, missing) + std::chrono::seconds(2);
}

// The interpreter needs the text to tell statements, scopes and the assignments that an optimizer removed.
Blob withTextEmbedded(const Blob& module, const std::string& name, std::string_view text) {
    constexpr size_t bytesPerInstruction = 200'000;
    std::vector<ModuleInstruction> instructions = allInstructionsOf(module);
    ModuleInstruction source;
    uint32_t file = 0;
    size_t place = 0;
    for (size_t index = 0; index < instructions.size(); index++) {
        const ModuleInstruction& in = instructions[index];
        if (in.opcode == spv::OpSource)
            source = in;
        if (in.opcode == spv::OpString && in.text(1) == name)
            file = in[0];
        if (in.opcode == spv::OpString || in.opcode == spv::OpSource || in.opcode == spv::OpSourceContinued)
            place = index + 1;
    }
    if (file == 0)
        return module;
    std::deque<std::vector<uint32_t>> added;
    for (size_t start = 0; start < text.size(); start += bytesPerInstruction) {
        const uint32_t opcode = start == 0 ? spv::OpSource : spv::OpSourceContinued;
        const std::vector<uint32_t> operands =
            start == 0 ? std::vector{source[0], source[1], file} : std::vector<uint32_t>();
        added.push_back(encodeWithText(opcode, operands, text.substr(start, bytesPerInstruction)));
        instructions.insert(instructions.begin() + place++, ModuleInstruction{opcode, added.back()});
    }
    return moduleWith(module, instructions);
}

} // namespace

void findSources(Shader& shader, const std::string& modulePath, const SourceOptions& options,
                 std::vector<Diagnostic>& notices) {
    if (!hasLines(shader.spirv))
        return;
    std::vector<SourceFile> files = embeddedSourceOf(shader.spirv).files;
    for (SourceFile& file : files) {
        const std::optional<std::string> path = fileOnDisk(file.name, modulePath, options);
        const std::string text = path ? readText(*path).text : "";
        if (text.empty() || (!file.text.empty() && file.text != text))
            continue;
        if (file.text.empty() && isNewer(*path, modulePath))
            notices.push_back(
                {file.name, 0,
                 fmt::format("{} has changed since {} was written, so its lines may be off, and "
                             "optimized variables may show older values",
                             *path, modulePath),
                 false});
        else if (file.text.empty())
            shader.spirv = withTextEmbedded(shader.spirv, file.name, text.c_str());
        file = {file.name, *path, text};
    }
    const bool hasAnyText =
        std::ranges::any_of(files, [](const SourceFile& file) { return !file.text.empty(); });
    const char* const loss = hasAnyText ? "optimized variables there may show older values"
                                        : "the module's own lines and scopes cannot be shown";
    for (const SourceFile& file : files) {
        if (!file.text.empty())
            shader.sources.push_back(file);
        else if (!file.name.empty() && !modulePath.empty())
            notices.push_back(
                {shader.label, 0,
                 fmt::format(
                     "cannot find its source {}; --source-map OLD=NEW says where it is. Without it, {}",
                     file.name, loss),
                 false});
    }
}

} // namespace reticle
