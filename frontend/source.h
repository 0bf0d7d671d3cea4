// Turns whatever a user opens into a Frame, and says which of its inputs can be changed.
#pragma once

#include "base/error.h"
#include "frame/frame.h"
#include "frontend/expectation.h"

namespace reticle {

struct NamedText {
    std::string name;
    std::string text;
};

// What one frame leaves for the next to read, by the name of each buffer or image.
using Feedback = std::map<std::string, Blob>;

// The command line's options, with values as the user spelled them. A later entry overrides an earlier.
struct SourceOptions {
    std::optional<std::array<uint32_t, 2>> size; // 640x360 unless the source says otherwise.
    std::optional<float> time;                   // In seconds. Else frame / 60.
    std::optional<float> timeDelta;              // Since the frame before. Else 1/60.
    uint32_t frame = 0;
    // With it only `frame` runs; without, every frame that feeds it. What it lacks, or has in another size,
    // starts anew.
    std::optional<Feedback> before;
    std::array<float, 4> mouse{}; // As iMouse.
    std::optional<std::array<uint32_t, 3>> groups;
    std::vector<NamedText> values;   // --set
    std::vector<NamedText> textures; // --texture
    std::vector<NamedText> buffers;  // --buffer
    std::vector<NamedText> defines;  // -D
    // Values, textures and buffers that are passed over if the source has no input that fits them.
    std::vector<std::string> optionalInputs;
    std::vector<std::string> includeDirectories;
    std::vector<NamedText> sourceMaps; // --source-map
    std::string stage;
    std::string entry;
    std::string dialect;
    bool decompile = true; // Else a module with no source steps through its disassembly.
    // Text that stands in for a file, by its SourceFile::path, or by its name if it has none.
    std::map<std::string, std::string> unsavedText;
};

// Something that the user can feed to the shaders.
struct Input {
    enum class Kind { Uniform, PushConstant, SpecializationConstant, Texture, Buffer };
    Kind kind = Kind::Uniform;
    std::string name;
    std::string type;       // As GLSL spells it.
    std::string value;      // As --set, --texture or --buffer would take it.
    bool automatic = false; // Fed without being asked, as iTime is.
};

struct LoadedSource {
    Frame frame;
    std::vector<Input> inputs;
    std::vector<Expectation> expectations;
    std::vector<Diagnostic> notices;   // Warnings, and guesses that the user should know of.
    std::vector<std::string> files;    // Everything that was read, to watch for changes.
    std::vector<std::string> editable; // The sources with no path for which unsaved text can stand in.
    bool animated = false;             // Whether the time can change the result.
    std::map<std::string, ResourceId> feedback; // Where each part of the Feedback is when the frame ends.
};

// Puts the value among the options' values, textures or buffers, by the kind of the input with that name.
void giveInput(SourceOptions& options, const std::vector<Input>& inputs, const std::string& name,
               const std::string& value);

// The files of a commented project that runs as it is, the project file first.
std::vector<NamedText> starterProject();

class SourceCache;

// Keeps compiled shaders and decoded textures, so that loading again costs only what changed, and an
// unchanged shader or texture keeps its Blob::identity.
class SourceLoader {
public:
    SourceLoader();
    ~SourceLoader();

    // Fails with "compile-error" and diagnostics, "cannot-open", "bad-input" or "unsupported".
    LoadedSource load(const std::string& path, const SourceOptions& options);

private:
    std::unique_ptr<SourceCache> cache_;
};

} // namespace reticle
