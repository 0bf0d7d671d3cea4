#include "frontend/module/find_source.h"

#include "base/text.h"
#include "frontend/module/embedded_source.h"

#include <algorithm>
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
            notices.push_back({file.name, 0,
                               fmt::format("{} has changed since {} was written, so its lines may be off",
                                           *path, modulePath),
                               false});
        file = {file.name, *path, text};
    }
    for (const SourceFile& file : files) {
        if (!file.text.empty())
            shader.sources.push_back(file);
        else if (!file.name.empty() && !modulePath.empty())
            notices.push_back(
                {shader.label, 0,
                 fmt::format("cannot find its source {}; --source-map OLD=NEW says where it is", file.name),
                 false});
    }
}

} // namespace reticle
