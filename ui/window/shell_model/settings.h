// What the window remembers from one run to the next. No fault of the file ever stops the window.
#pragma once

#include <array>
#include <map>
#include <optional>
#include <string>
#include <vector>

namespace reticle::window {

struct WindowSettings {
    static constexpr float leastZoom = 0.5F;
    static constexpr float mostZoom = 3;

    bool isLight = false;
    float zoom = 1;                          // On top of the desktop's scale.
    std::optional<std::array<int, 2>> size;  // Of the window, at a scale of 1.
    std::map<std::string, float> shares;     // By splitter: the part that its first side has.
    std::map<std::string, std::string> tabs; // By area: the one in front.
    std::vector<std::string> recent;         // Absolute paths, the latest first.

    void noteOpened(const std::string& path);
    bool operator==(const WindowSettings&) const = default;
};

// In XDG_CONFIG_HOME. Empty for a user with no home.
std::string settingsPath();

class SettingsFile {
public:
    // What is missing or makes no sense has its default.
    explicit SettingsFile(std::string path);

    WindowSettings& values() { return values_; }
    // If anything has changed. A file from a later version of Reticle is left as it is. The recent files of
    // other windows are kept.
    void save();

private:
    std::string path_;
    WindowSettings values_;
    WindowSettings saved_;
};

} // namespace reticle::window
