#include "ui/window/shell_model/folders.h"

#include "base/error.h"
#include "base/files.h"

#include <strings.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>

namespace reticle::window {
namespace {

namespace fs = std::filesystem;

bool endsInOneOf(const std::string& path, std::initializer_list<std::string_view> extensions) {
    return std::ranges::count(extensions, extensionOf(path)) > 0;
}

std::string homeFolder() {
    const char* home = std::getenv("HOME");
    return home != nullptr ? home : "";
}

std::string summaryOfSample(const std::string& path) {
    constexpr std::string_view description = R"("description": ")";
    std::ifstream file(path);
    std::string text;
    std::string line;
    for (int count = 0; count < 12 && std::getline(file, line); ++count) {
        if (line.starts_with("// ") || line.starts_with("# "))
            text += line.substr(line.find(' ') + 1) + " ";
        else if (const size_t at = line.find(description); at != std::string::npos)
            text = line.substr(at + description.size(), line.rfind('"') - at - description.size()) + " ";
        else if (!text.empty())
            break;
    }
    return text.substr(0, text.find(". "));
}

// A folder with a project in it is one sample, and its shaders are only parts of it.
void addSamples(const fs::path& folder, SampleFile::Kind kind, std::vector<SampleFile>& samples) {
    std::vector<FolderEntry> entries;
    try {
        entries = entriesOf(folder);
    } catch (const Error&) {
        return;
    }
    for (const FolderEntry& entry : entries) {
        const fs::path path =
            entry.isFolder ? folder / entry.name / (entry.name + ".toml") : folder / entry.name;
        if (std::error_code missing; isSourceName(path) && fs::is_regular_file(path, missing))
            samples.push_back({kind, path, summaryOfSample(path)});
    }
}

} // namespace

bool isSourceName(const std::string& path) {
    return endsInOneOf(path,
                       {".glsl", ".frag", ".vert", ".comp", ".fs", ".vs", ".fsh", ".vsh", ".hlsl", ".fx",
                        ".slang", ".spv", ".spvasm", ".json", ".toml", ".amber", ".vkscript", ".rtrace"});
}

bool isImageName(const std::string& path) {
    return endsInOneOf(path, {".png", ".jpg", ".jpeg", ".hdr", ".exr", ".ktx", ".ktx2"});
}

std::vector<FolderEntry> entriesOf(const std::string& folder) {
    std::vector<FolderEntry> entries;
    std::error_code reason;
    for (fs::directory_iterator entry(folder, reason); !reason && entry != fs::directory_iterator();
         entry.increment(reason)) {
        std::error_code dangling;
        entries.push_back({entry->path().filename(), entry->is_directory(dangling)});
    }
    if (reason)
        fail("cannot-open", "cannot list {}: {}", folder, reason.message());
    std::ranges::sort(entries, [](const FolderEntry& a, const FolderEntry& b) {
        return a.isFolder != b.isFolder ? a.isFolder : ::strcasecmp(a.name.c_str(), b.name.c_str()) < 0;
    });
    return entries;
}

std::string typedPath(const std::string& folder, const std::string& typed) {
    const bool isHome = typed == "~" || typed.starts_with("~/");
    std::error_code ignored;
    std::string path =
        fs::absolute(fs::path(folder) / (isHome ? homeFolder() + typed.substr(1) : typed), ignored)
            .lexically_normal();
    if (path.size() > 1 && path.ends_with('/'))
        path.pop_back();
    return path;
}

std::string homelyPath(const std::string& path) {
    const std::string home = homeFolder();
    return home.size() > 1 && (path + "/").starts_with(home + "/") ? "~" + path.substr(home.size()) : path;
}

std::vector<SampleFile> samplesIn(const std::string& folder) {
    std::vector<SampleFile> samples;
    if (folder.empty())
        return samples;
    addSamples(folder, SampleFile::Kind::Showcase, samples);
    // Pictures before buffers.
    std::ranges::stable_sort(samples, {}, [](const SampleFile& sample) {
        return sample.path.ends_with("/sunset.glsl") ? 0 : sample.path.ends_with(".comp") ? 2 : 1;
    });
    addSamples(fs::path(folder) / "bugs", SampleFile::Kind::Bug, samples);
    addSamples(fs::path(folder) / "workloads", SampleFile::Kind::Workload, samples);
    return samples;
}

} // namespace reticle::window
