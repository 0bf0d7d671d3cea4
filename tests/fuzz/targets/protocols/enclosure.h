// The protocols carry commands that read files, write files and start the GPU's worker. So a made-up input
// runs in a folder of tiny sources, only if it can name no other folder, and with no way to start a program.
#pragma once

#include <filesystem>
#include <string>

namespace reticle::fuzz {

// While one lives, the working folder holds sum.comp, ramp.glsl and frame.toml with its shaders, and no more.
class Enclosure {
public:
    Enclosure();
    Enclosure(const Enclosure&) = delete;
    Enclosure& operator=(const Enclosure&) = delete;
    ~Enclosure();

private:
    std::filesystem::path outside_ = std::filesystem::current_path();
};

// These throw an Error for text that could lead out of the working folder.
void requireEnclosedName(const std::string& text);
void requireEnclosedCommand(const std::string& line);
// A user may well ask for gigabytes, so getting them would be no finding.
void requireSmallNumbers(const std::string& text, size_t mostDigits);

// Throws a logic_error if an answer tells of an internal error, and an Error if an input could be echoed as
// one.
void requireNoInternalError(std::string_view answer);
void requireNoEchoOfInternalError(std::string_view input);

} // namespace reticle::fuzz
