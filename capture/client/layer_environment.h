// The environment in which a program, and every program that it starts, loads the capture layer.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace reticle {

using Environment = std::map<std::string, std::string>;

Environment currentEnvironment();

// The user's own layers and drivers stay. Where there is no driver at all, it adds Reticle's lavapipe.
Environment withCaptureLayer(Environment environment, const std::string& layerFolder);

// As exec and posix_spawn take a list of texts.
class TextArray {
public:
    explicit TextArray(std::vector<std::string> texts);
    explicit TextArray(const Environment& environment);
    TextArray(const TextArray&) = delete;
    TextArray& operator=(const TextArray&) = delete;

    char* const* get() const { return pointers_.data(); }

private:
    std::vector<std::string> texts_;
    std::vector<char*> pointers_;
};

// Replaces this process with the program. Fails with "cannot-run" or "no-layer".
[[noreturn]] void becomeProgram(const std::vector<std::string>& command);

} // namespace reticle
