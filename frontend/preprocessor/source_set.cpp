#include "frontend/preprocessor/source_set.h"

#include "base/ascii.h"
#include "base/text.h"
#include "base/written_path.h"
#include "frontend/preprocessor/limits.h"

#include <algorithm>
#include <filesystem>

namespace reticle {
namespace {

namespace fs = std::filesystem;

bool isSameFile(const std::string& a, const std::string& b) {
    std::error_code missing;
    return !a.empty() && (a == b || fs::equivalent(a, b, missing));
}

const std::string* unsavedTextOf(const std::string& path, const SourceOptions& options) {
    for (const auto& [unsavedPath, text] : options.unsavedText)
        if (isSameFile(unsavedPath, path))
            return &text;
    return nullptr;
}

// A file that is spelled exactly so, in any of the folders, comes before one that Windows would find.
std::optional<std::string> findInFolders(const std::vector<fs::path>& folders, std::string name,
                                         const SourceOptions& options) {
    std::ranges::replace(name, '\\', '/');
    for (const bool exactly : {true, false}) {
        for (const fs::path& folder : folders) {
            std::string path = exactly ? (folder / name).string() : findWrittenPath(folder, name);
            if (std::error_code missing;
                fs::is_regular_file(path, missing) || unsavedTextOf(path, options) != nullptr)
                return path;
        }
    }
    return std::nullopt;
}

} // namespace

void checkSourceSize(const std::string& path) {
    constexpr uintmax_t mostMiB = 256;
    if (std::error_code unknown; fs::file_size(path, unknown) > mostMiB << 20 && !unknown)
        failAt("bad-input", path, 0, fmt::format("a source can have at most {} MiB", mostMiB));
}

SourceFile readSource(const std::string& path, const SourceOptions& options) {
    checkSourceSize(path);
    const std::string* unsaved = unsavedTextOf(path, options);
    return {path, path,
            (unsaved != nullptr ? decodeText(std::as_bytes(std::span(*unsaved))) : readText(path)).text};
}

namespace glsl {

int SourceSet::add(SourceFile file) {
    const auto taken = [&] { return std::ranges::count(files_, file.name, &SourceFile::name) > 0; };
    if (taken() && !file.path.empty())
        file.name = file.path;
    while (taken())
        file.name = "./" + file.name;
    files_.push_back(std::move(file));
    return static_cast<int>(files_.size()) - 1;
}

// A compiler records the path at which it found a file, which ends with what the #include says.
std::optional<int> SourceSet::findEmbedded(const std::string& name) {
    const auto plain = [](std::string path) {
        std::ranges::replace(path, '\\', '/');
        return (fs::path("/") / path).lexically_normal().string();
    };
    const std::string wanted = plain(name);
    auto found = std::ranges::find_if(
        *embedded_, [&](const SourceFile& file) { return plain(file.name).ends_with(wanted); });
    if (found == embedded_->end())
        found = std::ranges::find_if(*embedded_, [&](const SourceFile& file) {
            return lowerCase(plain(file.name)).ends_with(lowerCase(wanted));
        });
    if (found == embedded_->end())
        return std::nullopt;
    const auto known = std::ranges::find(files_, found->name, &SourceFile::name);
    return known != files_.end() ? static_cast<int>(known - files_.begin()) : add(*found);
}

std::optional<int> SourceSet::find(const std::string& name, int includer) {
    if (embedded_)
        return findEmbedded(name);
    const auto folderOf = [](const SourceFile& file) {
        return fs::path(file.path.empty() ? file.name : file.path).parent_path();
    };
    std::vector<fs::path> folders{folderOf(files_[includer])};
    folders.insert(folders.end(), options_.includeDirectories.begin(), options_.includeDirectories.end());
    folders.push_back(folderOf(files_[0]));

    const std::optional<std::string> path = findInFolders(folders, name, options_);
    if (!path)
        return std::nullopt;
    for (size_t i = 0; i < files_.size(); i++)
        if (isSameFile(files_[i].path, *path))
            return static_cast<int>(i);
    const std::string tidy = fs::path(*path).lexically_normal().string();
    SourceFile file = readSource(isSameFile(tidy, *path) ? tidy : *path, options_);
    file.name = name;
    return add(std::move(file));
}

Diagnostic SourceSet::diagnostic(Place place, std::string message, bool isError) const {
    return {files_[std::max(place.file, 0)].name, place.generated() ? 0 : place.line, std::move(message),
            isError};
}

} // namespace glsl
} // namespace reticle
