#include "ui/window/shell_model/settings.h"

#include "base/error.h"
#include "base/escaping/printable.h"
#include "base/files.h"
#include "base/user_folders.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <cstdio>
#include <filesystem>
#include <mutex>
#include <utility>

namespace reticle::window {
namespace {

constexpr int settingsVersion = 1;
constexpr size_t mostRecentFiles = 12;

// An object, whatever the file holds.
nlohmann::json readSettingsFile(const std::string& path) {
    constexpr uintmax_t largest = 1 << 20;
    std::error_code missing;
    if (!std::filesystem::is_regular_file(path, missing) ||
        std::filesystem::file_size(path, missing) > largest)
        return nlohmann::json::object();
    try {
        const Bytes bytes = readFile(path);
        const std::string_view text(reinterpret_cast<const char*>(bytes.data()), bytes.size());
        nlohmann::json file = nlohmann::json::parse(text, nullptr, false);
        return file.is_object() ? std::move(file) : nlohmann::json::object();
    } catch (const Error&) {
        return nlohmann::json::object();
    }
}

bool isOfLaterVersion(nlohmann::json& file) {
    return file["version"].is_number() && file["version"].get<double>() > settingsVersion;
}

std::optional<double> numberWithin(const nlohmann::json& value, double least, double most) {
    if (!value.is_number() || value.get<double>() < least || value.get<double>() > most)
        return std::nullopt;
    return value.get<double>();
}

WindowSettings settingsIn(nlohmann::json& file) {
    WindowSettings settings;
    if (isOfLaterVersion(file))
        return settings;
    settings.isLight = file["theme"] == "light";
    settings.zoom = static_cast<float>(
        numberWithin(file["zoom"], WindowSettings::leastZoom, WindowSettings::mostZoom).value_or(1));
    const std::optional<double> width = numberWithin(file["width"], 100, 16384);
    const std::optional<double> height = numberWithin(file["height"], 100, 16384);
    if (width && height)
        settings.size = {static_cast<int>(*width), static_cast<int>(*height)};
    for (const auto& entry : file["splitters"].items()) {
        if (const std::optional<double> share = numberWithin(entry.value(), 0, 1))
            settings.shares[entry.key()] = static_cast<float>(*share);
    }
    for (const auto& entry : file["tabs"].items()) {
        if (entry.value().is_string())
            settings.tabs[entry.key()] = entry.value().get<std::string>();
    }
    for (const nlohmann::json& path : file["recent"]) {
        if (path.is_string() && settings.recent.size() < mostRecentFiles)
            settings.recent.push_back(path.get<std::string>());
    }
    return settings;
}

std::string textOfSettings(const WindowSettings& settings) {
    nlohmann::ordered_json file{{"version", settingsVersion}, {"theme", settings.isLight ? "light" : "dark"},
                                {"zoom", settings.zoom},      {"splitters", settings.shares},
                                {"tabs", settings.tabs},      {"recent", settings.recent}};
    if (settings.size) {
        file["width"] = (*settings.size)[0];
        file["height"] = (*settings.size)[1];
    }
    return file.dump(2, ' ', false, nlohmann::json::error_handler_t::replace) + "\n";
}

} // namespace

void WindowSettings::noteOpened(const std::string& path) {
    std::error_code ignored;
    const std::string whole = std::filesystem::absolute(path, ignored).lexically_normal();
    std::erase(recent, whole);
    recent.insert(recent.begin(), whole);
    recent.resize(std::min(recent.size(), mostRecentFiles));
}

std::string settingsPath() {
    return userPath(UserFolder::Config, "window.json");
}

SettingsFile::SettingsFile(std::string path) : path_(std::move(path)) {
    nlohmann::json file = readSettingsFile(path_);
    values_ = saved_ = settingsIn(file);
}

void SettingsFile::save() {
    if (values_ == saved_ || path_.empty())
        return;
    nlohmann::json file = readSettingsFile(path_);
    if (!isOfLaterVersion(file)) {
        if (std::vector<std::string> theirs = settingsIn(file).recent; !theirs.empty()) {
            const std::vector<std::string> ours = std::exchange(values_.recent, std::move(theirs));
            if (ours != saved_.recent && !ours.empty())
                values_.noteOpened(ours.front());
        }
        try {
            std::error_code reason;
            std::filesystem::create_directories(std::filesystem::path(path_).parent_path(), reason);
            if (reason)
                failAt("cannot-write", path_, 0, "cannot write: " + reason.message());
            writeFile(path_, textOfSettings(values_));
        } catch (const Error& error) {
            static std::once_flag told;
            std::call_once(told, [&] {
                std::fprintf(stderr, "%s\nnote: the settings last only until the window closes\n",
                             printable(error.what()).c_str());
            });
        }
    }
    saved_ = values_;
}

} // namespace reticle::window
