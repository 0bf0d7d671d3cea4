#include "ui/dap/model/sources.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <filesystem>

namespace reticle::dap {
namespace {

std::string uriOf(const std::string& path) {
    std::string uri = "file://";
    for (const unsigned char byte : path) {
        const bool isPlain = byte < 128 && (std::isalnum(byte) != 0 ||
                                            std::string_view("/-._~").find(byte) != std::string_view::npos);
        uri += isPlain ? std::string(1, byte) : fmt::format("%{:02X}", byte);
    }
    return uri;
}

std::string absolutePath(const std::string& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path, ignored).lexically_normal();
}

std::string realPath(const std::string& path) {
    std::error_code problem;
    const std::string real = std::filesystem::weakly_canonical(absolutePath(path), problem);
    return problem ? path : real;
}

} // namespace

std::string pathOf(const std::string& pathOrUri) {
    if (!pathOrUri.starts_with("file:/"))
        return pathOrUri;
    const size_t start = pathOrUri.starts_with("file://") ? pathOrUri.find('/', 7) : 5;
    std::string path;
    for (size_t at = start; at < pathOrUri.size(); ++at) {
        const char* const digits = pathOrUri.data() + at + 1;
        unsigned char byte = 0;
        const bool isEscape = pathOrUri[at] == '%' && at + 2 < pathOrUri.size() &&
                              std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += isEscape ? static_cast<char>(byte) : pathOrUri[at];
        at += isEscape ? 2 : 0;
    }
    return path;
}

void Sources::update(std::vector<SourceFile> files) {
    files_ = std::move(files);
    for (const SourceFile& file : files_) {
        if (!file.path.empty())
            continue;
        size_t& reference = references_[file.name];
        if (reference == 0 || referred_[reference - 1].text != file.text) {
            referred_.push_back(file);
            reference = referred_.size();
        }
    }
}

const SourceFile* Sources::named(const std::string& name) const {
    const auto found = std::ranges::find(files_, name, &SourceFile::name);
    return found == files_.end() ? nullptr : &*found;
}

const SourceFile* Sources::referredTo(int64_t reference) const {
    return reference >= 1 && reference <= std::ssize(referred_) ? &referred_[reference - 1] : nullptr;
}

Json Sources::describe(const std::string& name) const {
    const SourceFile* const file = named(name);
    if (file == nullptr)
        return Json::object(
            {{"name", name}, {"presentationHint", "deemphasize"}, {"origin", "not available"}});
    if (file->path.empty())
        return Json::object(
            {{"name", name}, {"sourceReference", references_.at(name)}, {"origin", "from Reticle"}});
    const std::string path = absolutePath(file->path);
    return Json::object({{"name", std::filesystem::path(path).filename().string()},
                         {"path", style_.usesUris ? uriOf(path) : path}});
}

SourceKey Sources::keyOf(const std::string& name) const {
    const SourceFile* const file = named(name);
    return file == nullptr || file->path.empty() ? SourceKey{.name = name} : SourceKey{realPath(file->path)};
}

// An editor keeps breakpoints from one run to the next, and only the name lasts that long.
SourceKey Sources::keyOf(const Arguments& source) const {
    const int64_t reference = source["sourceReference"].integerOr(0);
    if (reference <= 0 && source["path"])
        return {realPath(pathOf(source["path"].text()))};
    const SourceFile* const file = referredTo(reference);
    return {.name = source["name"] || file == nullptr ? source["name"].text() : file->name};
}

const SourceFile* Sources::find(const SourceKey& key) const {
    if (key.path.empty())
        return named(key.name);
    const auto found = std::ranges::find_if(files_, [&](const SourceFile& file) {
        return !file.path.empty() && realPath(file.path) == key.path;
    });
    return found == files_.end() ? nullptr : &*found;
}

} // namespace reticle::dap
